"""A picture as the cells of a terminal, each of which shows two pixels, one above the other."""

from typing import NamedTuple

from huntui.pictures.pixels import Pixels

Colour = tuple[int, int, int]
_SHADES = "░▒▓█"


class Cell(NamedTuple):
    """Where a colour is None, the screen's own shows."""

    glyph: str
    colour: Colour | None = None
    background: Colour | None = None


def half_blocks(pixels: Pixels, width: int, height: int) -> list[list[Cell]]:
    """As large as fits, in its own proportions."""
    rows = _scaled(pixels, *_fitted(pixels, width, 2 * height)) if width > 0 < height else []
    if len(rows) % 2:
        rows.append([None] * len(rows[0]))
    return [list(map(_cell, rows[y], rows[y + 1])) for y in range(0, len(rows), 2)]


def shaded(rows: list[list[Cell]], *, on_dark: bool) -> list[list[Cell]]:
    """Without colour. Half blocks alone would give only an outline, so shades fill it."""
    lights = [_light(cell) for row in rows for cell in row if cell.background]
    least, most = min(lights, default=0), max(lights, default=0)

    def shade(cell: Cell) -> Cell:
        if not cell.colour:
            return cell
        ink = _light(cell) - least if on_dark else most - _light(cell)
        level = len(_SHADES) * ink // (most - least + 1) if most > least else len(_SHADES) - 1
        if cell.background:
            return Cell(_SHADES[level])
        return Cell(cell.glyph if level > 0 else " ")  # A half block is solid, so a faint one goes.

    return [[shade(cell) for cell in row] for row in rows]


def _light(cell: Cell) -> int:
    halves = filter(None, (cell.colour, cell.background or cell.colour))
    return sum(3 * red + 6 * green + blue for red, green, blue in halves)


def _cell(upper: Colour | None, lower: Colour | None) -> Cell:
    if upper:
        return Cell("▀", upper, lower)
    return Cell("▄", lower) if lower else Cell(" ")


def _fitted(pixels: Pixels, width: int, height: int) -> tuple[int, int]:
    scale = min(width / pixels.width, height / pixels.height)
    if scale > 1:
        scale = int(scale)  # Only a whole factor keeps pixel art crisp.
    return max(round(pixels.width * scale), 1), max(round(pixels.height * scale), 1)


def _scaled(pixels: Pixels, width: int, height: int) -> list[list[Colour | None]]:
    columns = _spans(pixels.width, width)
    return [[_mean(pixels, xs, ys) for xs in columns] for ys in _spans(pixels.height, height)]


def _spans(old: int, new: int) -> list[range]:
    """The old pixels that make each new one."""
    return [
        range(n * old // new, max((n + 1) * old // new, n * old // new + 1)) for n in range(new)
    ]


def _mean(pixels: Pixels, xs: range, ys: range) -> Colour | None:
    """None if it is mostly transparent: a terminal has no half measures."""
    starts = (4 * (y * pixels.width + xs.start) for y in ys)
    area = b"".join(pixels.rgba[start : start + 4 * len(xs)] for start in starts)
    red, green, blue, alpha = (sum(area[band::4]) for band in range(4))
    if 2 * alpha < 255 * len(xs) * len(ys):
        return None
    return 255 * red // alpha, 255 * green // alpha, 255 * blue // alpha
