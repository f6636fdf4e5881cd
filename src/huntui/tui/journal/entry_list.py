"""The list of a hunt's entries, newest first."""

from collections.abc import Sequence

from rich.cells import cell_len

from huntui.hunt.hunt import Hunt
from huntui.hunt.journal import JournalLine
from huntui.reports.journal import date_words, kind_words, subject_words
from huntui.reports.status.luck import (
    LUCK_HEADING,
    luck_figure,
)
from huntui.tui.widgets.canvas import Line
from huntui.tui.widgets.cursor_list import CursorList
from huntui.wording import plain

_WIDTH_FOR_DATES = 68


class EntryList(CursorList[JournalLine]):
    def __init__(self, hunt: Hunt, if_empty: Sequence[str]) -> None:
        super().__init__(if_empty)
        self._hunt = hunt
        self.entitle("Entries")

    def show(self, hunt: Hunt, lines: Sequence[JournalLine], *, goes_to_new: bool = False) -> None:
        """The cursor stays with its entry, unless it is to go to one that was not there before."""
        wanted = {self.chosen.entry.id} if self.chosen else set()
        if goes_to_new:
            known = {line.entry.id for line in self._things}
            wanted = {line.entry.id for line in lines} - known or wanted
        self._hunt, self._things = hunt, lines[::-1]
        rows = (row for row, line in enumerate(self._things) if line.entry.id in wanted)
        self.go_to(next(rows, self.cursor))

    def _heading(self) -> list[Line]:
        cells = self._cells(
            self._hunt.odds.attempt.capitalize(), "Entry", "Took", LUCK_HEADING, "Date"
        )
        return [[(f" {cells}What", "muted")] if self._things else []]

    def _sign(self, thing: JournalLine) -> str:
        return "!" if thing.is_past_hard_pity else " "

    def _cell(self, thing: JournalLine, width: int) -> Line:
        entry = thing.entry
        subject = subject_words(self._hunt, entry)
        took = "" if thing.since_hit is None else f"{thing.since_hit:,}"
        figures = (f"{entry.attempt:,}", kind_words(thing), took, luck_figure(thing.luckier_than))
        words = self._cells(*figures, date_words(entry)) + plain(subject)
        note = " ".join(entry.note[:width].split())
        note = plain(f" · {note}" if subject and note else note)
        role = "find" if entry.kind in ("find", "spark") else "text" if entry.is_hit else "muted"
        return [(words, role), (note + " " * (width - cell_len(words + note)), "muted")]

    def _cells(self, attempt: str, kind: str, took: str, luck: str, date: str) -> str:
        digits = max(len(f"{self._hunt.total:,}"), cell_len(self._hunt.odds.attempt), len("Took"))
        text = f" {attempt:>{digits}}  {kind:<10} {took:>{min(digits, 7)}}  "
        text += f"{luck:>{len(LUCK_HEADING)}}  "
        return f"{text}{date:<12}" if self.size.width >= _WIDTH_FOR_DATES else text
