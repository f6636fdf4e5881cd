"""The form that sets the global hotkeys. Those that name a hunt are edited in the file."""

from collections.abc import Iterable

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from huntui.errors import InputError
from huntui.inputs.hotkeys import check_hotkey
from huntui.live.session import Session
from huntui.store.settings import Hotkeys
from huntui.tui.forms.dialog import Dialog
from huntui.tui.forms.fields import Field, Fields
from huntui.tui.sources.action_names import ACTION_NAMES
from huntui.wording import plain

_EXAMPLES = {
    "add": "f9 or ctrl+alt+m",
    "take_off": "f10",
    "undo": "f4",
    "found": "f5",
    "phase": "f6",
    "break": "f7",
    "reroll": "f8",
    "pause": "f3",
}


class HotkeysForm(Dialog):
    HINT = "tab moves · enter confirms · escape cancels"

    def __init__(self, session: Session) -> None:
        super().__init__("Hotkeys", "Save")
        self._session = session
        self._fields = {
            f"hotkeys.{action}": _field(action, keys)
            for action, keys in session.store.settings.hotkeys.by_action().items()
        }

    def body(self) -> Iterable[Widget]:
        yield Fields(*self._fields.values())
        notes = (
            "Type each key's name. Hotkeys work while another window has the focus. "
            f"To aim one at a single hunt, edit {plain(str(self._session.store.paths.settings))}"
        )
        yield Static(Content(f"\n{notes}"), classes="explanation")

    def submit(self) -> None:
        changed = {key: field for key, field in self._fields.items() if field.is_changed}
        for field in changed.values():
            try:
                if field.text:
                    check_hotkey(field.text)
            except InputError as error:
                raise InputError(f"{field.label}: {error}") from None
        self._session.change_settings({key: field.text for key, field in changed.items()})


def _field(action: str, keys: Hotkeys) -> Field:
    field = Field(
        ACTION_NAMES[action].capitalize(),
        keys if isinstance(keys, str) else "set in the file",
        f"off; try {_EXAMPLES[action]}",
        wide=True,
    )
    field.disabled = not isinstance(keys, str)
    return field
