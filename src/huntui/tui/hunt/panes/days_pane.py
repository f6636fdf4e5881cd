"""The attempts on each of the last 14 days."""

from datetime import date, timedelta

from huntui.hunt.hunt import Hunt
from huntui.tui.widgets.canvas import Canvas, Line, centred
from huntui.wording import counted

_DAYS = 14
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def last_days(hunt: Hunt, today: date) -> dict[date, int]:
    days = (today - timedelta(ago) for ago in reversed(range(_DAYS)))
    return {day: hunt.activity.on(day) for day in days}


class DaysPane(Canvas):
    def __init__(self) -> None:
        super().__init__("pane")
        self._days: dict[date, int] = {}
        self._summary = ""

    def show(self, hunt: Hunt, today: date) -> None:
        days = last_days(hunt, today)
        active = counted(sum(map(bool, days.values())), "day")
        summary = f"{hunt.odds.counted(sum(days.values()))} on {active}"
        if (days, summary) != (self._days, self._summary):
            self._days, self._summary = days, summary
            self.entitle(f"Last {_DAYS} days")
            self.on_resize()

    def on_resize(self) -> None:
        (width, height), days = self.size, self._days
        if not days or height < 3:
            return
        best, today, rows = max(days.values()), max(days), height - 2
        step = max((width + 1) // _DAYS, 2)

        def bar(day: date, row: int) -> tuple[str, str]:
            if not days[day]:
                return (" " if row else "·").center(step - 1) + " ", "axis"
            eighths = max(round(days[day] / best * rows * 8), 1) - row * 8
            block = _EIGHTHS[min(max(eighths, 0), 8)]
            return block * (step - 1) + " ", "you" if day == today else "bar"

        lines: list[Line] = [[bar(day, row) for day in days] for row in reversed(range(rows))]
        lines.append(
            [
                (f"{day:%a}"[: step - 1].ljust(step), "you" if day == today else "muted")
                for day in days
            ]
        )
        margin = " " * ((width + 1 - step * _DAYS) // 2)
        lines = [_within([(margin, "text"), *line]) for line in lines]
        summary = [(self._summary, "text")]
        record = f" · best {best:,}"
        if best < sum(days.values()) and len(self._summary + record) <= width:
            summary.append((record, "muted"))
        self.draw([*lines, centred(summary, width)])


def _within(line: Line) -> Line:
    """The last day needs no gap after it."""
    *others, (text, role) = line
    return [*others, (text[:-1], role)]
