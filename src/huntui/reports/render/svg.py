"""A report's charts as one SVG picture."""

from collections.abc import Iterator
from html import escape
from textwrap import wrap

from huntui.reports.render.line_scale import scale_of
from huntui.reports.report import Bars, Lines, Report
from huntui.wording import number, plain

_WIDTH, _PANEL, _HEADING = 860, 320, 44
_LEFT, _TOP, _ACROSS, _TALL = 80, 36, 750, 220
_LEAD_LETTERS, _LEAD_LINE = 100, 19
_ZERO_BAND = 20  # Sets rates of 0, on the x axis, apart from the logarithmic scale.
_INK, _BLUE, _ORANGE = "#222", "#2b6cb0", "#c05621"


def as_svg(report: Report) -> str:
    lead = wrap(plain(report.lead), _LEAD_LETTERS)
    heading = _HEADING + _LEAD_LINE * len(lead)
    height = heading + _PANEL * len(report.charts)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
        f'width="{_WIDTH}" height="{height}" font-family="sans-serif" fill="{_INK}">',
        '<rect width="100%" height="100%" fill="white"/>',
        _text(_LEFT, 28, report.title, size=18),
        *(_text(_LEFT, 50 + _LEAD_LINE * index, line) for index, line in enumerate(lead)),
    ]
    for index, chart in enumerate(report.charts):
        parts += [
            f'<g transform="translate({_LEFT} {heading + index * _PANEL + _TOP})">',
            _text(0, -14, chart.title, size=15),
            *(_lines(chart) if isinstance(chart, Lines) else _bars(chart)),
            f'<path d="M0 0V{_TALL}H{_ACROSS}" fill="none" stroke="{_INK}"/></g>',
        ]
    return "\n".join([*parts, "</svg>\n"])


def _bars(bars: Bars) -> Iterator[str]:
    group = -(-(bars.high - bars.low + 1) // min(150, bars.most_bars))
    heights = bars.heights(tuple(range(bars.low - 1, bars.high + group, group)))
    top, width = max(heights) or 1.0, _ACROSS / len(heights)
    for index, height in enumerate(heights):
        tall = height / top * _TALL
        yield (
            f'<rect x="{index * width:.1f}" y="{_TALL - tall:.1f}" width="{width * 0.9:.1f}" '
            f'height="{tall:.1f}" fill="{_BLUE}"/>'
        )

    def across(x: int) -> float:
        return (x - bars.low + 0.5) / group * width

    you = () if bars.you is None else ((bars.you, bars.you_label),)
    for index, (x, label) in enumerate((*bars.marks, *you)):
        yield f'<path d="M{across(x):.1f} 0V{_TALL}" stroke="{_ORANGE}" stroke-dasharray="4"/>'
        yield _text(across(x) + 4, 12 + 15 * index, label)
    ticks = sorted({bars.low + (bars.high - bars.low) * quarter // 4 for quarter in range(5)})
    yield from _axes([(across(x), bars.label(x)) for x in ticks], bars.axis(group))
    yield from _scale(top, bars.shows_chance)


def _lines(lines: Lines) -> Iterator[str]:
    scale = scale_of(lines)
    tall = _TALL - (_ZERO_BAND if lines.is_logarithmic else 0)

    def down(y: float) -> float:
        up = scale.height(y)
        return _TALL if up is None else (1 - up) * tall

    level = down(lines.reference)
    for y in [*scale.ticks(), *([0.0] if lines.is_logarithmic else [])]:
        yield f'<path d="M0 {down(y):.1f}H{_ACROSS}" stroke="{_INK}" stroke-opacity="0.15"/>'
        if abs(down(y) - level) > 13:  # Or it would run into the reference's label.
            yield _text(-8, down(y) + 4, scale.label(y), "end")
    opacity = max(len(lines.series) ** -0.5, 0.2)
    for series in lines.series:
        pairs = zip(lines.xs, series, strict=True)
        points = " ".join(f"{x / lines.xs[-1] * _ACROSS:.1f},{down(y):.1f}" for x, y in pairs)
        stroke = f'stroke="{_BLUE}" stroke-opacity="{opacity:.2f}"'
        yield f'<polyline points="{points}" fill="none" {stroke}/>'
    yield f'<path d="M0 {level:.1f}H{_ACROSS}" stroke="{_ORANGE}" stroke-width="1.5"/>'
    yield _text(-8, level + 4, scale.label(lines.reference), "end")
    ticks = [(_ACROSS * quarter / 4, number(lines.xs[-1] * quarter / 4)) for quarter in range(5)]
    yield from _axes(ticks, lines.axis)


def _axes(ticks: list[tuple[float, str]], name: str) -> Iterator[str]:
    yield from (_text(x, _TALL + 18, label, "middle") for x, label in ticks)
    yield _text(_ACROSS / 2, _TALL + 38, name, "middle")


def _scale(top: float, is_chance: bool) -> Iterator[str]:
    for half in range(3):
        value = top * half / 2
        label = f"{value * 100:.3g}%" if is_chance else number(value)
        yield _text(-8, _TALL * (1 - half / 2) + 4, label, "end")


def _text(x: float, y: float, text: str, anchor: str = "start", size: int = 13) -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}"'
    return f"<text {place}>{escape(plain(text))}</text>"
