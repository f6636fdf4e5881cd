"""The plan's screen."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from textual.widget import Widget

from huntui.errors import InputError, StoreError
from huntui.hunt.hunt import Hunt
from huntui.reading import typed_day
from huntui.reports.report import Progress, Report
from huntui.store.budgets import Budgets, SavedBudget, read_budgets, write_budgets
from huntui.tui.forms.fields import Choice, Field, Fields
from huntui.tui.reports.frame import Work
from huntui.tui.reports.hunt_report import HuntReport
from huntui.wording import number


class PlanScreen(HuntReport):
    NAME = "Plan"

    def controls(self) -> Iterable[Widget]:
        if not (hunt := self.hunt):
            return
        names = {
            each: entry.name
            for each, entry in self.session.store.index().items()
            if not entry.deleted
        }
        (game, preset), budgets = _keys(hunt), self._remembered()
        saved, currency = budgets.games.get(game, SavedBudget()), hunt.odds.currency
        has_passed = saved.by < self.session.tracker.now().date().isoformat()
        pace = hunt.activity.pace
        self._savings = Field(
            "Budget", saved.savings, f"16k {currency} + 30" if currency else "300 or 5h"
        )
        self._income = Field(
            "Income", saved.income, f"90 {currency}/day" if currency else "2h/day or 500/week"
        )
        self._deadline = Field("Deadline", "" if has_passed else saved.by, "days, or a date")
        self._pace = Field(
            "Pace",
            budgets.paces.get(preset, ""),
            f"{number(pace, 0)} an hour" if pace else f"{hunt.odds.attempts} an hour",
        )
        self._another = Field(
            "Together with", "", options={"": "another hunt…"} | names, is_list=True
        )
        copies = _copies_field(hunt)
        self._goals = {hunt.id: (hunt, copies)}
        self._grid = Fields(
            self._savings, self._income, self._deadline, copies, self._pace, self._another
        )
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
        catalog, now = self.session.tracker.catalog, self.session.tracker.now()
        savings, income, pace = self._savings.text, self._income.text, self._pace.text
        days, by = self._days_or_date()

        def work(_: Progress) -> Report:
            from huntui.reports.plan.budget import Typed
            from huntui.reports.plan.goals import Goal
            from huntui.reports.plan.report import plan_report

            goals = [Goal.of(*each) for each in wanted]
            return plan_report(goals, catalog, Typed(savings, income, days, by, pace), now)

        return work

    def _days_or_date(self) -> tuple[str, str]:
        in_days = re.fullmatch(r"(-?\d{1,6}) ?(d|days?)?", self._deadline.text.lower())
        return (in_days[1], "") if in_days else ("", self._deadline.text)

    def on_unmount(self) -> None:
        if self.hunt and not self.shows_a_mistake:
            self._remember(self.hunt)

    def present(self, report: Report) -> None:
        super().present(report)
        if self.hunt and self.is_up_to_date:
            self._remember(self.hunt)

    def _remembered(self) -> Budgets:
        return read_budgets(self.session.store.paths.budgets, self.session.store.warn)

    def _remember(self, hunt: Hunt) -> None:
        (days, by), now, last_day = self._days_or_date(), self.session.tracker.now(), ""
        with suppress(InputError, OverflowError):
            last_day = str(now.date() + timedelta(days=int(days)) if days else typed_day(by, now))
        (game, preset), pace = _keys(hunt), self._pace.text
        budget = SavedBudget(self._savings.text, self._income.text, last_day)
        path = self.session.store.paths.budgets
        old = self._remembered()
        if (old.games.get(game, SavedBudget()), old.paces.get(preset, "")) == (budget, pace):
            return
        paces = {key: text for key, text in (old.paces | {preset: pace}).items() if text}
        try:
            write_budgets(path, Budgets(old.games | {game: budget}, paces))
        except StoreError as error:
            self.session.store.warn(str(error))


def _keys(hunt: Hunt) -> tuple[str, str]:
    """What its budget and its pace are remembered under. Odds of one's own have no game."""
    return hunt.odds.recipe.game or hunt.id, hunt.odds.recipe.preset or hunt.id


def _copies_field(hunt: Hunt) -> Field:
    field = Field(f"Copies: {hunt.title}", hint="all it needs")
    field.display = not hunt.table  # Its targets say.
    return field
