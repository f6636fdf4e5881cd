"""Each report's screen: its controls, and the work that it asks for.

The work imports its report itself, so that NumPy and SciPy load off the UI thread.
"""

from collections.abc import Iterable

from textual.widget import Widget

from huntui.catalog.odds import Recipe
from huntui.errors import InputError
from huntui.exchange.audit_input import runs_to_audit
from huntui.hunt.chances import values_now
from huntui.hunt.hunt import Hunt
from huntui.reading import typed_path
from huntui.reports.report import Progress, Report, no_hunt
from huntui.tracker.starting import recent_recipes
from huntui.tui.forms.fields import Choice, Field, Fields
from huntui.tui.forms.rule_fields import OneDropFields, RuleFields
from huntui.tui.keymap import Keymap
from huntui.tui.reports.frame import ReportScreen, Work
from huntui.tui.session import Session


class _HuntReport(ReportScreen):
    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__(keymap)
        self.session, self.hunt = session, session.hunt

    def work(self) -> Work:
        return self.work_on(self.hunt) if self.hunt else lambda _: no_hunt(self.NAME)

    def work_on(self, hunt: Hunt) -> Work:
        raise NotImplementedError

    def rule_fields(
        self, kind: type[RuleFields] = RuleFields, *, from_state_now: bool = False
    ) -> RuleFields:
        hunt = self.hunt
        state = values_now(hunt) if hunt and from_state_now else {}
        recipe, recent = hunt.odds.recipe if hunt else Recipe(), recent_recipes(self.session.store)
        return kind(self.session.tracker.catalog, recipe, state, hunt, recent)

    def on_rule_fields_changed(self) -> None:
        self.rework_soon()


class LuckScreen(_HuntReport):
    NAME = "Luck"

    def work_on(self, hunt: Hunt) -> Work:
        def work(_: Progress) -> Report:
            from huntui.reports.luck import luck_report

            return luck_report(hunt)

        return work


class LifetimeScreen(_HuntReport):
    NAME = "Lifetime"

    def work(self) -> Work:
        def work(progress: Progress) -> Report:
            from huntui.reports.lifetime import lifetime_report

            with self.session.own_tracker() as tracker:
                return lifetime_report(tracker.hunts(), progress)

        return work


class TimeScreen(_HuntReport):
    NAME = "Time"

    def controls(self) -> Iterable[Widget]:
        self._scope = Field("Show", "one", options={"one": "this hunt", "all": "all hunts"})
        yield Fields(self._scope)

    def on_choice_changed(self) -> None:
        self.rework()

    def work(self) -> Work:
        hunt = None if self._scope.is_changed else self.hunt

        def work(_: Progress) -> Report:
            from huntui.reports.time_spent import time_report

            with self.session.own_tracker() as tracker:
                return time_report([hunt] if hunt else tracker.hunts(), tracker.now().date())

        return work


class PlanScreen(_HuntReport):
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
            from huntui.reports.plan import Goal, plan_report

            return plan_report([Goal.of(*each) for each in wanted], catalog, budget)

        return work


def _copies_field(hunt: Hunt) -> Field:
    field = Field(f"Copies: {hunt.title}", hint="all it needs")
    field.display = not hunt.table  # Its targets say.
    return field


class SimulateScreen(_HuntReport):
    NAME = "Simulation"

    def controls(self) -> Iterable[Widget]:
        self._numbers = {
            "attempts": Field("Attempts a trial", hint="5,000"),
            "trials": Field("Trials", hint="150"),
            "seed": Field("Seed", hint="any"),
        }
        self._rule = self.rule_fields()
        return Fields(*self._numbers.values()), self._rule

    def on_rule_fields_changed(self) -> None:
        # On a table, a trial plays on until it has every target.
        label = "Complete within" if self._rule.is_table else "Attempts a trial"
        self._numbers["attempts"].relabel(label)

    def work(self) -> Work:
        odds, state = self._rule.odds_and_state()
        numbers = {
            name: n for name, field in self._numbers.items() if (n := field.number) is not None
        }
        needed = self._rule.drops.needed if odds.table else ()

        def work(progress: Progress) -> Report:
            from huntui.reports.simulate import simulation_report, table_simulation_report

            if table := odds.table:
                return table_simulation_report(odds, table, needed, progress=progress, **numbers)
            return simulation_report(odds, state, progress=progress, **numbers)

        return work


class AuditScreen(_HuntReport):
    NAME = "Audit"

    def controls(self) -> Iterable[Widget]:
        own = "this hunt's" if self.hunt else ""
        self._attempts, self._finds = Field("Attempts", hint=own), Field("Finds", hint=own)
        self._file, self._factor = (
            Field("Or file of runs", hint="runs.csv"),
            Field("Off by a factor", hint="2"),
        )
        self._rule = self.rule_fields(OneDropFields)
        return Fields(self._attempts, self._finds, self._file, self._factor), self._rule

    def work(self) -> Work:
        hunt, attempts, finds = self.hunt, self._attempts.number, self._finds.number
        path = typed_path(self._file.text) if self._file.text else None
        try:
            factor = float(self._factor.text.replace(",", ".")) if self._factor.text else None
        except ValueError:
            raise InputError("The factor is a number, such as 2 or 1.1.") from None
        is_typed = (path, attempts, finds) != (None, None, None)
        is_own = not (is_typed or self._rule.is_changed)
        rule = None if hunt and is_own else self._rule.odds_and_state()

        def work(progress: Progress) -> Report:
            from huntui.reports.audit import audit_report, hunt_audit_report

            if hunt and not rule:
                return hunt_audit_report(hunt, factor, progress)
            if rule and is_typed:
                return audit_report(*rule, runs_to_audit(path, attempts, finds), factor, progress)
            return Report("Audit", "Press tab, and type the attempts and the finds to test.")

        return work


class CalculatorScreen(_HuntReport):
    NAME = "Calculator"
    AUTO_FOCUS = "Input"

    def controls(self) -> Iterable[Widget]:
        self._attempts, self._finds = Field("Attempts", hint="optional"), Field("Finds", hint="1")
        self._rule = self.rule_fields(from_state_now=True)
        return Fields(self._attempts, self._finds), self._rule

    def on_rule_fields_changed(self) -> None:
        self._finds.display = not self._rule.is_table

    def work(self) -> Work:
        (odds, state), attempts = self._rule.odds_and_state(), self._attempts.number
        needed, finds = (self._rule.drops.needed, None) if odds.table else ((), self._finds.number)

        def work(_: Progress) -> Report:
            from huntui.reports.odds import odds_report, table_odds_report

            if odds.table:
                return table_odds_report(odds, odds.table, needed, attempts)
            return odds_report(odds, state, 1 if finds is None else finds, attempts)

        return work


SCREENS = {
    "luck": LuckScreen,
    "lifetime": LifetimeScreen,
    "time": TimeScreen,
    "plan": PlanScreen,
    "simulate": SimulateScreen,
    "audit": AuditScreen,
    "calculator": CalculatorScreen,
}
