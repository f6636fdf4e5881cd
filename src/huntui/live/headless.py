"""Runs sources with no app, for `listen`, `add -` and `import --follow`."""

import signal
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from huntui.errors import BusyError, HuntuiError
from huntui.live.hub import Hub
from huntui.live.news import News, Notice, Pressed, Warned
from huntui.live.source import SourceRow
from huntui.store.sources.pause import is_paused
from huntui.tracker import PATIENCE, Tracker

Told = News | Pressed | HuntuiError  # An error is why a press was not saved.

_POLL_SECONDS = 0.25
_PAUSED = 'The sources are PAUSED, and count nothing. Resume with the hotkey, or "Z" in the app.'


class Headless(Hub):
    """The hub of a command."""

    def __init__(self, tracker: Tracker, rows: Sequence[SourceRow]) -> None:
        super().__init__(tracker, rows, has_window=False)
        self._told = deque[Told]()
        self._woken = SimpleQueue[None]()  # Unlike an event, it is safe in a signal's handler.
        self._busy_since: float | None = None
        self._is_paused = False
        self.stopped_by = 0  # The signal, if one has come.
        self.runner.wake = lambda: self._woken.put(None)
        self.presses.listeners.append(self._told.append)

    def run(
        self,
        show: Callable[[Told], None],
        greeting: str = "",
        each_turn: Callable[[], None] = lambda: None,
    ) -> None:
        """Runs until a signal or the end of all input, and then saves. `show` may raise."""
        with self._catching_signals():
            try:
                self._told += [Notice(greeting)] if greeting else []
                while self._turn(show):
                    each_turn()
                    self._rest()
            finally:
                self._told += self.end()
        self._show(show)

    def _turn(self, show: Callable[[Told], None]) -> bool:
        """Takes one turn at the sources' presses and news, and tells whether to go on."""
        self.store.refresh_settings()
        self.runner.tend()
        self._told += self.hear()
        self.catch_up(_POLL_SECONDS)
        self._tell_of_a_pause()
        self._show(show)
        return not self.stopped_by and (bool(self._waiting) or not self.runner.is_spent)

    def _tell_of_a_pause(self) -> None:
        """Tells of each change, whichever program made it, and of a pause from before the start."""
        if self.obeys_pause and is_paused(self.store.paths) != self._is_paused:
            self._is_paused = not self._is_paused
            self._told.append(Notice(_PAUSED if self._is_paused else "The sources count again."))

    def _rest(self) -> None:
        with suppress(Empty):
            self._woken.get(timeout=0 if self._waiting else _POLL_SECONDS)
            while True:
                self._woken.get_nowait()

    def _show(self, show: Callable[[Told], None]) -> None:
        self._told += map(Warned, self.store.take_warnings())
        while self._told:
            show(self._told.popleft())

    def _note(self, result: str | HuntuiError) -> None:
        now = time.monotonic()
        if not isinstance(result, BusyError):
            self._busy_since = None
            self._told += [result] if isinstance(result, HuntuiError) else []
        elif self._busy_since is None:
            self._busy_since = now
        elif now - self._busy_since >= PATIENCE:
            self._busy_since = now
            self._told.append(Warned(f"{result} Trying again."))

    @contextmanager
    def _catching_signals(self) -> Iterator[None]:
        """Catches the signals that would end the program.

        The first only asks to stop, so that no change is cut short. A second acts as usual.
        """

        def stop(number: int, _: object) -> None:
            self.stopped_by = number
            signal.signal(number, before[number])
            self._woken.put(None)

        before = {}
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            is_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
            if number and not is_nohup:
                with suppress(ValueError):  # Only the main thread has signals.
                    before[number] = signal.signal(number, stop)
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
