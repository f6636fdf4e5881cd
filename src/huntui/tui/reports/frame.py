"""Shows any report: worked out in the background, with controls below it if it has any."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Input

from huntui.errors import HuntuiError, InputError
from huntui.exchange.saving import save_file
from huntui.live.news import Notice
from huntui.reports.render.json_text import as_json
from huntui.reports.render.svg import as_svg
from huntui.reports.render.text import as_markdown, as_text
from huntui.reports.report import Progress, Report
from huntui.tui.background import REPORTS, Background
from huntui.tui.forms.dialog import FORM_HEIGHTS, FORM_WIDTHS
from huntui.tui.forms.fields import Field
from huntui.tui.forms.save_form import save_form
from huntui.tui.keymap import Keymap
from huntui.tui.reports.page import ReportPage
from huntui.tui.styles import SCREEN_STYLES
from huntui.tui.widgets.bars import Clickable, KeyBar, KeyHint, NoticeBar
from huntui.tui.widgets.closable import ClosableScreen

Work = Callable[[Progress], Report]
_FORMS: dict[str, Callable[[Report], str]] = {
    ".md": as_markdown,
    ".txt": as_text,
    ".json": lambda report: as_json(report.data),
    ".svg": as_svg,
}
# These fill one line of 80 columns. A second line would be taken from the report.
_OTHERS = ("luck", "lifetime", "time", "plan", "simulate", "audit", "calculator")
_TYPING_PAUSE = 0.25
BACK = KeyHint("esc", "Back", "close")


class ReportScreen(ClosableScreen):
    CSS_PATH = SCREEN_STYLES
    BINDINGS = [
        Binding("escape", "close", priority=True),
        Binding("tab", "app.focus_next", priority=True),  # Or fast typing lands in the old field.
        Binding("q", "close"),
        Binding("y,ctrl+y", "copy"),
        Binding("Y", "copy_summary"),
        Binding("ctrl+s", "save"),
        Binding("o", "sort"),
        Binding("O", "reverse"),
    ]
    HORIZONTAL_BREAKPOINTS = FORM_WIDTHS
    VERTICAL_BREAKPOINTS = FORM_HEIGHTS
    AUTO_FOCUS = "#page"
    NAME = ""

    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self._keymap, self._background = keymap, Background(self, REPORTS)
        self.page, self._notice, self._keys = ReportPage(self.NAME), NoticeBar(), KeyBar()
        self._has_controls = self._has_failed = False
        self._edits = 0
        self._worked_on: dict[Input, str] = {}  # What the form said when the latest work began.
        self._is_working = False
        self._entered: Input | None = None  # The field whose enter waits for that work.

    def work(self) -> Work:
        """Reads the controls, and gives the work for the other thread."""
        raise NotImplementedError

    def controls(self) -> Iterable[Widget]:
        return ()

    def compose(self) -> ComposeResult:
        yield self.page
        if controls := list(self.controls()):
            self._has_controls = True
            yield Vertical(*controls, id="controls", classes="pane")
        yield self._notice
        yield self._keys

    def on_mount(self) -> None:
        self._keys.show(self.keys())
        self.rework()

    def keys(self) -> Sequence[KeyHint]:
        hints = [KeyHint("tab", "Change", "app.focus_next")] if self._has_controls else []
        if self.page.is_sortable:
            hints += [KeyHint("o", "Sort", "sort"), KeyHint("O", "Reverse", "reverse")]
        hints.append(KeyHint("ctrl+y" if self._has_controls else "y", "Copy", "copy"))
        if self.page.report and self.page.report.summary:
            hints.append(KeyHint("Y", "Copy summary", "copy_summary"))
        return [*hints, KeyHint("ctrl+s", "Save", "save"), BACK]

    def resting_notice(self) -> Notice:
        if not self.page.has_focus:
            return Notice("tab moves · enter goes to the report, or opens a ▾ list", "muted")
        offered = {action.id for action in self._keymap.groups["Reports"]}
        others = (f"{self._keymap.key_for(each)} {each}" for each in _OTHERS if each in offered)
        return Notice(" · ".join(others), "muted")

    @property
    def is_up_to_date(self) -> bool:
        """Whether the latest work is on what the form says now."""
        return all(each.value == text for each, text in self._worked_on.items())

    @property
    def shows_a_mistake(self) -> bool:
        return self.is_up_to_date and not (self._is_working or self.page.report)

    def rework(self) -> None:
        self._edits += 1  # Any that waits for a pause is done here.
        self._worked_on = {each: each.value for each in self.query(Input)}
        self._is_working = True
        try:
            work = self.work()
        except HuntuiError as error:
            self._background.cancel()
            self.fail(str(error))
        else:
            self._background.run(work, self.present, self.fail, self._progress)

    def rework_soon(self) -> None:
        """Once the typing pauses."""
        self._edits = edit = self._edits + 1
        self.set_timer(_TYPING_PAUSE, lambda: self.rework() if edit == self._edits else None)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input.has_focus:
            self.rework_soon()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Only a sound form is left: on the page, a correction's letters would be commands."""
        self._entered = event.input
        if self.shows_a_mistake or not self.is_up_to_date:
            self.rework()
        elif not self._is_working:
            self._settle()

    def _settle(self, problem: str = "") -> None:
        """Ends an enter: on the page, or else in the field that the problem names."""
        entered, self._entered, self._is_working = self._entered, None, False
        if not entered or self.focused is not entered or not self.is_up_to_date:
            return
        if not problem:
            self.page.focus()
            return
        named = [f for f in self.query(Field) if f.display and problem.startswith(f.label)]
        if named:
            max(named, key=lambda field: len(field.label)).control.focus()

    def on_descendant_focus(self) -> None:
        if self.page.report or self._has_failed:
            self._notice.show(self.resting_notice())

    def _progress(self, fraction: float) -> None:
        working = f"Working: {fraction:.0%}" if fraction else "Working"
        self._notice.show(Notice(f"{working}… escape cancels."))

    def present(self, report: Report) -> None:
        self.page.show(report)
        self._settle()
        self._keys.show(self.keys())
        self._notice.show(self.resting_notice())

    def fail(self, problem: str) -> None:
        self._has_failed = True
        self.page.show_problem(problem)
        self._settle(problem)
        self._keys.show(self.keys())
        self._notice.show(self.resting_notice())

    def action_act(self, action_id: str) -> None:
        if self.page.has_focus and self.is_active:
            self.leave_for(action_id)

    def leave_for(self, action_id: str) -> None:
        """Closes, and has the hunt screen do this action."""
        self.dismiss()
        self.app.call_next(self.app.run_action, f"screen.act({action_id!r})")

    async def on_clickable_chosen(self, event: Clickable.Chosen) -> None:
        await self.run_action(event.action)

    def action_close(self) -> None:
        self._background.cancel()
        self.dismiss()

    def action_sort(self) -> None:
        self.page.sort_by_next_column()

    def action_reverse(self) -> None:
        self.page.reverse()

    def action_copy(self) -> None:
        if report := self.page.report:
            self._copy(as_markdown(report), "The report")

    def action_copy_summary(self) -> None:
        if (report := self.page.report) and report.summary:
            self._copy(report.summary, "The summary")

    def _copy(self, text: str, what: str) -> None:
        self.app.copy_to_clipboard(text)
        self._notice.show(Notice(f"{what} is copied, if your terminal allows it. ctrl+s saves."))

    async def action_save(self) -> None:
        if not (report := self.page.report):
            return

        def save(path: Path, overwrite: bool) -> None:
            if not (render := _FORMS.get(path.suffix.lower())):
                raise InputError(f"End the name with one of {' '.join(_FORMS)}")
            save_file(path, f"{render(report)}\n".encode(), overwrite=overwrite)
            self._notice.show(Notice(f"Saved as {path}"))

        name = f"huntui-{self.NAME.lower()}.md"
        explanation = f"The ending picks the form: {' '.join(_FORMS)}."
        await self.app.push_screen(save_form("Save the report", name, explanation, save))
