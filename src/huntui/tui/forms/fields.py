"""The parts of a form: a label with something to type or choose."""

from collections.abc import Mapping

from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label, Static

from huntui.reading import whole_number
from huntui.tui.forms.picker import Picker
from huntui.wording import plain

ON_OR_OFF = {"off": "off", "on": "on"}
_FEW = 4


class Choice(Static, can_focus=True):
    """Left and right step through the options; space or a click opens a long list of them."""

    BINDINGS = [Binding("left", "step(-1)"), Binding("right", "step(1)"), Binding("space", "open")]

    class Changed(Message):
        def __init__(self, choice: "Choice") -> None:
            super().__init__()
            self.choice = choice

    def __init__(self, title: str, options: Mapping[str, str], value: str, is_list: bool) -> None:
        super().__init__()
        self.has_list = is_list or len(options) > _FEW
        self._title, self._options = (
            title,
            {value: value, **options} if value not in options else options,
        )
        self._set(value)

    def _set(self, value: str) -> None:
        self.value, text = value, plain(self._options[value])
        self.update(Content(f"▾ {text}" if self.has_list else f"‹ {text} ›"))

    def choose(self, value: str) -> None:
        self._set(value)
        self.post_message(self.Changed(self))

    def action_step(self, by: int) -> None:
        values = list(self._options)
        self.choose(values[(values.index(self.value) + by) % len(values)])

    async def action_open(self) -> None:
        if self.has_list:
            await self.app.push_screen(Picker(self._title, self._options, self.choose, self.value))
        else:
            self.action_step(1)

    async def on_click(self) -> None:
        await self.action_open()


class Field(Widget):
    def __init__(
        self,
        label: str,
        value: object = "",
        hint: str = "",
        options: Mapping[str, str] | None = None,
        *,
        wide: bool = False,
        is_list: bool = False,
    ) -> None:
        self.label, self._initial = label, plain(str(value))
        self.control: Input | Choice
        if options is None:
            self.control = Input(self._initial, hint, compact=True, max_length=10_000)
            self.control.cursor_blink = False
        else:
            self.control = Choice(label, options, str(value), is_list)
        super().__init__(
            Label(Content(plain(label))), self.control, classes="-wide" if wide else ""
        )

    def relabel(self, label: str) -> None:
        self.label = label
        self.query_one(Label).update(Content(plain(label)))

    def on_descendant_focus(self) -> None:
        self.add_class("-focused")

    def on_descendant_blur(self) -> None:
        self.remove_class("-focused")

    @property
    def text(self) -> str:
        return self.control.value.strip()

    @property
    def is_changed(self) -> bool:
        return self.control.value != self._initial

    @property
    def number(self) -> int | None:
        """None if it is empty."""
        return whole_number(self.text, self.label) if self.text else None


class Fields(Widget):
    """Two to a row."""
