"""Which of a banner's pulls are of the top rarity, and which of those lost a 50/50."""

from collections.abc import Sequence
from functools import cache

from huntui.errors import InputError
from huntui.exchange.checked_file import Remarks
from huntui.exchange.pulls.banner_history import BannerHistory, Reading, Second
from huntui.exchange.pulls.gacha import GachaGame, gacha_games
from huntui.exchange.pulls.ordering import Ordered, is_numbered
from huntui.exchange.pulls.records import Record
from huntui.exchange.tables.cells import quoted
from huntui.hunt.events import Hit

_LONGEST_NAME = 100


class Judge:
    def __init__(self, game: str, banner: str, unit: str, remarks: Remarks) -> None:
        self._key, self._unit, self._remarks = (game, banner), unit, remarks
        self._game = gacha_games()[game]
        self._banner = self._game.banners[banner]
        self._is_top = cache(self._rarity)
        self._ordinary, self._top = set[str](), set[str]()

    def history(self, account: str, pulls: Ordered) -> BannerHistory:
        self._remarks.assume(
            "Servers keep only recent pulls, so a banner's first pity may be partial."
        )
        if self._banner.assumed:
            self._remarks.assume(self._banner.assumed)
        seconds = [self._second(each) for each in pulls.seconds]
        numbered = {each[0].at for each in pulls.seconds if len(each) > 1 and is_numbered(each)}
        reading = Reading(pulls.repeats, pulls.moved, self._ordinary - self._top, numbered)
        return BannerHistory(self._key[0], account, self._key[1], seconds, reading=reading)

    def _second(self, pulls: Sequence[Record]) -> Second:
        hits = []
        for place, pull in enumerate(pulls, 1):
            try:
                is_top = self._is_top(pull.rank, pull.item_id, pull.name)
            except InputError as error:
                raise InputError(f"{self._unit} {pull.place:,}: {error}") from None
            if is_top:
                hits.append((place, *self._hit(pull)))
        return Second(pulls[0].at, len(pulls), tuple(hits), pulls[-1].pull_id[:40])

    def _rarity(self, rank: str, item_id: str, name: str) -> bool:
        is_top = _is_top(self._game, rank, item_id, self._remarks)
        if is_top is False:
            self._ordinary |= {name[:_LONGEST_NAME], f"item {item_id}" if item_id else ""} - {""}
        return bool(is_top)

    def _hit(self, pull: Record) -> tuple[Hit, str]:
        item = self._game.standard_item(pull.item_id, pull.name)
        name = pull.name or (item.names[0] if item and item.names else f"item {pull.item_id}")
        is_chosen = self._banner.first_is_chosen and not self._top
        self._top.add(name := name[:_LONGEST_NAME])
        if is_chosen or not self._banner.loses:
            return "find", name
        if (is_lost := pull.is_lost) is None:
            is_lost = bool(item and item.is_a_loss(pull.at, self._key[1]))
            self._remarks.assume(
                "On a featured banner, a standard top-rarity item is a lost 50/50: a phase."
                if pull.name or pull.item_id
                else "A top-rarity pull with no name or item id is taken for a find."
            )
        return "phase" if is_lost else "find", name


def _is_top(game: GachaGame, rank: str, item_id: str, remarks: Remarks) -> bool | None:
    """None if that cannot be known."""
    if rank:
        if rank not in map(str, range(1, game.top_rank + 1)):
            raise InputError(f"rank_type is 1 to {game.top_rank}, not {quoted(rank)}.")
        return int(rank) == game.top_rank
    if not item_id:
        raise InputError("It has neither rank_type nor item_id, so its rarity is unknown.")
    where = f"{game.title} item {item_id[:20]}"
    if not (rarity := game.rarity_of(item_id)):
        remarks.assume(
            "its rarity is unknown, so it counts as an ordinary pull. If it is of the top "
            "rarity, import an export with rarities to put that right.",
            where,
        )
        return None
    return rarity.is_top and int(item_id) not in rarity.but
