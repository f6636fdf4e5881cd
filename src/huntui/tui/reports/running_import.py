"""An import while it writes. It outlives its screen, so that the user can go back and count."""

from typing import TYPE_CHECKING, Protocol

from textual.app import App

from huntui.live.news import Notice
from huntui.live.session import Session
from huntui.reports.report import Progress
from huntui.tui.background import Background, Lane
from huntui.wording import plain

if TYPE_CHECKING:
    from huntui.exchange.importing import ImportPreview

_IMPORTS = Lane()  # No report must wait for one.


class Watcher(Protocol):
    def show_saving(self, fraction: float) -> None: ...
    def show_done(self, done: "ImportPreview") -> None: ...
    def fail(self, problem: str) -> None: ...


class RunningImport:
    """With no watcher, it tells the hunt screen how it is going."""

    def __init__(
        self, app: App[object], session: Session, preview: "ImportPreview", watcher: Watcher
    ) -> None:
        self._app, self._session, self._preview = app, session, preview
        self.watcher: Watcher | None = watcher
        self._said = Notice()
        self._background = Background(app.screen_stack[0], _IMPORTS)
        self._background.run(self._write, self._end, self._fail, self._progress)

    def stop(self) -> None:
        self._background.cancel()

    def _write(self, progress: Progress) -> "ImportPreview":
        from huntui.exchange.importing import imported

        with self._session.runner.side_tracker() as tracker:
            return imported(self._preview, tracker, progress)

    def _progress(self, fraction: float) -> None:
        if self.watcher:
            self.watcher.show_saving(fraction)
        else:
            self._say(f"Importing {self._preview.path.name}: {fraction:.0%}")

    def _say(self, words: str) -> None:
        """Never over what a key has just said."""
        if self._session.notice in (self._said, Notice()):
            self._session.notice = self._said = Notice(words)

    def _end(self, done: "ImportPreview") -> None:
        if len(hunt_ids := done.came_in) == 1:
            # Behind the tab in front, as a hotkey may be counting on that one.
            self._session.arrange(lambda tabs: tabs.opening(hunt_ids[0]))
        if self.watcher:
            self.watcher.show_done(done)
        else:
            self._say("")
            words = f"{done.path.name} is imported. {done.outcome(is_done=True)}"
            self._app.notify(plain(words), timeout=10, markup=False)

    def _fail(self, problem: str) -> None:
        if self.watcher:
            self.watcher.fail(problem)
        else:
            self._say("")
            words = f"The import of {self._preview.path.name} stopped. {problem}"
            self._app.notify(plain(words), severity="error", timeout=60, markup=False)
