"""The pane that lists a table hunt's targets."""

from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from huntui.hunt.hunt import Hunt
from huntui.hunt.targets import for_drop
from huntui.reports.status import TargetLine, target_lines
from huntui.reports.status.luck import dryness
from huntui.tui.background import Background
from huntui.tui.widgets.canvas import Canvas, Line, shortened, wrapped
from huntui.wording import percent, plain

_FRAME_ROWS = 3  # The border, and the headings.
_LEAST_NAME = 14
_TIED = ", tied"
_REMARK = 13
_GAUGE = 30


class _Standing(NamedTuple):
    lines: tuple[TargetLine, ...] = ()
    dryness: str = ""  # Of the first line, if it is the driest.
    attempts: str = ""
    problem: str = ""


def _standing(hunt: Hunt) -> _Standing:
    """The missing first, from the driest down; then those held, and drops that were not wanted."""
    lines = sorted(
        target_lines(hunt),
        key=lambda line: (not line.target.needed, -(line.chance or 0) if line.target.needed else 0),
    )
    lines += [
        TargetLine(drop, hunt.table.chance_of_any([drop.name]), None)
        for drop in hunt.drops
        if hunt.table and drop.found and not drop.wanted
    ]
    dry = dryness(for_drop(hunt, lines[0].target.name)) if lines[0].is_driest else ""
    return _Standing(tuple(lines), dry, hunt.odds.attempts)


def _holdings(hunt: Hunt) -> tuple[object, ...]:
    return hunt.timeline.marks, hunt.wanted


def _figures(line: TargetLine) -> tuple[str, ...]:
    target = line.target
    if not target.wanted:
        return f"{target.found:,}", line.rate_words, "", ""
    return line.held_words, line.rate_words, f"{target.dry:,}", percent(line.chance, 1)


def target_rows(hunt: Hunt) -> int:
    listed = sum(1 for drop in hunt.drops if drop.wanted or drop.found)
    return listed and listed + _FRAME_ROWS


class TargetPane(Canvas):
    """It scrolls within the height that it gets."""

    def __init__(self) -> None:
        super().__init__("pane")
        self._hunt: Hunt | None = None
        self._standing = _Standing()
        self._top = 0
        self._background = Background(self)

    def show(self, hunt: Hunt) -> None:
        before, self._hunt = self._hunt, hunt
        if not before or before.id != hunt.id:
            before, self._top = None, 0
        # What is held never waits behind a slow report, or it would contradict the counter.
        if not before or _holdings(before) != _holdings(hunt):
            self._background.cancel()
            self._use(_standing(hunt))
        elif before.timeline != hunt.timeline:
            self._background.run(
                lambda _: _standing(hunt), self._use, lambda why: self._use(_Standing(problem=why))
            )

    def _use(self, standing: _Standing) -> None:
        self._standing = standing
        self.on_resize()

    @property
    def page(self) -> int:
        """How many rows are in view."""
        return max(self.size.height - 1, 1)

    def move(self, rows: int) -> None:
        self._top += rows
        self.on_resize()

    def on_mouse_scroll_down(self) -> None:
        self.move(1)

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)

    def on_resize(self) -> None:
        lines, width = self._standing.lines, self.size.width
        if not lines:
            self.entitle("Targets")
            self.draw([[(text, "muted")] for text in wrapped(self._standing.problem, width)])
            return
        self._top = max(min(self._top, len(lines) - self.page), 0)
        hidden = {"↑": self._top, "↓": len(lines) - self._top - self.page}
        more = [f"{arrow} {count} more" for arrow, count in hidden.items() if count > 0]
        self.entitle(" · ".join(["Targets", *more]), self._driest_words())
        self.draw(self._rows(lines[self._top : self._top + self.page]))

    def _driest_words(self) -> str:
        if not (dry := self._standing.dryness):
            return ""
        named = f"Driest: {self._standing.lines[0].target.name}, {dry}"
        return named if cell_len(named) + 2 <= self.size.width else f"Driest: {dry}"

    def _rows(self, shown: tuple[TargetLine, ...]) -> list[Line]:
        every, width = self._standing.lines, self.size.width
        headings = ("Held", "Rate", f"{self._standing.attempts.capitalize()} dry", "Chance so far")
        if width < 74:
            headings = ("Held", "Rate", "Dry", "Chance")
        sizes = [
            max(map(cell_len, each)) + 2
            for each in zip(headings, *map(_figures, every), strict=True)
        ]
        longest = max(cell_len(plain(line.target.name)) for line in every)
        room = width - sum(sizes) - 2
        name_size = max(min(longest, room - len(" driest")), min(_LEAST_NAME, room), 6)
        spare = room - name_size
        is_tied = sum(each.chance == every[0].chance for each in every if each.target.needed) > 1

        def cells(sign: str, name: str, figures: tuple[str, ...]) -> str:
            padded = (" " * (n - cell_len(t)) + t for t, n in zip(figures, sizes, strict=True))
            name = set_cell_size(shortened(plain(name), name_size), name_size)
            return f"{sign} {name}{''.join(padded)}"

        rows: list[Line] = [[(cells(" ", "Drop", headings), "muted")]]
        for line in shown:
            sign, remark, role = _marks(line)
            if line.is_driest and is_tied and spare > len(remark + _TIED):
                remark += _TIED
            gauge = _gauge(line, min(spare - _REMARK - 2, _GAUGE))
            remark = f" {remark}" if len(remark) < spare else ""
            rows.append(
                [(cells(sign, line.target.name, _figures(line)), role), *gauge, (remark, role)]
            )
        return rows


def _marks(line: TargetLine) -> tuple[str, str, str]:
    """A sign, a remark and a colour."""
    if line.is_driest:
        return "▶", "driest", "you"
    if not line.target.wanted:
        return " ", "unwanted", "muted"
    return (" ", "", "text") if line.target.needed else ("✓", "", "find")


def _gauge(line: TargetLine, cells: int) -> Line:
    if cells < 8 or not line.target.needed:
        return []
    filled = min(round((line.chance or 0) * cells), cells - 1)  # A full one would say "certain".
    return [("  " + "━" * filled, "bar"), ("─" * (cells - filled), "ahead")]
