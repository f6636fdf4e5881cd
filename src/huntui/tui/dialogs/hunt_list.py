"""All hunts, to search, reopen, delete and restore."""

from rich.cells import set_cell_size
from textual.binding import Binding
from textual.widgets import Button

from huntui.errors import HuntuiError
from huntui.hunt.editing import edits
from huntui.hunt.hunt import Hunt
from huntui.tui.forms.picker import Picker
from huntui.tui.session import Session
from huntui.tui.widgets.canvas import shortened
from huntui.wording import plain

_IN_THE_TRASH = {"submit": "Restore", "trash": "Back", "close": "Close"}


class HuntList(Picker):
    BINDINGS = [
        Binding("delete", "delete", priority=True),
        Binding("ctrl+t", "trash", priority=True),
    ]
    HINT = "• has a tab · enter opens · delete: to trash · ctrl+t: the trash"

    def __init__(self, session: Session) -> None:
        self._session, self._shows_trash = session, False
        self._hunts: dict[str, Hunt] = {}
        super().__init__("All hunts", self._read(), self._open, session.tabs.active)

    def buttons(self) -> dict[str, str]:
        return {"submit": "Open", "delete": "Delete", "trash": "Trash", "close": "Close"}

    def _read(self) -> dict[str, str]:
        hunts = self._session.tracker.hunts(deleted=self._shows_trash)
        self._hunts = {hunt.id: hunt for hunt in reversed(hunts)}
        return {hunt.id: self._row(hunt) for hunt in self._hunts.values()}

    def _row(self, hunt: Hunt) -> str:
        tab = "•" if hunt.id in self._session.tabs.open else " "
        name = set_cell_size(shortened(plain(hunt.title), 42), 42)
        odds = shortened(hunt.odds.recipe.game or hunt.odds.recipe.label, 7)
        found = "found" if hunt.is_finished else ""
        return f"{tab} {name} {odds:<7} {hunt.count:>9,} {found}"

    def searched_text(self, value: str) -> str:
        hunt = self._hunts[value]
        return f"{hunt.name} {hunt.odds.title} {hunt.odds.recipe.preset} {hunt.status} {hunt.notes}"

    def _open(self, hunt_id: str) -> None:
        tracker = self._session.tracker
        self._session.do(lambda: tracker.change(hunt_id, edits.describe(deleted=False)))
        self._session.do(lambda: tracker.arrange_tabs(lambda tabs: tabs.showing(hunt_id)))

    def action_delete(self) -> None:
        try:
            hunt = self._hunts[self.highlighted]
            self._session.do(
                lambda: self._session.tracker.change(hunt.id, edits.describe(deleted=True))
            )
        except HuntuiError as error:
            self.complain(str(error))
            return
        self.offer(self._read())
        self.tell(f'"{hunt.title}" is in the trash, which is never emptied.')

    def action_trash(self) -> None:
        self._shows_trash = not self._shows_trash
        self.query_one("#frame").border_title = "Trash" if self._shows_trash else "All hunts"
        labels = _IN_THE_TRASH if self._shows_trash else self.buttons()
        for button in self.query(Button):
            button.label = labels.get(button.name or "", "")
            button.display = button.name in labels
        self.offer(self._read())
        self.tell("")
