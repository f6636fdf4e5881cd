"""Every action and its keys, and what the figures mean."""

from collections.abc import Iterable

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from huntui.tui.actions import GROUPS, Keymap
from huntui.tui.forms.dialog import Dialog

_COLUMNS = (("Count", "Mark"), ("Hunts",), ("Reports", "View"))
_MEANINGS = {
    "Chance so far": "the share of hunters who have it by now. Low is lucky.",
    "Next": "the chance for the next attempt alone. Flat odds are never due.",
    "Even odds": "the attempts from now that give a find half of the time.",
    "Chart": "▲ is you, and ◆ an earlier find.",
}


class HelpScreen(Dialog):
    BINDINGS = [Binding("question_mark,q", "close")]
    AUTO_FOCUS = "#frame"

    def __init__(self, keymap: Keymap) -> None:
        super().__init__("Help")
        self._keymap = keymap

    def compose(self) -> ComposeResult:
        keys = Table.grid(padding=(0, 1), expand=True)
        keys.add_row(*map(self._column, _COLUMNS if self.app.size.width >= 78 else [tuple(GROUPS)]))
        meanings = Text("\n").join(
            Text.assemble((f"{w}: ", "bold"), m) for w, m in _MEANINGS.items()
        )
        frame = VerticalScroll(Static(keys), Static(meanings, classes="meanings"), id="frame")
        frame.border_title, frame.border_subtitle = "Help", "escape closes"
        yield frame

    def _column(self, groups: Iterable[str]) -> Table:
        table = Table.grid(padding=(0, 1))
        table.add_column(justify="right", style=f"bold {self.app.theme_variables['text-primary']}")
        for group in groups:
            if table.row_count:
                table.add_row()
            table.add_row("", Text(group, "bold underline"))
            for action in GROUPS[group]:
                keys = " ".join(self._keymap.keys_for(action.id)).replace("backspace", "⌫")
                if action.id == "tab_1":
                    table.add_row(Text(f"{keys}…{self._keymap.key_for('tab_9')}"), "Tab 1 to 9")
                elif not action.id.startswith("tab_"):
                    table.add_row(Text(keys), action.title)
        return table
