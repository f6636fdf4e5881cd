"""A list to search and choose from."""

from collections.abc import Callable, Iterable, Mapping

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, OptionList

from huntui.errors import InputError
from huntui.reading import folded
from huntui.tui.forms.dialog import Dialog
from huntui.wording import plain


class Picker(Dialog):
    BINDINGS = [
        Binding(key, f"move('{action}')", priority=True)
        for key, action in (
            ("up", "cursor_up"),
            ("down", "cursor_down"),
            ("pageup", "page_up"),
            ("pagedown", "page_down"),
        )
    ]
    HINT = "type to search · ↑ ↓ move · enter chooses · escape cancels"

    def __init__(
        self,
        title: str,
        options: Mapping[str, str],
        done: Callable[[str], Dialog | None],
        current: str | None = None,
    ) -> None:
        """Options map each value to its text. The search looks in both."""
        super().__init__(title, "Choose")
        self._options, self._done, self._current = options, done, current
        self._search = Input(placeholder="Search", compact=True, select_on_focus=False)
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        self._shown: list[str] = []
        self._searched: str | None = None

    def body(self) -> Iterable[Widget]:
        return self._search, self._list

    def on_mount(self) -> None:
        self.offer(self._options)

    def offer(self, options: Mapping[str, str]) -> None:
        self._options, self._searched = options, None
        self.on_input_changed()

    def on_input_changed(self) -> None:
        if self._search.value == self._searched:
            return
        self._searched = self._search.value
        rows = self.matching(self._searched)
        self._shown, is_searching = list(rows), bool(self._searched.strip())
        self._list.set_options(Content(plain(row)) for row in rows.values())
        self.tell("Nothing matches." if is_searching and not rows else "")
        is_current_shown = not is_searching and self._current in self._shown
        self._list.highlighted = self._shown.index(self._current or "") if is_current_shown else 0

    def matching(self, typed: str) -> Mapping[str, str]:
        """The options to show, best first."""
        words = folded(typed).split()
        texts = {value: folded(self.searched_text(value)) for value in self._options}
        found = [value for value, text in texts.items() if all(word in text for word in words)]
        # Whole words and their beginnings come before matches inside a word.
        found.sort(key=lambda value: -sum(f" {w}" in f" {texts[value]}" for w in words))
        return {value: self._options[value] for value in found}

    def searched_text(self, value: str) -> str:
        return f"{self._options[value]} {value}"

    @property
    def highlighted(self) -> str:
        self.on_input_changed()
        if self._list.highlighted is None:
            raise InputError("There is nothing here to choose.")
        return self._shown[self._list.highlighted]

    def submit(self) -> Dialog | None:
        return self._done(self.highlighted)

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)

    async def on_option_list_option_selected(self) -> None:
        await self.action_submit()
