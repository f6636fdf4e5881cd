"""The base of the live widgets: rows of plain text, repainted only where they change."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Self

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from huntui.wording import plain

Line = Sequence[tuple[str, str]]  # Pieces of text, each with a role that app.tcss colours.
_ROLES = "text strong muted label axis bar key ahead you warning find error chosen"
# The app holds these for all canvases, as styling a set for each would slow the start.
ROLE_CLASSES = {f"canvas--{role}" for role in _ROLES.split()}


class Painted(Widget):
    """Keeps its rows until it is refreshed: at each paint, Textual asks every widget for all."""

    def __init__(self, *, id: str | None = None, classes: str = "") -> None:
        self._painted: dict[Region, list[Strip]] = {}
        super().__init__(id=id, classes=classes)

    def refresh(self, *regions: Region, **options: bool) -> Self:
        self._painted = {}
        return super().refresh(*regions, **options)

    def render_lines(self, crop: Region) -> list[Strip]:
        if crop not in self._painted:
            self._painted = {crop: super().render_lines(crop)}
        return self._painted[crop]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painted = {}


class Canvas(Painted):
    """No markup is ever parsed here, so a user's text stays text."""

    ALLOW_SELECT = False

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._lines: Sequence[Line] = ()
        self._titles = ("", "")
        self._role_styles: dict[str, Style] = {}

    def draw(self, lines: Sequence[Line]) -> None:
        before, self._lines = self._lines, lines
        changed = [y for y, (old, new) in enumerate(zip_longest(before, lines)) if old != new]
        if changed:
            width = self.size.width
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def entitle(self, title: str, subtitle: str = "") -> None:
        if (title, subtitle) != self._titles:
            self._titles = (title, subtitle)
            self.border_title, self.border_subtitle = (
                Content(plain(title)),
                Content(plain(subtitle)),
            )

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._role_styles = {}

    def render_line(self, y: int) -> Strip:
        return self._strip(self._lines[y] if y < len(self._lines) else (), self.size.width)

    def _strip(self, line: Line, width: int) -> Strip:
        segments = [Segment(plain(text), self._style(role)) for text, role in line]
        spare, blank = width - Segment.get_line_length(segments), self._style("text")
        if spare < 0:
            return Strip([*Strip(segments).crop(0, width - 1), Segment("…", blank)], width)
        return Strip([*segments, Segment(" " * spare, blank)] if spare else segments, width)

    def _style(self, role: str) -> Style:
        if role not in self._role_styles:
            ink = self.app.get_component_styles(f"canvas--{role}")
            _, ground = self.background_colors
            colours = Style.from_color((ground + ink.color).rich_color, ground.rich_color)
            self._role_styles[role] = ink.text_style + colours
        return self._role_styles[role]


class BareCanvas(Canvas):
    """For the key path. It takes no border or padding, so its rows skip Textual's pass for them."""

    def __init__(self) -> None:
        self._rows: dict[int, tuple[Line, int, Strip]] = {}
        super().__init__()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._rows = {}

    def render_lines(self, crop: Region) -> list[Strip]:
        width = self.size.width
        rows = [self._row(y, width) for y in crop.line_range]
        return rows if crop.width == width else [row.crop(*crop.column_span) for row in rows]

    def _row(self, y: int, width: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else ()
        if y not in self._rows or self._rows[y][:2] != (line, width):
            strip = self._strip(line, width)
            for line_filter in self.get_line_filters():  # NO_COLOR is one.
                strip = strip.apply_filter(line_filter, self.background_colors[1])
            self._rows[y] = (line, width, strip)
        return self._rows[y][2]


def width_of(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def centred(line: Line, width: int) -> Line:
    return [(" " * ((width - width_of(line)) // 2), "text"), *line]


def shortened(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def wrapped(text: str, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, max(width, 2))
    return lines
