"""The collection as a list, to sort and to filter."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import get_args

from rich.cells import cell_len

from huntui.reports.collection import NOTHING_KEPT, Kind, Trophy, tally_words, took_sentence
from huntui.reports.status.luck import (
    LUCK_HEADING,
    luck_figure,
    luck_role,
    luckier_words,
)
from huntui.tui.collection.chooser import Chooser, Details, after, fitted
from huntui.tui.collection.searching import ORDERS, Searchable
from huntui.tui.widgets.bars import KeyHint
from huntui.tui.widgets.canvas import Line, shortened

_ALL, _NO_GAME = "all", "no game"
_MOST_GAMES = 5
_LUCK = len(LUCK_HEADING)
_WIDTH_FOR_DATES, _WIDTH_FOR_GAMES, _WIDTH_FOR_NUMBERS = 48, 68, 84


class TrophyList(Chooser[Trophy]):
    def __init__(self, how_to_fill: Sequence[str]) -> None:
        super().__init__()
        self._how_to_fill = how_to_fill
        self._all: Sequence[Trophy] = ()
        self._order, self._kind, self._game = next(iter(ORDERS)), _ALL, _ALL
        self.entitle("Collection")

    def show(self, collection: Searchable, search: str) -> None:
        self._all = collection.trophies
        found = [
            trophy
            for trophy in collection.trophies_matching(search)
            if self._kind in (_ALL, trophy.kind) and self._game in (_ALL, trophy.game or _NO_GAME)
        ]
        if self._all:
            self.entitle(f"Collection: {tally_words(self._all)}")
            self.say("Nothing matches.", "Escape clears the search; f and g change the filters.")
        else:
            self.entitle("Collection")
            self.say(NOTHING_KEPT, *self._how_to_fill)
        self._list(ORDERS[self._order](found))

    def settings(self) -> list[KeyHint]:
        return [
            KeyHint("s", f"Sort: {self._order}", "turn('order', 1)"),
            KeyHint("f", f"Kind: {self._kind}", "turn('filter', 1)"),
            KeyHint("g", f"Game: {shortened(self._game, 16)}", "turn('group', 1)"),
        ]

    def turn(self, setting: str, step: int) -> None:
        if setting == "order":
            self._order = after(self._order, list(ORDERS), step)
        elif setting == "filter":
            present = {trophy.kind for trophy in self._all}
            kinds = [kind for kind in get_args(Kind) if kind in present]
            self._kind = after(self._kind, [_ALL, *kinds], step)
        else:
            games = sorted({trophy.game or _NO_GAME for trophy in self._all})
            self._game = after(self._game, [_ALL, *games], step)
        self.go_to(0)

    def overview(self, width: int) -> tuple[str, list[Line]]:
        shown = self._things
        judged = [trophy for trophy in shown if trophy.luckier_than is not None]
        luckiest = max(judged, key=lambda each: each.luckier_than or 0, default=None)
        unluckiest = min(judged, key=lambda each: each.luckier_than or 0, default=None)
        longest = max(shown, key=lambda each: each.attempts or 0, default=None)
        rows = [
            (label, trophy.name, luck_figure(trophy.luckier_than))
            for label, trophy in (("Luckiest", luckiest), ("Unluckiest", unluckiest))
            if trophy
        ]
        if longest and longest.attempts:
            rows.append(("Longest", longest.name, f"{longest.attempts:,}"))
        lines: list[Line] = [
            [(f"{label:<12}", "muted"), (fitted(name, width - 12 - len(n)), "strong"), (n, "text")]
            for label, name, n in rows
        ]
        lines += [[]] if lines else []
        for game, count in Counter(each.game for each in shown).most_common(_MOST_GAMES):
            name = fitted(game or _NO_GAME.capitalize(), width - 6)
            lines.append([(name, "muted"), (f"{count:>6,}", "text")])
        return "In all" if len(shown) == len(self._all) else "Of those listed", lines

    def _identity(self, thing: Trophy) -> Hashable:
        return thing.hunt_id, thing.id

    def _details_of(self, thing: Trophy) -> Details:
        return trophy_details(thing)

    def _heading(self) -> list[Line]:
        if not self._things:
            return [[]]
        texts = self._cells(self.size.width - 1, "Dex", "Name", "Kind", "Game", "Date", "Took")
        return [[(f" {''.join(texts)}{LUCK_HEADING}", "muted")]]

    def _cell(self, thing: Trophy, width: int) -> Line:
        number, name, rest = self._cells(
            width,
            str(thing.number or ""),
            thing.name,
            thing.kind.capitalize(),
            thing.game,
            thing.date,
            "" if thing.attempts is None else f"{thing.attempts:,}",
        )
        luck = (luck_figure(thing.luckier_than).rjust(_LUCK), luck_role(thing.luckier_than))
        return [(number, "muted"), (name, "strong"), (rest, "text"), luck]

    @staticmethod
    def _cells(
        width: int, number: str, name: str, kind: str, game: str, date: str, took: str
    ) -> tuple[str, str, str]:
        """What comes before the name, the name, and the rest but for the luck."""
        number = f"{number:>4} " if width >= _WIDTH_FOR_NUMBERS else ""
        figures = (f"{date:<10}" if width >= _WIDTH_FOR_DATES else "") + f"{took:>9}  "
        room = width - len(number) - len(figures) - _LUCK
        if width < _WIDTH_FOR_GAMES:
            return number, fitted(name, room), figures
        place = fitted(kind, 6) + fitted(game, (width - 37) // 2 + 1 - len(number) // 2)
        return number, fitted(name, room - cell_len(place)), place + figures


def trophy_details(trophy: Trophy) -> Details:
    what = " · ".join(filter(None, [trophy.kind.capitalize(), trophy.date or "no date"]))
    if trophy.hunt != trophy.name:
        what += f" · hunting {trophy.hunt}"
    paragraphs = [
        (what, "strong"),
        (trophy.odds, "muted"),
        (took_sentence(trophy), "text"),
        (trophy.note, "muted"),
    ]
    luck = luckier_words(trophy.luckier_than).removesuffix(" of hunters")
    brief = [trophy.date, trophy.took, luck or trophy.kind.capitalize()]
    corner = f"#{trophy.number}" if trophy.number else ""
    return Details(trophy.name, corner, trophy.subject, paragraphs, brief, trophy.hunt_id)
