"""The form that changes a hunt's targets."""

from collections.abc import Iterable

from textual.widget import Widget
from textual.widgets import Static

from huntui.hunt.editing.target_edits import add_held, set_targets
from huntui.hunt.hunt import Hunt
from huntui.tui.forms.dialog import Dialog
from huntui.tui.forms.target_list import TargetList
from huntui.tui.session import Session


class TargetsForm(Dialog):
    AUTO_FOCUS = "TargetList"
    HINT = "enter saves · escape cancels"

    def __init__(self, session: Session, hunt: Hunt) -> None:
        super().__init__(f"Targets: {hunt.name}", "Save")
        self._session, self._hunt = session, hunt
        self._list = TargetList(hunt.table, hunt.drops)

    def body(self) -> Iterable[Widget]:
        yield Static("Tick what you hunt. + adds a copy that you hold but never recorded.")
        yield self._list

    def submit(self) -> None:
        wanted = [set_targets(self._list.wanted)] if self._list.is_changed else []
        held = add_held(self._list.held)
        self._session.do(lambda: self._session.tracker.change(self._hunt.id, *wanted, held))
