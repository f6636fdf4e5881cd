"""Where a hunt's records come from. One origin is one hunt, on every machine."""

from collections.abc import Container
from itertools import count
from typing import Literal

import msgspec
from msgspec import Struct


class Origin(Struct, frozen=True, omit_defaults=True):
    """An account's banner or boss, a row of a sheet or counter file, or a hunt in Encounty."""

    kind: Literal["banner", "boss", "row", "encounty"]
    name: str  # The banner, the boss, the row's name, or Encounty's id.
    game: str = ""  # Of a row, its preset.
    account: str = ""  # A UID, or a digest of RuneLite's folder. Empty if the file does not say.
    file: str = ""  # A digest of the path of a log that lies in no account's folder.

    def hunt_id(self, taken: Container[str], first_record: str = "") -> str:
        """The id that any machine gives its hunt. With no account, the first record tells."""
        from hashlib import blake2b

        key = [self.kind, self.name, self.game, self.account or first_record]
        ids = (blake2b(msgspec.json.encode([*key, n]), digest_size=8).hexdigest() for n in count())
        return next(each for each in ids if each not in taken)


def read_source(source: str) -> tuple[Origin | None, str]:
    """The origin and the receipt that formats 1 and 2 saved as one text."""
    kind, _, rest = source.partition(" ")
    if kind == "gacha":
        game, banner, account = [*rest.split(" ", 2), "", ""][:3]
        return Origin("banner", banner, game, account), ""
    if kind == "loot":
        log, _, receipt = rest.partition(" kills ")
        boss, _, place = log.partition(" ")
        account, file = (place.partition(label)[2] for label in ("account:", "file:"))
        return Origin("boss", boss, account=account, file=file), receipt
    if kind == "row":
        row, _, receipt = rest.rpartition(" @ ")
        name, _, preset = row.rpartition(" ")
        return Origin("row", name, preset), receipt
    if kind == "encounty":
        try:
            return Origin("encounty", str(msgspec.json.decode(rest, type=list[object])[0])), rest
        except (msgspec.DecodeError, IndexError, RecursionError):
            pass
    return None, ""
