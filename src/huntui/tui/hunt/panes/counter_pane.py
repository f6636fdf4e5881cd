"""The counter pane."""

from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from huntui.hunt.chances import chance_so_far
from huntui.hunt.hunt import Hunt
from huntui.reports import status
from huntui.stats.solvers.long_run import is_quick
from huntui.tui.background import Background
from huntui.tui.hunt.panes.big_digits import big_digits
from huntui.tui.widgets.canvas import Canvas, Line, centred, width_of, wrapped
from huntui.tui.widgets.celebration import celebration
from huntui.wording import percent

_FIGURE_ROWS = 7
_TABLE_FIGURE_ROWS = 5  # The forecasts show only where there is room for more.
_LABEL = 15
_WIDEST_FIGURES = 60


class _Figures(NamedTuple):
    hunt_id: str
    chance: float | None
    remark: str
    forecasts: tuple[tuple[str, str], ...] = ()


def is_quick_to_draw(hunt: Hunt) -> bool:
    return not hunt.table and all(is_quick(odds.rule) for odds in hunt.timeline.odds_used)


def without_ticks(hunt: Hunt) -> Hunt:
    """A running stopwatch changes the hunt each second, but none of its odds or charts."""
    if not hunt.activity.ticking:
        return hunt
    return replace(hunt, activity=replace(hunt.activity, ticking=0))


def _figures(hunt: Hunt) -> _Figures:
    chance = chance_so_far(hunt)
    if hunt.is_finished:
        return _Figures(hunt.id, chance, status.standing_sentence(hunt))
    if hunt.table:
        rest = status.rest_words(hunt)
        ahead = (
            ("Next target", status.next_words(hunt)),
            ("Even odds", status.even_odds_words(hunt)),
        )
        return _Figures(hunt.id, chance, f"The rest: {rest}" if rest else "", ahead if rest else ())
    remark = status.state_words(hunt)
    if hunt.odds.has_chain:
        remark += "; forecasts assume it holds"
    forecasts = (
        (f"Next {hunt.odds.attempt}", status.next_words(hunt)),
        ("Even odds", status.even_odds_words(hunt)),
    )
    return _Figures(hunt.id, chance, remark or status.dryness(hunt), forecasts)


class CounterPane(Canvas):
    def __init__(self) -> None:
        super().__init__("pane")
        self.is_compact = False
        self._shown: tuple[Hunt, datetime] | None = None
        self._empty = ""
        self._figures = _Figures("", None, "")
        self._background = Background(self)

    def show(self, hunt: Hunt, now: datetime) -> None:
        is_new = not self._shown or without_ticks(self._shown[0]) != without_ticks(hunt)
        self._shown = (hunt, now)
        if is_new and is_quick_to_draw(hunt):
            self._background.cancel()
            self._figures = _figures(hunt)
        elif is_new:
            if self._figures.hunt_id != hunt.id:
                self._figures = _Figures(hunt.id, None, "Working out the odds…")
            self._background.run(
                lambda _: _figures(hunt),
                self._use,
                lambda why: self._use(_Figures(hunt.id, None, why)),
            )
        self.set_class(hunt.is_finished, "-found")
        clocks = filter(None, [status.lap_words(hunt, now), status.timer_words(hunt, now)])
        self.entitle(hunt.name, celebration(hunt) or " · ".join(clocks))
        self.on_resize()

    def on_mount(self) -> None:
        """Background work that was asked for before now has been dropped."""
        if shown := self._shown:
            self._shown = None
            self.show(*shown)

    def show_nothing(self, advice: str) -> None:
        self._shown, self._empty = None, advice
        self.remove_class("-found")
        self.entitle("No hunt is open")
        self.on_resize()

    def _use(self, figures: _Figures) -> None:
        self._figures = figures
        self.on_resize()

    def on_resize(self) -> None:
        width, height = self.size
        if not self._shown:
            lines = [centred([(line, "muted")], width) for line in wrapped(self._empty, width)]
        elif self.is_compact:
            hunt = self._shown[0]
            chance = [(percent(self._figures.chance), "strong"), (" so far", "muted")]
            count = [(hunt.odds.counted(hunt.count), "strong")]
            if hunt.is_finished:
                count.append((" ✦", "find"))
            below = [count, chance]
            if height > len(below) and (lap := status.lap_words(*self._shown)):
                below.append([(lap, "muted")])
            digits = self._digits(hunt, height - len(below))
            lines = [*digits, *(centred(line, width) for line in below)]
        else:
            lines = self._full(*self._shown)
        self.draw([[]] * ((height - len(lines)) // 2) + lines)

    def _digits(self, hunt: Hunt, height: int) -> list[Line]:
        width, role = self.size.width, "find" if hunt.is_finished else "bar"
        rows = big_digits(f"{hunt.count:,}", width, height)
        lines: list[Line] = [[(row, role)] for row in rows]
        if hunt.is_finished and rows and len(rows[0]) + 12 <= width:
            sparkles = ("✦    ", "   ✧ ", " ·   ", "    ✦", "✧    ")
            lines = [
                [(f"{sparkles[y % 5]} ", "you"), *line, (f" {sparkles[(y + 3) % 5]}", "you")]
                for y, line in enumerate(lines)
            ]
        return [centred(line, width) for line in lines]

    def _full(self, hunt: Hunt, now: datetime) -> list[Line]:
        width, height = self.size
        spare = height - (_TABLE_FIGURE_ROWS if hunt.table else _FIGURE_ROWS)
        digits = self._digits(hunt, min(spare, 6))
        gap: list[Line] = [[]] if spare > len(digits) + 2 * bool(hunt.table) else []
        count: Line = [(hunt.odds.counted(hunt.count), "strong")]
        later: list[str] = []
        for words in status.progress_words(hunt):
            longer = [*count, (f" · {words}", "muted")]
            if width_of(longer) <= width and not words.startswith("Phase"):
                count = longer
            else:
                later.append(words)
        activity = [(" · ".join(status.activity_words(hunt, now.date())), "muted")]
        head = [*digits, centred(count, width), centred(activity, width), *gap]

        inner = min(width, _WIDEST_FIGURES)
        body = (
            self._table_body(hunt, inner, height - len(head))
            if hunt.table
            else self._body(hunt, inner, later)
        )
        return head + [[(" " * ((width - inner) // 2), "text"), *line] for line in body]

    def _table_body(self, hunt: Hunt, width: int, height: int) -> list[Line]:
        figures = self._figures
        role = "find" if hunt.is_finished else "strong"
        body: list[Line] = [[(line, role)] for line in wrapped(figures.remark, width)]
        if figures.chance is not None and not hunt.is_finished:
            body.insert(
                0, [(percent(figures.chance), "strong"), (" of hunters have all by now", "muted")]
            )
        forecasts = _forecast_lines(figures)
        return body + forecasts if len(body) + len(forecasts) <= height else body

    def _body(self, hunt: Hunt, inner: int, later: list[str]) -> list[Line]:
        figures = self._figures
        role = "find" if hunt.is_finished else "text"
        body: list[Line] = [_chance_line(figures.chance, inner)]
        body += _forecast_lines(figures)
        remarks = [*wrapped(figures.remark, inner), *filter(None, [" · ".join(later)])]
        body += [[(line, role)] for line in remarks]
        return body + [[]] * (_FIGURE_ROWS - 2 - len(body))


def _forecast_lines(figures: _Figures) -> list[Line]:
    return [
        [(f"{label:<{_LABEL - 1}} ", "muted"), (value, "text")]
        for label, value in figures.forecasts
    ]


def _chance_line(chance: float | None, width: int) -> Line:
    cells = max(width - _LABEL - 9, 0)
    # A full gauge would say "certain".
    filled = cells if chance == 1 else min(round((chance or 0) * cells), max(cells - 1, 0))
    label, figure = (
        f"{'Chance so far':<{_LABEL}}",
        f"{percent(chance):<9}"[: max(width - _LABEL, 7)],
    )
    return [
        (label, "muted"),
        (figure, "strong"),
        ("━" * filled, "bar"),
        ("─" * (cells - filled), "ahead"),
    ]
