"""Charts as rows of characters. Each run of them has a role, which a screen may colour."""

from itertools import groupby
from math import ceil
from typing import Literal, NamedTuple

from huntui.reports.value import Bars, Lines
from huntui.wording import number

Role = Literal["bar", "ahead", "you", "axis", "label", "find"]
Row = list[tuple[str, Role]]

GUTTER = 7
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_BRAILLE_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


class Plot(NamedTuple):
    """Bars fitted to a size. Equal plots draw the same, so only a new one needs a repaint."""

    rows: int
    eighths: tuple[int, ...]  # The height of each column.
    scale: tuple[str, str, str]  # Top, middle, bottom.
    you: int | None
    earlier: frozenset[int]
    marks: tuple[tuple[int, str], ...]
    ends: tuple[str, str]
    axis: str


def fit(bars: Bars, width: int, height: int) -> Plot:
    columns, rows = max(width - GUTTER, 1), max(height - 2, 1)
    numbers = bars.high - bars.low + 1
    group = -(-numbers // columns)
    groups = -(-numbers // group)
    heights = bars.heights(tuple(range(bars.low - 1, bars.low + groups * group, group)))
    top = max(heights) or 1.0

    def column_of(x: int) -> int:
        index = min(max((x - bars.low) // group, 0), groups - 1)
        return (-(-index * columns // groups) + -(-(index + 1) * columns // groups) - 1) // 2

    # Wide bars stand apart, so that each can be told from its neighbour.
    has_gaps = columns >= 3 * groups
    eighths = tuple(
        0
        if has_gaps and (column + 1) * groups // columns > column * groups // columns
        else _eighths(heights[column * groups // columns] / top, rows)
        for column in range(columns)
    )
    label = short_percent if bars.shows_chance else _short_number
    marks = bars.marks
    if not marks and groups > 2:
        every = ceil(groups / max(columns // (len(bars.label(bars.high)) + 4), 1)) * group
        marks = tuple((x, bars.label(x)) for x in range(bars.low, bars.high + 1, every))
    return Plot(
        rows,
        eighths,
        (label(top), label(top / 2), label(0)),
        None if bars.you is None else column_of(bars.you),
        frozenset(column_of(x) for x in bars.earlier if x <= bars.high),
        tuple((column_of(x), text) for x, text in marks if bars.low <= x <= bars.high),
        _ends(bars, marks),
        bars.axis(group),
    )


def _ends(bars: Bars, marks: tuple[tuple[int, str], ...]) -> tuple[str, str]:
    if marks and not bars.marks:
        return "", ""
    return bars.label(bars.low), bars.label(bars.high) if bars.high > bars.low else ""


def _eighths(share: float, rows: int) -> int:
    return max(round(share * rows * 8), int(share > 1e-3))


def short_percent(chance: float) -> str:
    if 0.995 <= chance < 1:
        return ">99%"
    return (
        f"{chance * 100:.{3 if chance >= 1 else 2}g}%" if chance == 0 or chance >= 1e-4 else "<.01%"
    )


def _short_number(value: float) -> str:
    for size, suffix in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= 10 * size:
            return f"{value / size:.0f}{suffix}"
    return number(value, 1 if value < 10 else 0)


def draw_bars(plot: Plot) -> list[Row]:
    columns = len(plot.eighths)
    grid: list[Row] = [
        [
            (_EIGHTHS[min(max(eighths - 8 * level, 0), 8)], _role(plot, column))
            for column, eighths in enumerate(plot.eighths)
        ]
        for level in reversed(range(plot.rows))
    ]
    axis: Row = [("─", "axis")] * columns
    if plot.you is not None:
        axis[: plot.you] = [("━", "bar")] * plot.you
    labels: Row = [(" ", "label")] * columns
    for (column, text), start in zip(plot.marks, _label_starts(plot.marks, columns), strict=True):
        if _write(labels, start, text):
            axis[column] = ("┬", "axis")
    _write(labels, 0, plot.ends[0])
    _write(labels, columns, plot.ends[1])
    for column in plot.earlier:
        axis[column] = ("◆", "find")
    if plot.you is not None:
        axis[plot.you] = ("▲", "you")
        tallest = max(plot.eighths[plot.you : plot.you + 5])
        row = grid[max(plot.rows - 1 - ceil(tallest / 8), 0)]
        text, start = ("▼ you", plot.you) if plot.you + 5 <= columns else ("you ▼", plot.you - 4)
        if start >= 0:
            row[start : start + 5] = [(letter, "you") for letter in text]
    return _with_scale(grid, axis, labels, plot.scale)


def _label_starts(marks: tuple[tuple[int, str], ...], columns: int) -> list[int]:
    """Each label centred on its mark, then nudged aside where marks lie close together."""
    starts, edge = [], 0
    for column, text in marks:
        starts.append(max(column - len(text) // 2, edge))
        edge = starts[-1] + len(text) + 2
    edge = columns
    for index in reversed(range(len(marks))):
        starts[index] = min(starts[index], edge - len(marks[index][1]))
        edge = starts[index] - 2
    return starts


def _role(plot: Plot, column: int) -> Role:
    if plot.you is None or column < plot.you:
        return "bar"
    return "you" if column == plot.you else "ahead"


def _write(row: Row, start: int, text: str) -> bool:
    """Writes a label unless it would touch another."""
    start = max(min(start, len(row) - len(text)), 0)
    around = row[max(start - 1, 0) : start + len(text) + 1]
    if len(text) > len(row) or any(letter != " " for letter, _ in around):
        return False
    row[start : start + len(text)] = [(letter, "label") for letter in text]
    return True


def _with_scale(grid: list[Row], axis: Row, labels: Row, scale: tuple[str, str, str]) -> list[Row]:
    left = {0: scale[0], len(grid): scale[2]}
    if len(grid) >= 4 and len(grid) % 2 == 0:
        left[len(grid) // 2] = scale[1]
    rows: list[Row] = []
    for index, cells in enumerate([*grid, axis, labels]):
        runs = groupby(cells, key=lambda cell: cell[1])
        gutter = f"{left.get(index, ''):>{GUTTER - 1}} "
        rows.append(
            [(gutter, "label"), *(("".join(c for c, _ in run), role) for role, run in runs)]
        )
    return rows


def line_range(lines: Lines) -> tuple[float, float]:
    """The first tenth of each series swings too widely to set the scale."""
    settled = [y for series in lines.series for y in series[len(series) // 10 :]]
    low, high = min(*settled, lines.reference), max(*settled, lines.reference)
    reach = max(high - lines.reference, lines.reference - low) or lines.reference or 1.0
    return max(lines.reference - reach, 0.0), lines.reference + reach


def draw_lines(lines: Lines, width: int, height: int) -> list[Row]:
    columns, rows = max(width - GUTTER, 1), max(height - 2, 1)
    low, high = line_range(lines)
    dots = [[0] * columns for _ in range(rows)]

    def dot_row(y: float) -> int:
        return round((high - y) / (high - low) * (rows * 4 - 1))

    for series in lines.series[:12]:  # More would be one solid patch.
        for x in range(columns * 2):
            y = dot_row(series[x * len(series) // (columns * 2)])
            if 0 <= y < rows * 4:
                dots[y // 4][x // 2] |= _BRAILLE_DOTS[x % 2][y % 4]
    grid: list[Row] = [[(chr(0x2800 + d) if d else " ", "bar") for d in row] for row in dots]
    exact = grid[dot_row(lines.reference) // 4]
    exact[:] = [
        ("─", "you") if column % 2 or cell[0] == " " else cell for column, cell in enumerate(exact)
    ]
    labels: Row = [(" ", "label")] * columns
    for column, x in ((0, 0), (columns // 2, lines.xs[-1] // 2), (columns, lines.xs[-1])):
        _write(labels, column, number(x))
    scale = (short_percent(high), short_percent((low + high) / 2), short_percent(low))
    return _with_scale(grid, [("─", "axis")] * columns, labels, scale)


def draw(chart: Bars | Lines, width: int, height: int) -> tuple[list[Row], str]:
    """The rows, and the name of the x axis."""
    if isinstance(chart, Lines):
        return draw_lines(chart, width, height), chart.axis
    plot = fit(chart, width, height)
    return draw_bars(plot), plot.axis
