"""A hunt's notes."""

from huntui.tui.hunt.panes.floor_plan import BORDER, FRAME
from huntui.tui.widgets.canvas import Canvas, shortened, wrapped
from huntui.wording import plain


def _lines(notes: str, width: int) -> list[str]:
    return [line for each in notes.splitlines() for line in wrapped(plain(each), width)]


def notes_rows(notes: str, pane_width: int) -> int:
    lines = len(_lines(notes, pane_width - FRAME))
    return lines and lines + BORDER


class NotesPane(Canvas):
    def __init__(self) -> None:
        super().__init__("pane")
        self._notes = ""

    def show(self, notes: str, key: str) -> None:
        self.entitle("Notes", f"{key}: edit")
        if notes != self._notes:
            self._notes = notes
            self.on_resize()

    def on_resize(self) -> None:
        width, height = self.size
        lines = _lines(self._notes, width)
        if 0 < height < len(lines):
            lines[height - 1 :] = [shortened(" ".join(lines[height - 1 :]), width)]
        self.draw([[(line, "text")] for line in lines])
