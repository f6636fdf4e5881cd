"""Where the values of a chart of lines lie on its y axis, in text and in SVG alike."""

from bisect import bisect_left
from math import ceil, floor, log, log10
from typing import NamedTuple

from msgspec.structs import replace

from huntui.reports.report import Lines
from huntui.wording import number

_LONGEST_LABEL = 6
_MOST_DECADES = 6
_UNSETTLED = 0.1  # The share of a trial in which its rate may run off a small chart.


class LineScale(NamedTuple):
    low: float
    high: float
    is_logarithmic: bool

    def height(self, value: float) -> float | None:
        """From 0 at `low` to 1 at `high`. None is a rate of 0, which has no logarithm."""
        if not self.is_logarithmic:
            return (value - self.low) / (self.high - self.low)
        return log(value / self.low) / log(self.high / self.low) if value else None

    def label(self, value: float) -> str:
        if not self.is_logarithmic:
            size = number(abs(value), 1 if abs(value) < 10 else 0)
            return size if size == "0" else f"{'+' if value > 0 else '-'}{size}"
        labels = (f"{value * 100:.{digits}g}%" for digits in (3, 2, 1))
        fitting = (label for label in labels if len(label) <= _LONGEST_LABEL)
        return next(fitting, f"{value * 100:.0e}%".replace("e-0", "e-"))

    def ticks(self) -> list[float]:
        """Round values between the ends, where there are some."""
        if not self.is_logarithmic:
            return [self.low, self.low / 2, self.high / 2, self.high]
        powers = range(ceil(log10(self.low)), floor(log10(self.high)) + 1)
        if len(powers) < 2:
            return [self.low, self.high]
        return [10.0**power for power in powers[:: ceil(len(powers) / _MOST_DECADES)]]


def scale_of(lines: Lines) -> LineScale:
    """It holds every value, and the reference."""
    values = [lines.reference, *(y for series in lines.series for y in series)]
    if not lines.is_logarithmic:
        reach = 2 * ceil(max(map(abs, values)) / 2) or 2
        return LineScale(-reach, reach, False)
    rates = [value for value in values if value] or [1.0]
    low, high = min(rates), max(rates)
    return LineScale(low if low < high else high / 10, high, True)


def settled_scale_of(lines: Lines) -> LineScale:
    """It leaves out the first swings, which would press all the rest into one row of text."""
    start = bisect_left(lines.xs, lines.xs[-1] * _UNSETTLED)
    return scale_of(replace(lines, series=[series[start:] for series in lines.series]))
