"""Asks where to write a file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.screen import Screen

from huntui.exchange.saving import check_destination
from huntui.reading import typed_path
from huntui.tui.forms.fields import Field
from huntui.tui.forms.form import Form


def save_form(
    title: str, name: str, explanation: str, save: Callable[[Path, bool], Screen[Any] | None]
) -> Form:
    """`save` is given the path, and whether it may be overwritten."""

    def done(file: Field, overwrite: Field) -> Screen[Any] | None:
        path = typed_path(file.text).absolute()
        check_destination(path, overwrite=overwrite.is_changed)
        return save(path, overwrite.is_changed)

    fields = [Field("File", name), Field("Overwrite it", "no", options={"no": "no", "yes": "yes"})]
    return Form(title, fields, done, f"{explanation} It goes in {Path.cwd()}", "Save")
