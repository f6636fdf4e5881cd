"""Fine lines in text, as braille: each cell is two dots across and four down."""

from math import ceil

_BLANK = 0x2800
_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # By row, then column.


class Dots:
    """A grid of cells to draw on. Places are in dots, from the top left."""

    def __init__(self, columns: int, rows: int) -> None:
        self._cells = [[0] * columns for _ in range(rows)]

    def line(self, x0: float, y0: float, x1: float, y1: float, rows: int) -> None:
        """Draws the part of a line that lies in the first `rows` of cells."""
        steps = max(ceil(min(max(abs(x1 - x0), abs(y1 - y0)), 8 * len(self._cells[0]))), 1)
        for step in range(steps + 1):
            x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
            if 0 <= y < rows * 4:
                self._cells[y // 4][x // 2] |= _BITS[y % 4][x % 2]

    def rows(self) -> list[str]:
        return ["".join(chr(_BLANK + bits) if bits else " " for bits in row) for row in self._cells]
