"""The one reader of lists of pulls. A format finds the records, and calls `read_pulls`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from huntui.errors import InputError, naming
from huntui.exchange.checked_file import CheckedFile, NeedsPresetError, Remarks
from huntui.exchange.limits import MOST_PULLS, check_amount
from huntui.exchange.pulls import banner_history as old
from huntui.exchange.pulls.banner_hunts import file_of_pulls
from huntui.exchange.pulls.gacha import gacha_games
from huntui.exchange.pulls.records import PullList, Record


def read_pulls(
    format_name: str, lists: Iterable[PullList], remarks: Remarks, preset: str = ""
) -> CheckedFile:
    """The preset is the user's, for a list that does not tell its game or banner."""
    every = [each for each in lists if each.records]
    check_amount(sum(len(each.records) for each in every), MOST_PULLS, "pulls")
    histories = [one for each in every for one in _histories(each, remarks, preset)]
    return file_of_pulls(format_name, histories)


def _histories(pulls: PullList, remarks: Remarks, preset: str) -> Iterator[old.BannerHistory]:
    game = pulls.game or preset.partition("/")[0]
    if game not in gacha_games():
        raise NeedsPresetError(["genshin/character"])
    tables = gacha_games()[game]
    banners: dict[str, list[Record]] = defaultdict(list)
    banner_of = cache(tables.banner_of)
    for record in pulls.records:
        named = pulls.banner or preset.partition("/")[2]
        banners[banner_of(record.code) if record.code else named].append(record)
    with naming(f"{tables.title} {pulls.account}".strip()):
        for banner, records in banners.items():
            if not banner:
                raise InputError("It does not say which banner it is from.")
            if old.has_preset(game, banner, len(records), remarks):
                top = str(tables.top_rank)
                judged = [
                    old.Record(r.at, r.rank == top, r.name, r.item_id, r.order, r.is_lost)
                    for r in records
                ]
                history = old.banner_history(game, pulls.account, banner, judged, remarks)
                yield history._replace(guaranteed=pulls.guaranteed)
