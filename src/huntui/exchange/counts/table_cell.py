"""What one cell of huntui's CSV says of a drop table: typed rates, targets and drops."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

import msgspec

from huntui.errors import InputError
from huntui.hunt.editing.target_edits import set_targets
from huntui.hunt.events import UNKNOWN_TIME, Change, Marked
from huntui.hunt.hunt import Hunt

_Kind = Literal["find", "failed"]


class TableCell(msgspec.Struct, frozen=True, omit_defaults=True):
    slots: tuple[tuple[str, str], ...] = ()
    items: tuple[tuple[str, str], ...] = ()
    wanted: tuple[tuple[str, int], ...] = ()
    drops: tuple[tuple[str, int, _Kind, bool], ...] = ()  # Name, attempt, kind, and if held.

    def changes(self, hunt: Hunt, total: int) -> Sequence[Change]:
        """The targets, and the drops that the hunt lacks."""
        events = list(set_targets([f"{name}={n}" for name, n in self.wanted])(hunt))
        seen: Counter[tuple[str, int, str]] = Counter()
        for name, attempt, kind, held in self.drops:
            if not 0 <= attempt <= total:
                raise InputError(f"A drop is on attempt {attempt:,}, and the count is {total:,}.")
            seen[name, attempt, kind] += 1
            nth = seen[name, attempt, kind]
            if hunt.table and nth > len(hunt.timeline.marks_like(attempt, kind, name)):
                known = hunt.table.named(name).name
                events.append(Marked(kind, attempt, known, nth=nth, held=held, at=UNKNOWN_TIME))
        return events


def table_text(hunt: Hunt) -> str:
    if not hunt.table:
        return ""
    names, recipe = {drop.name for drop in hunt.drops}, hunt.odds.recipe
    drops: tuple[tuple[str, int, _Kind, bool], ...] = tuple(
        (mark.name, mark.attempt, "failed" if mark.kind == "failed" else "find", mark.held)
        for mark in hunt.timeline.marks
        if mark.is_find and mark.name in names
    )
    wanted = tuple(each for each in hunt.wanted if each[0] in names)
    return msgspec.json.encode(TableCell(recipe.slots, recipe.items, wanted, drops)).decode()


def table_in(text: str) -> TableCell:
    try:
        return msgspec.json.decode(text or "{}", type=TableCell)
    except msgspec.DecodeError as error:
        raise InputError(f'The cell under "huntui table" is damaged: {error}.') from None
