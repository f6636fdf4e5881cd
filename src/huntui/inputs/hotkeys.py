"""Keys that act while another window has the focus. Needs the `hotkeys` extra."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from huntui.errors import InputError, unknown
from huntui.store.settings import Hotkey, HotkeyActions

if TYPE_CHECKING:
    from pynput.keyboard import Listener

RECIPE = (
    'A desktop shortcut that runs "huntui add" works everywhere: see docs/counting-from-outside.md.'
)
Heard = Callable[[str, Hotkey, float], None]  # The action, the key, and when.


def configured(actions: HotkeyActions) -> Iterator[tuple[str, Hotkey]]:
    for action in actions.__struct_fields__:
        keys = getattr(actions, action)
        for key in keys if isinstance(keys, tuple) else [keys]:
            if key:
                yield action, Hotkey(key) if isinstance(key, str) else key


class Hotkeys:
    """Hears only whether the chosen keys are down. No other key is kept or passed on."""

    def __init__(self, lock: Path, heard: Heard) -> None:
        # Of two open apps only one may listen, or each press would count twice.
        self._lock, self._heard = FileLock(lock, thread_local=False), heard
        self._listener: Listener | None = None

    def listen(self, actions: HotkeyActions) -> list[str]:
        """Gives what the user should know. Slow, as it loads pynput."""
        self.stop()
        try:
            from pynput import keyboard
        except ImportError as error:
            return [f"Global hotkeys are off: {_why_not(error)}. {RECIPE}"]
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            return ["Global hotkeys are heard by the huntui that was opened first."]
        except OSError as error:
            return [f"Global hotkeys are off: {error}. {RECIPE}"]
        problems, hotkeys = [], []
        for action, hotkey in configured(actions):
            try:
                keys = keyboard.HotKey.parse(_pynput_spelling(hotkey.key, keyboard.Key.__members__))
            except ValueError as error:
                problems.append(f"settings.toml: hotkeys.{action}: {error}")
            else:
                hotkeys.append(keyboard.HotKey(keys, self._on(action, hotkey)))

        def pass_to(method: str) -> Callable[[Any], None]:
            def handle(key: Any) -> None:
                for each in hotkeys if key else ():
                    getattr(each, method)(listener.canonical(key))

            return handle

        listener = self._listener = keyboard.Listener(pass_to("press"), pass_to("release"))
        listener.start()
        listener.join(0.3)  # One that is refused ends at once, or learns that it is not trusted.
        if not listener.is_alive() or (sys.platform == "darwin" and not listener.IS_TRUSTED):
            problems.append(
                f"Global hotkeys are off: there is no permission to hear keys. {RECIPE}"
            )
        elif os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
            problems.append(f"Under Wayland, global hotkeys hear only Xwayland windows. {RECIPE}")
        return problems

    def _on(self, action: str, hotkey: Hotkey) -> Callable[[], None]:
        return lambda: self._heard(action, hotkey, time.monotonic())

    def stop(self) -> None:
        listener, self._listener = self._listener, None
        if listener and listener.is_alive():
            listener.stop()
        self._lock.release(force=True)


def _why_not(error: ImportError) -> str:
    if error.name == "pynput":
        return f"they need the hotkeys extra: {sys.executable} -m pip install pynput"
    if os.environ.get("WAYLAND_DISPLAY"):
        return "Wayland does not let programs hear other windows' keys"
    return "there is no display to listen to"


def _pynput_spelling(hotkey: str, names: Any) -> str:
    """From "ctrl+alt+f9" to "<ctrl>+<alt>+<f9>"."""
    text = hotkey.lower().replace(" ", "")
    parts = [*text[:-1].split("+")[:-1], "+"] if text.endswith("+") else text.split("+")
    parts = [part if len(part) == 1 else part.strip("<>") for part in parts]
    for part in parts:
        if len(part) != 1 and part not in names and not part.isdecimal():
            raise unknown("key", part, names)
    if len(set(parts)) < len(parts):
        raise InputError(f'"{hotkey}" names a key twice.')
    return "+".join(part if len(part) == 1 else f"<{part}>" for part in parts)
