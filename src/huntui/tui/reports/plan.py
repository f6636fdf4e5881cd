"""The plan's screen."""

from collections.abc import Iterable

from textual.widget import Widget

from huntui.hunt.hunt import Hunt
from huntui.reports.report import Progress, Report
from huntui.tui.forms.fields import Choice, Field, Fields
from huntui.tui.reports.frame import Work
from huntui.tui.reports.hunt_report import HuntReport


class PlanScreen(HuntReport):
    NAME = "Plan"

    def controls(self) -> Iterable[Widget]:
        if not self.hunt:
            return
        names = {
            each: entry.name
            for each, entry in self.session.store.index().items()
            if not entry.deleted
        }
        currency = f", 16000 {self.hunt.odds.currency}" if self.hunt.odds.cost else ""
        self._budget = Field("Budget", hint=f"such as 300{currency} or 5h", wide=True)
        self._another = Field(
            "Together with", "", options={"": "another hunt…"} | names, is_list=True
        )
        self._goals = {self.hunt.id: (self.hunt, _copies_field(self.hunt))}
        self._grid = Fields(self._budget, self._goals[self.hunt.id][1], self._another)
        yield self._grid

    async def on_choice_changed(self, event: Choice.Changed) -> None:
        if hunt_id := event.choice.value:
            event.choice.choose("")
            if hunt_id not in self._goals and (hunt := self.session.store.readable(hunt_id)):
                self._goals[hunt_id] = (hunt.as_of(self.session.tracker.now()), _copies_field(hunt))
                await self._grid.mount(self._goals[hunt_id][1], before=self._another)
                self.rework()

    def work_on(self, hunt: Hunt) -> Work:
        wanted = [(each, field.number) for each, field in self._goals.values()]
        budget, catalog = self._budget.text, self.session.tracker.catalog

        def work(_: Progress) -> Report:
            from huntui.reports.plan.report import Goal, plan_report

            return plan_report([Goal.of(*each) for each in wanted], catalog, budget)

        return work


def _copies_field(hunt: Hunt) -> Field:
    field = Field(f"Copies: {hunt.title}", hint="all it needs")
    field.display = not hunt.table  # Its targets say.
    return field
