"""Global hotkeys as a source. One program hears them at a time, or a press would count twice.

An app goes before `listen`, as only the app knows whether its terminal heard the same key, or
whether it was typed into a dialog.
"""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import cast

from huntui.errors import BusyError, HuntuiError, cause
from huntui.inputs.hotkeys import Hotkeys
from huntui.inputs.keystrokes import Keystroke
from huntui.live.news import Action
from huntui.live.source import Sink, Source
from huntui.store.files import Paths, locking
from huntui.store.settings import Hotkey, HotkeyActions

_LOOK_SECONDS = 0.2
_LOCK_PATIENCE = 0.05  # Another `listen` may hold the app's lock for a moment, to look at it.
_QUIET_LOOKS = 6  # Handing over takes a moment, and needs no word.


class HotkeySource(Source):
    """The source that gives a press for each global hotkey."""

    title = "The hotkey listener"
    status_when_down = "off"

    def __init__(self, actions: HotkeyActions, paths: Paths, *, has_window: bool) -> None:
        self._actions, self._has_window = actions, has_window
        self._lock = paths.hotkeys_lock
        self._app_lock = paths.hotkeys_lock.with_stem("hotkeys-app")

    def run(self, sink: Sink) -> None:
        def heard(action: str, hotkey: Hotkey, time: float) -> None:
            hunts = [hotkey.hunt] if hotkey.hunt else []
            sink.press(cast(Action, action), hunts, keystroke=Keystroke(hotkey.key, time, True))

        hotkeys = Hotkeys(heard)
        while sink.wait(0):
            with ExitStack() as locks:
                if self._wait_for_turn(sink, locks):
                    self._listen(sink, hotkeys)

    def _wait_for_turn(self, sink: Sink, locks: ExitStack) -> bool:
        """Whether the turn came before the source was told to stop."""
        looks = 0

        def until(has_come: Callable[[], bool]) -> bool:
            nonlocal looks
            while not has_come():
                looks += 1
                if looks == _QUIET_LOOKS:
                    sink.set_status("heard by another huntui")
                    sink.say("Global hotkeys are heard by another huntui, until that one quits.")
                if not sink.wait(_LOOK_SECONDS):
                    return False
            return True

        if self._has_window and not until(lambda: _take(self._app_lock, locks)):
            return False
        return until(lambda: not self._must_give_way() and _take(self._lock, locks))

    def _listen(self, sink: Sink, hotkeys: Hotkeys) -> None:
        try:
            for problem in hotkeys.listen(self._actions):
                sink.warn(problem)
            sink.set_status("listening")
            while sink.wait(_LOOK_SECONDS) and not self._must_give_way():
                if not hotkeys.is_listening:
                    raise HuntuiError(
                        "Global hotkeys are no longer heard, and will be tried again."
                    )
        finally:
            hotkeys.stop()

    def _must_give_way(self) -> bool:
        with ExitStack() as locks:
            return not self._has_window and not _take(self._app_lock, locks)


def _take(lock: Path, locks: ExitStack) -> bool:
    try:
        locks.enter_context(locking(lock, _LOCK_PATIENCE, if_busy=""))
    except BusyError:
        return False
    except OSError as error:
        raise HuntuiError(f"Global hotkeys are off: {cause(error)}: {lock}") from None
    return True
