"""The plan's screen."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from textual.widget import Widget

from huntui.errors import InputError
from huntui.hunt.hunt import Hunt
from huntui.reading import typed_day
from huntui.reports.kinds import kind_of
from huntui.reports.report import Progress, Report
from huntui.tui.forms.fields import Choice, Field, Fields
from huntui.tui.reports.frame import Work
from huntui.tui.reports.hunt_report import HuntReport
from huntui.tui.reports.remembered_plan import RememberedPlan
from huntui.wording import number


class PlanScreen(HuntReport):
    NAME = "Plan"

    def controls(self) -> Iterable[Widget]:
        if not (hunt := self.hunt):
            return
        self._saved = saved = RememberedPlan(self.session.tracker, hunt)
        currency, kind = hunt.odds.currency, kind_of(hunt)
        hints = ("300 or 5h", "2h/day or 500/week") if kind.has_time else ("300", "8/week")
        if currency:
            hints = (f"16k {currency} + 30", f"90 {currency}/day")
        pace = hunt.activity.pace
        self._savings = Field("Budget", saved.savings, hints[0])
        self._income = Field("Income", saved.income, hints[1])
        self._deadline = Field("Deadline", saved.by, "days, or a date")
        self._pace = Field(
            "Pace",
            saved.pace if kind.has_time else "",
            f"{number(pace, 0)} an hour" if pace else f"{hunt.odds.attempts} an hour",
        )
        self._pace.display = kind.has_time
        copies = _copies_field(hunt, "Copies wanted")
        self._goals = {hunt.id: (hunt, copies)}
        others = [self._add_goal(each) for each in saved.together]
        self._hunts = Choice("Together with", self._other_hunts(), "", is_list=True)
        self._another = Field(self._hunts.title, options=self._hunts)
        self._grid = Fields(
            self._savings, self._income, self._deadline, copies, self._pace, *others, self._another
        )
        yield self._grid

    def _add_goal(self, hunt: Hunt) -> Field:
        copies = _copies_field(hunt, f"Copies: {hunt.title}")
        self._goals[hunt.id] = (hunt.as_of(self.session.tracker.now()), copies)
        return copies

    def _other_hunts(self) -> dict[str, str]:
        own, *chosen = self._goals
        return {"": "another hunt…"} | {
            hunt_id: f"Take out {each.name}" if hunt_id in chosen else each.name
            for hunt_id, each in self._saved.listings.items()
            if hunt_id != own
        }

    async def on_choice_changed(self, event: Choice.Changed) -> None:
        if not (hunt_id := event.choice.value):
            return
        event.choice.choose("")
        if hunt_id in self._goals:
            await self._goals.pop(hunt_id)[1].remove()
        elif hunt := self.session.store.readable(hunt_id):
            await self._grid.mount(self._add_goal(hunt), before=self._another)
        self._hunts.options = self._other_hunts()
        self.rework()

    def work_on(self, hunt: Hunt) -> Work:
        wanted = [(each, field.number) for each, field in self._goals.values()]
        catalog, now = self.session.tracker.catalog, self.session.tracker.now()
        savings, income, pace = self._savings.text, self._income.text, self._pace.text
        days, by = self._days_or_date()
        history = self._saved.history(savings, income)

        def work(_: Progress) -> Report:
            from huntui.reports.plan.budget import Typed
            from huntui.reports.plan.goals import Goal
            from huntui.reports.plan.report import plan_report

            goals = [Goal.of(*each) for each in wanted]
            return plan_report(goals, catalog, Typed(savings, income, days, by, pace, history), now)

        return work

    def _days_or_date(self) -> tuple[str, str]:
        in_days = re.fullmatch(r"(-?\d{1,6}) ?(d|days?)?", self._deadline.text.lower())
        return (in_days[1], "") if in_days else ("", self._deadline.text)

    def on_unmount(self) -> None:
        if self.hunt and not self.shows_a_mistake:
            self._remember()

    def present(self, report: Report) -> None:
        super().present(report)
        if self.hunt and self.is_up_to_date:
            self._remember()

    def _remember(self) -> None:
        (days, by), now, last_day = self._days_or_date(), self.session.tracker.now(), ""
        with suppress(InputError, OverflowError):
            last_day = str(now.date() + timedelta(days=int(days)) if days else typed_day(by, now))
        _, *others = (hunt for hunt, _ in self._goals.values())
        self._saved.keep(self._savings.text, self._income.text, last_day, self._pace.text, others)


def _copies_field(hunt: Hunt, label: str) -> Field:
    field = Field(label, hint="all it needs")
    field.display = kind_of(hunt).has_field("copies")
    return field
