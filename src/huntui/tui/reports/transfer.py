"""Import, with a preview; and export."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.binding import Binding

from huntui.reading import typed_path
from huntui.reports.report import Progress, Report
from huntui.tui.forms.fields import Field
from huntui.tui.forms.form import Form
from huntui.tui.forms.save_form import save_form
from huntui.tui.keymap import Keymap
from huntui.tui.reports.frame import BACK, ReportScreen, Work
from huntui.tui.session import Notice, Session
from huntui.tui.widgets.bars import KeyHint

if TYPE_CHECKING:
    from huntui.exchange.importing import ImportPreview


def import_form(session: Session, keymap: Keymap) -> Form:
    explanation = (
        "A counter's text file, a spreadsheet, a wish history or a full export. "
        "You see what it will do before anything is written."
    )
    return Form(
        "Import",
        [
            Field("File", hint="type its path, or drag it here"),
            Field("Encoding", hint="optional, as cp932"),
        ],
        lambda file, encoding: ImportScreen(session, keymap, typed_path(file.text), encoding.text),
        explanation,
        "Preview",
    )


class ImportScreen(ReportScreen):
    NAME = "Import"
    BINDINGS = [Binding("enter", "confirm")]

    def __init__(self, session: Session, keymap: Keymap, path: Path, encoding: str = "") -> None:
        super().__init__(keymap)
        self._session, self._path, self._encoding = session, path, encoding
        self._preview: ImportPreview | None = None  # Previewed, and waiting for a yes.
        self._confirmed: ImportPreview | None = None

    def keys(self) -> Sequence[KeyHint]:
        return [KeyHint("enter", "Import", "confirm"), BACK] if self._preview else [BACK]

    def resting_notice(self) -> Notice:
        if self._confirmed:
            return Notice("enter lists them.")
        return Notice("Nothing is written until you press enter." if self._preview else "")

    def work(self) -> Work:
        def work(progress: Progress) -> Report:
            from huntui.exchange.checked_file import Choices
            from huntui.exchange.importing import apply_import, preview_import

            with self._session.own_tracker() as tracker:
                if self._confirmed:
                    return apply_import(self._confirmed, tracker, progress)
                preview = preview_import(self._path, tracker, progress, Choices(self._encoding))
                self._preview = preview if preview.has_changes else None
                return preview.report()

        return work

    def action_confirm(self) -> None:
        if self._preview and self.page.report:
            self._confirmed, self._preview, self.page.report = self._preview, None, None
            self.rework()
        elif self._confirmed and self.page.report:
            self.leave_for("all_hunts")


def export_form(session: Session, keymap: Keymap) -> Form:
    return save_form(
        "Export all hunts",
        f"huntui-{session.tracker.now():%Y-%m-%d}.json",
        ".json holds everything; .csv is a row per hunt.",
        partial(ExportScreen, session, keymap),
    )


class ExportScreen(ReportScreen):
    NAME = "Export"
    BINDINGS = [Binding("enter", "close")]

    def __init__(self, session: Session, keymap: Keymap, path: Path, overwrite: bool) -> None:
        super().__init__(keymap)
        self._session, self._path, self._overwrite = session, path, overwrite

    def keys(self) -> Sequence[KeyHint]:
        return [BACK]

    def resting_notice(self) -> Notice:
        return Notice()

    def work(self) -> Work:
        def work(_: Progress) -> Report:
            from huntui.exchange.exporting import export

            with self._session.own_tracker() as tracker:
                return Report("Export", export(self._path, tracker, overwrite=self._overwrite))

        return work
