"""The frame that every dialog shares."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen, Screen
from textual.widget import Widget
from textual.widgets import Button, Input, Static

from huntui.errors import HuntuiError
from huntui.tui.forms.completing import CompletingInput
from huntui.tui.styles import SCREEN_STYLES
from huntui.tui.widgets.closable import ClosableScreen
from huntui.wording import plain

FORM_WIDTHS = [(0, "-one-column"), (72, "-two-columns")]
FORM_HEIGHTS = [(0, "-usual"), (36, "-tall")]
_LONGEST_WAIT = 5  # Seconds. A widget that is removed meanwhile never answers.


async def caught_up(widgets: Iterable[Widget]) -> None:
    """Waits for each in turn to handle the keys and messages that it has in its queue."""
    for widget in widgets:
        handled = asyncio.Event()
        if widget.call_later(handled.set):
            with suppress(TimeoutError):
                await asyncio.wait_for(handled.wait(), _LONGEST_WAIT)


async def all_typed(screen: Screen[Any]) -> None:
    await caught_up(screen.query(Input))


class Dialog(ModalScreen[None], ClosableScreen):
    """`submit` does the work before the dialog closes, so an error can be put right in place."""

    CSS_PATH = SCREEN_STYLES
    BINDINGS = [
        Binding("escape", "close", priority=True),
        # With priority, the keys that follow them in one bunch go to the right place.
        Binding("enter", "enter", priority=True),
        Binding("tab", "app.focus_next", priority=True),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]
    HORIZONTAL_BREAKPOINTS = FORM_WIDTHS
    VERTICAL_BREAKPOINTS = FORM_HEIGHTS
    AUTO_FOCUS = "Input, Choice, DropList"
    HINT = "tab moves · enter confirms, or opens a ▾ list · escape cancels"

    def __init__(self, title: str, confirm: str = "OK", classes: str = "") -> None:
        super().__init__(classes=classes)
        self._title, self._confirm = title, confirm
        self._problem = Static(id="problem")

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def submit(self) -> Screen[Any] | None:
        """May give the screen that comes next."""
        return None

    def buttons(self) -> dict[str, str]:
        """Each one's action, and its label."""
        return {"submit": self._confirm, "close": "Cancel"}

    def compose(self) -> ComposeResult:
        buttons = [
            Button(label, "primary" if action == "submit" else "default", name=action, compact=True)
            for action, label in self.buttons().items()
        ]
        frame = Vertical(
            *self.body(), self._problem, Horizontal(*buttons, id="buttons"), id="frame"
        )
        frame.border_title, frame.border_subtitle = Content(plain(self._title)), self.HINT
        yield frame

    async def open_part(self, label: str) -> None:
        """Opens the screen behind the row with this label, in a dialog that has such rows."""

    def complain(self, problem: str) -> None:
        self._problem.add_class("-error").update(Content(plain(problem)))

    def tell(self, news: str) -> None:
        self._problem.remove_class("-error").update(Content(plain(news)))

    async def action_submit(self) -> None:
        if not self.is_active:
            return
        try:
            following = self.submit()
        except HuntuiError as error:
            self.complain(str(error))
            return
        self.action_close()
        if following:
            await self.app.push_screen(following)

    def action_close(self) -> None:
        self.dismiss()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """On a list, enter is the list's own key."""
        return not (action == "enter" and self.focused and self.focused.has_class("-list"))

    async def action_enter(self) -> None:
        if isinstance(self.focused, Button):
            await self.run_action(self.focused.name or "")
            return
        await all_typed(self)
        if not isinstance(self.focused, CompletingInput) or await self.focused.complete():
            await self.action_submit()

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        await self.run_action(event.button.name or "")
