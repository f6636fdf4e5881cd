"""Hears the keyboard through pynput, and names each key. Importing it fails where pynput does."""

import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from pynput import keyboard

from huntui.inputs import keypad
from huntui.inputs.chords import Key

SPECIAL_KEYS = keyboard.Key.__members__
PynputKey = keyboard.Key | keyboard.KeyCode


class _Listener(keyboard.Listener):
    """What the systems share. Each one's `Listener` adds how it knows the keypad."""

    def __init__(
        self, press: Callable[[Key], None], release: Callable[[Key], None], **options: Any
    ) -> None:
        def pass_to(handle: Callable[[Key], None]) -> Callable[[PynputKey | None], None]:
            return lambda key: handle(self.describe(key)) if key else None

        super().__init__(pass_to(press), pass_to(release), **options)

    def describe(self, key: PynputKey) -> Key:
        raise NotImplementedError

    def names_of(self, key: PynputKey) -> list[str]:
        """Such as ["ctrl_r", "ctrl"] or ["!", "1"], and last the system's code for the key."""
        names = []
        for form in (key, self.canonical(key)):
            if isinstance(form, keyboard.Key):
                names += [name for name, special in SPECIAL_KEYS.items() if special is form]
            elif form.char:
                names.append(form.char.lower())
        code = _code(key)
        return names if code is None else [*names, f"{code:02}"]  # "5" would be the digit.


def _code(key: PynputKey) -> int | None:
    code: int | None = key.value.vk if isinstance(key, keyboard.Key) else key.vk
    return code


if sys.platform == "win32":
    _EXTENDED = 1

    class Listener(_Listener):
        def __init__(self, press: Callable[[Key], None], release: Callable[[Key], None]) -> None:
            super().__init__(press, release, win32_event_filter=self._note_keypad)
            self._keypad: dict[int | None, str] = {}

        def _note_keypad(self, _message: int, event: Any) -> None:
            """Only this filter sees the flags. pynput calls it just before it reports the key."""
            if name := keypad.windows_keypad(event.vkCode, bool(event.flags & _EXTENDED)):
                self._keypad[event.vkCode] = name
            else:
                self._keypad.pop(event.vkCode, None)

        def describe(self, key: PynputKey) -> Key:
            name = self._keypad.get(_code(key))
            return Key(name or _code(key), keypad.placed_names(name, self.names_of(key)))

elif sys.platform == "darwin":

    class Listener(_Listener):
        IS_TRUSTED: bool  # pynput sets it once the listener has started.

        def describe(self, key: PynputKey) -> Key:
            if isinstance(key, keyboard.Key):  # Media keys reuse the codes of others.
                return Key(key, keypad.placed_names(None, self.names_of(key)))
            name = keypad.MACOS_KEYPAD.get(key.vk or 0)
            return Key(key.vk, keypad.placed_names(name, self.names_of(key)))

else:
    _SHIFT_MASK = 1

    class Listener(_Listener):
        _latest: Key

        def _event_to_key(self, display: Any, event: Any) -> PynputKey:
            """pynput turns a keypad key into its main one here, with no public hook before it."""
            translate = super()._event_to_key  # type: ignore[misc]
            typed: PynputKey = translate(display, event)
            unshifted = SimpleNamespace(detail=event.detail, state=event.state & ~_SHIFT_MASK)
            names = self.names_of(typed) + self.names_of(translate(display, unshifted))
            name = keypad.X11_KEYPAD.get(display.keycode_to_keysym(event.detail, 0))
            self._latest = Key(event.detail, keypad.placed_names(name, names))
            return typed

        def describe(self, key: PynputKey) -> Key:
            return self._latest
