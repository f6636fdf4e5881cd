"""Every action and its keys, and what the figures mean."""

from collections.abc import Iterable, Iterator

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from huntui.tui.forms.dialog import Dialog
from huntui.tui.keymap import Keymap

_COLUMNS = (("Count", "Mark and time"), ("Hunt", "Tabs and files"), ("Reports", "View"))
_MEANINGS = {
    "Chance so far": "the share of hunters who have it by now. Low is lucky.",
    "Next": "the chance for the next attempt alone. Flat odds are never due.",
    "Even odds": "the attempts from now that give a find half of the time.",
    "To go": "until a share of all hunters have it, the early finders included.",
    "Chart": "▲ is you, and ◆ an earlier find.",
}


class HelpScreen(Dialog):
    BINDINGS = [Binding("question_mark,q", "close")]
    AUTO_FOCUS = "#frame"

    def __init__(self, keymap: Keymap) -> None:
        super().__init__("Help")
        self._keymap = keymap

    def compose(self) -> ComposeResult:
        columns = _COLUMNS if self.app.size.width >= 78 else [tuple(self._keymap.groups)]
        meanings = Content("\n").join(
            Content.assemble((f"{word}: ", "bold"), meaning) for word, meaning in _MEANINGS.items()
        )
        frame = VerticalScroll(
            Horizontal(*map(self._column, columns)),
            Static(meanings, classes="meanings"),
            id="frame",
        )
        frame.border_title = "Help"
        frame.border_subtitle = "keys, then ↓ what the figures mean · escape closes"
        yield frame

    def _column(self, groups: Iterable[str]) -> Static:
        listed = {group: list(self._keys_and_titles(group)) for group in groups}
        width = max(cell_len(keys) for pairs in listed.values() for keys, _ in pairs)
        lines = []
        for group, pairs in listed.items():
            lines.append(Content.assemble(" " * (width + 1), (group, "bold underline")))
            lines += [
                Content.assemble(
                    " " * (width - cell_len(keys)), (keys, "bold $text-primary"), f" {title}"
                )
                for keys, title in pairs
            ]
            lines.append(Content())
        return Static(Content("\n").join(lines[:-1]))

    def _keys_and_titles(self, group: str) -> Iterator[tuple[str, str]]:
        for action in self._keymap.groups[group]:
            keys = " ".join(self._keymap.keys_for(action.id)).replace("backspace", "⌫")
            if action.id == "tab_1":
                yield f"{keys}…{self._keymap.key_for('tab_9')}", "Tab 1 to 9"
            elif not action.id.startswith("tab_"):
                yield keys, action.title
