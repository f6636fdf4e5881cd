"""The plainest kind of dialog."""

from collections.abc import Callable, Iterable
from typing import Any

from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from huntui.tui.forms.dialog import Dialog
from huntui.tui.forms.fields import Field, Fields
from huntui.wording import plain


class Form(Dialog):
    """A few fields, one under the other."""

    HINT = "enter confirms · escape cancels"

    def __init__(
        self,
        title: str,
        fields: list[Field],
        done: Callable[..., Screen[Any] | None],
        explanation: str = "",
        confirm: str = "OK",
    ) -> None:
        """`done` is given the fields."""
        super().__init__(title, confirm, "-small")
        self._fields, self._done, self._explanation = fields, done, explanation

    def body(self) -> Iterable[Widget]:
        if self._explanation:
            yield Static(Content(plain(self._explanation)), classes="explanation")
        yield Fields(*(field.add_class("-wide") for field in self._fields))

    def submit(self) -> Screen[Any] | None:
        return self._done(*self._fields)
