"""A frame of the game in half blocks, with a box on it if one is being drawn."""

import numpy as np
from PIL import Image
from textual.content import Content
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from huntui.pictures.half_blocks import Cell
from huntui.tui.widgets.canvas import Painted, wrapped
from huntui.tui.widgets.picture import centred_strips
from huntui.wording import plain

# The box's outline, and the brightness that is left outside it.
_IN_COLOUR = (255, 0, 200), 0.7
_IN_SHADES = (255, 255, 255), 0.4


class FrameView(Painted):
    """A picture as large as fits, or words in its place."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self._picture: Image.Image | None = None
        self._words = ""
        self._box: Region | None = None
        self._drawn: tuple[object, list[Strip]] = (None, [])

    def show(self, picture: Image.Image | None, words: str = "", box: Region | None = None) -> None:
        """`box` is in the picture's pixels."""
        if picture is not self._picture or (words, box) != (self._words, self._box):
            self._picture, self._words, self._box = picture, words, box
            self._drawn = (None, [])
            self.refresh()

    def entitle(self, title: str) -> None:
        if (content := Content(plain(title))).markup != self.border_title:
            self.border_title = content

    def pixels_under(self, cell: Offset) -> Region:
        """The pixels that a cell of the terminal shows; beyond the picture, the nearest such."""
        assert self._picture
        columns, half_rows = self._fitted(self._picture)
        rows, inner = half_rows // 2, cell - self.content_region.offset
        x = min(max(inner.x - (self.size.width - columns) // 2, 0), columns - 1)
        y = min(max(inner.y - (self.size.height - rows) // 2, 0), rows - 1)
        width, height = self._picture.size
        left, right = (n * width // columns for n in (x, x + 1))
        top, bottom = (n * height // rows for n in (y, y + 1))
        return Region(left, top, max(right - left, 1), max(bottom - top, 1))

    def render_line(self, y: int) -> Strip:
        look = (self.size, self.rich_style)
        if look != self._drawn[0]:
            self._drawn = (look, self._strips())
        strips = self._drawn[1]
        return strips[y] if y < len(strips) else Strip.blank(self.size.width, self.rich_style)

    def _strips(self) -> list[Strip]:
        if self._picture and self.size.area:
            return centred_strips(self, self._cells(self._picture))
        lines = wrapped(plain(self._words), self.size.width - 2)
        return centred_strips(self, [[Cell(glyph) for glyph in line] for line in lines])

    def _fitted(self, picture: Image.Image) -> Size:
        scale = min(self.size.width / picture.width, 2 * self.size.height / picture.height)
        rows = max(round(picture.height * scale / 2), 1)
        return Size(max(round(picture.width * scale), 1), 2 * rows)

    def _cells(self, picture: Image.Image) -> list[list[Cell]]:
        size = self._fitted(picture)
        pixels = np.array(picture.resize(size, Image.Resampling.BOX))
        if box := self._box:
            left, right = _span(box.x, box.right, size.width / picture.width)
            top, bottom = _span(box.y, box.bottom, size.height / picture.height)
            inside = pixels[top:bottom, left:right].copy()
            outline, outside = _IN_SHADES if self.app.no_color else _IN_COLOUR
            pixels = (pixels * outside).astype(np.uint8)
            pixels[max(top - 1, 0) : bottom + 1, max(left - 1, 0) : right + 1] = outline
            pixels[top:bottom, left:right] = inside
        rows = pixels.tolist()
        return [
            [Cell("▀", tuple(upper), tuple(lower)) for upper, lower in zip(*pair, strict=True)]
            for pair in zip(rows[::2], rows[1::2], strict=True)
        ]


def _span(start: int, end: int, scale: float) -> tuple[int, int]:
    last = max(round(end * scale), 1)
    return min(round(start * scale), last - 1), last
