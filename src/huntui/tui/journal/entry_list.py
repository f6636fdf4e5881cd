"""The list of entries, newest first. Only the rows in view are ever put into words."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual import events
from textual.message import Message

from huntui.hunt.hunt import Hunt
from huntui.hunt.journal import JournalLine
from huntui.reports.journal import date_words, kind_words, luck_words, subject_words
from huntui.tui.widgets.canvas import Canvas, Line, centred, wrapped

_WIDTH_FOR_DATES = 68
_WHEEL_ROWS = 3


class EntryList(Canvas):
    class Moved(Message):
        pass

    class Opened(Message):
        pass

    def __init__(self, if_empty: Sequence[str]) -> None:
        super().__init__("pane")
        self._if_empty = if_empty
        self._hunt: Hunt | None = None
        self._entries: Sequence[JournalLine] = ()
        self._cursor = self._top = 0

    @property
    def chosen(self) -> JournalLine | None:
        return self._entries[self._cursor] if self._entries else None

    @property
    def page(self) -> int:
        """How many rows are in view."""
        return max(self.size.height - 1, 1)

    def show(self, hunt: Hunt, lines: Sequence[JournalLine], *, goes_to_new: bool = False) -> None:
        """The cursor stays with its entry, unless it is to go to one that was not there before."""
        wanted = {self.chosen.entry.id} if self.chosen else set()
        if goes_to_new:
            known = {line.entry.id for line in self._entries}
            wanted = {line.entry.id for line in lines} - known or wanted
        self._hunt, self._entries = hunt, lines[::-1]
        rows = (row for row, line in enumerate(self._entries) if line.entry.id in wanted)
        self.go_to(next(rows, self._cursor))

    def go_to(self, row: int) -> None:
        self._cursor = max(min(row, len(self._entries) - 1), 0)
        self.on_resize()
        self.post_message(self.Moved())

    def go_to_oldest(self) -> None:
        self.go_to(len(self._entries))

    def move(self, rows: int) -> None:
        self.go_to(self._cursor + rows)

    def on_resize(self) -> None:
        count = len(self._entries)
        self.entitle("Entries", f"{self._cursor + 1:,} of {count:,}" if count else "")
        if not (self._hunt and count):
            self._draw_empty()
            return
        top = min(self._top, self._cursor, max(count - self.page, 0))
        self._top = max(top, self._cursor + 1 - self.page)
        heading = self._hunt.odds.attempt.capitalize()
        digits = max(len(f"{self._hunt.total:,}"), cell_len(heading), len("Took"))
        cells = self._cells(digits, " ", heading, "Entry", "Took", "Luck", "Date")
        lines: list[Line] = [[(f"{cells}What", "muted")]]
        rows = range(self._top, min(self._top + self.page, count))
        self.draw(lines + [self._row(self._hunt, row, digits) for row in rows])

    def _draw_empty(self) -> None:
        width, height = self.size
        texts = [line for text in self._if_empty for line in (*wrapped(text, min(width, 60)), "")]
        lines = [
            centred([(text, "muted" if y else "strong")], width) for y, text in enumerate(texts)
        ]
        self.draw([[]] * ((height + 1 - len(lines)) // 2) + lines)

    def _cells(
        self, digits: int, sign: str, attempt: str, kind: str, took: str, luck: str, date: str
    ) -> str:
        text = f"{sign} {attempt:>{digits}}  {kind:<10} {took:>{min(digits, 7)}}  {luck:<10} "
        return f"{text}{date:<12}" if self.size.width >= _WIDTH_FOR_DATES else text

    def _row(self, hunt: Hunt, row: int, digits: int) -> Line:
        line, is_chosen = self._entries[row], row == self._cursor
        entry = line.entry
        cells = self._cells(
            digits,
            "›" if is_chosen else "!" if line.is_past_hard_pity else " ",
            f"{entry.attempt:,}",
            kind_words(line),
            "" if line.since_hit is None else f"{line.since_hit:,}",
            luck_words(line),
            date_words(entry),
        )
        subject = subject_words(hunt, entry)
        note = " ".join(entry.note[: self.size.width].split())
        note = f" · {note}" if subject and note else note
        if is_chosen:
            text = cells + subject + note
            return [(text + " " * (self.size.width - cell_len(text)), "chosen")]
        role = "find" if entry.kind in ("find", "spark") else "text" if entry.is_hit else "muted"
        return [(cells + subject, role), (note, "muted")]

    def on_click(self, event: events.Click) -> None:
        """The first click chooses an entry, and the next opens it."""
        offset = event.get_content_offset(self)
        if not offset or not offset.y or (row := self._top + offset.y - 1) >= len(self._entries):
            return
        if row == self._cursor:
            self.post_message(self.Opened())
        self.go_to(row)

    def on_mouse_scroll_down(self) -> None:
        self.move(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.move(-_WHEEL_ROWS)
