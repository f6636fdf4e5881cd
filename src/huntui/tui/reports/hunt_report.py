"""A report screen that starts from the hunt in front.

Its work imports the report itself, so that NumPy and SciPy load off the UI thread.
"""

from huntui.catalog.odds import Recipe
from huntui.hunt.chances import values_now
from huntui.hunt.hunt import Hunt
from huntui.live.session import Session
from huntui.reports.report import no_hunt
from huntui.tracker.starting import recent_recipes
from huntui.tui.forms.rule_fields import RuleFields
from huntui.tui.keymap import Keymap
from huntui.tui.reports.frame import ReportScreen, Work


class HuntReport(ReportScreen):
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
