"""The counts by which each share of hunters have the find, and which of them are passed."""

from typing import NamedTuple

from huntui.hunt.chances import chance_by_count
from huntui.hunt.hunt import Hunt
from huntui.hunt.targets import completed_on, wait_from_start
from huntui.tui.hunt.panes.floor_plan import BORDER
from huntui.tui.hunt.panes.side_pane import SidePane
from huntui.tui.widgets.canvas import Line

# Percentages of hunters. A shorter pane shows only the first few, and the next to be passed.
_PERCENTAGES = (
    *(50, 90, 99, 25, 75, 10, 95, 60, 40, 80, 20, 70, 30, 5, 99.9, 1),
    *(85, 15, 65, 35, 55, 45, 98, 2, 97, 3, 99.5, 0.5, 92.5, 7.5, 99.99, 0.1),
)
MILESTONE_ROWS = len(_PERCENTAGES) + 1 + BORDER


class _Milestone(NamedTuple):
    percentage: float
    attempts: int


def _milestones(hunt: Hunt) -> list[_Milestone]:
    chances = [percentage / 100 for percentage in _PERCENTAGES]
    if hunt.table:
        counts = list(map(wait_from_start(hunt, hunt.table).quantile, chances))
    else:
        counts = chance_by_count(hunt).quantiles(chances)
    pairs = zip(_PERCENTAGES, counts, strict=True)
    return [_Milestone(percentage, count) for percentage, count in pairs if count is not None]


class MilestonesPane(SidePane[list[_Milestone]]):
    def __init__(self) -> None:
        super().__init__()
        self._count, self._attempts, self._is_finished = 0, "", False

    def show(self, hunt: Hunt) -> None:
        timeline = hunt.timeline
        prize = "have all" if hunt.table else "have it"
        proviso = "if the chain holds" if hunt.odds.has_chain else f"hunters who {prize} by then"
        self.entitle("Milestones", proviso)
        done = completed_on(hunt) if hunt.table else None
        count = hunt.count if done is None else done
        standing = (count, hunt.odds.attempts.capitalize(), hunt.is_finished)
        if standing != (self._count, self._attempts, self._is_finished):
            self._count, self._attempts, self._is_finished = standing
            self.on_resize()
        changes = (timeline.marks, timeline.odds_changes, timeline.odds_used, timeline.rerolls)
        basis = (changes, hunt.wanted, hunt.copies)
        self.work_out(hunt.id, basis, lambda: _milestones(hunt))

    def lines_for(self, figures: list[_Milestone], width: int, height: int) -> list[Line]:
        if not figures:
            return [[("Nobody finds it at these odds.", "muted")]]
        ahead = [] if self._is_finished else [f for f in figures if f.attempts > self._count]
        upcoming = min(ahead, default=None)
        shown = sorted(sorted(figures, key=lambda each: each is not upcoming)[: max(height - 1, 1)])
        size = max(len(f"{shown[-1].attempts:,}"), len(self._attempts))
        cells = max(width - size - 13, 0)
        lines: list[Line] = [[(f"  Hunters  {self._attempts:>{size}}  Progress", "muted")]]
        for milestone in shown:
            percentage, attempts = milestone
            sign, role = ("✓", "muted") if attempts <= self._count else (" ", "text")
            if milestone is upcoming:
                sign, role = "▶", "you"
            behind = cells if attempts <= self._count else self._count * cells // attempts
            lines.append(
                [
                    (f"{sign} {percentage:>6g}%  {attempts:>{size},}  ", role),
                    ("━" * behind, "bar"),
                    ("─" * (cells - behind), "ahead"),
                ]
            )
        return lines
