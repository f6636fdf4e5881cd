"""All hunts, to search, reopen, delete and restore."""

from collections.abc import Iterable

from rich.cells import set_cell_size
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Static

from huntui.errors import HuntuiError
from huntui.hunt.editing import edits
from huntui.hunt.hunt import Hunt
from huntui.live.session import Session
from huntui.reports.overview.one_hunt import game_words
from huntui.tui.forms.picker import Picker
from huntui.tui.widgets.canvas import shortened
from huntui.wording import plain

_WIDEST = 100  # As in screens.tcss.
_AROUND_THE_ROWS = 8  # Borders, padding and the scroll bar.
_IN_THE_TRASH = {"submit": "Restore", "trash": "Back", "close": "Close"}


class HuntList(Picker):
    BINDINGS = [
        Binding("delete", "delete", priority=True),
        Binding("ctrl+t", "trash", priority=True),
    ]
    HINT = "• has a tab · enter opens · delete: to trash · ctrl+t: the trash"

    def __init__(self, session: Session, cursor_on: str = "") -> None:
        self._session, self._shows_trash = session, False
        self._hunts: dict[str, Hunt] = {}
        self._headings = Static(classes="headings")
        self._width = self._count_width = 0
        super().__init__("All hunts", {}, self._open, cursor_on or session.tabs.front)

    def body(self) -> Iterable[Widget]:
        search, rows = super().body()
        self._width = min(self.app.size.width, _WIDEST) - _AROUND_THE_ROWS
        self._options = self._read()
        return search, self._headings, rows

    def buttons(self) -> dict[str, str]:
        return {"submit": "Open", "delete": "Delete", "trash": "Trash", "close": "Close"}

    def _read(self) -> dict[str, str]:
        hunts = self._session.tracker.hunts(deleted=self._shows_trash)
        self._hunts = {hunt.id: hunt for hunt in reversed(hunts)}
        self._count_width = max([len("Count"), *(len(f"{hunt.count:,}") for hunt in hunts)])
        self._headings.update(Content(self._line(" ", "Hunt", "Game", "Count", "Status")))
        return {hunt.id: self._row(hunt) for hunt in self._hunts.values()}

    def _row(self, hunt: Hunt) -> str:
        tab = "•" if hunt.id in self._session.tabs.open else " "
        game = game_words(hunt, self._session.tracker.catalog)
        return self._line(tab, hunt.title, game, f"{hunt.count:,}", hunt.status)

    def _line(self, tab: str, name: str, game: str, count: str, status: str) -> str:
        room = self._width - len(self._figures("", "")) - 3
        name_width = (room + 1) // 2
        name = set_cell_size(shortened(plain(name), name_width), name_width)
        game = set_cell_size(shortened(plain(game), room - name_width), room - name_width)
        return f"{tab} {name} {game}{self._figures(count, status)}"

    def _figures(self, count: str, status: str) -> str:
        return f" {count:>{self._count_width}}  {status:<7}"

    def searched_text(self, value: str) -> str:
        hunt = self._hunts[value]
        return f"{hunt.name} {hunt.odds.title} {hunt.odds.recipe.preset} {hunt.status} {hunt.notes}"

    def _open(self, hunt_id: str) -> None:
        tracker = self._session.tracker
        self._session.do(lambda: tracker.change(hunt_id, edits.describe(deleted=False)))
        self._session.switch_to(hunt_id)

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
