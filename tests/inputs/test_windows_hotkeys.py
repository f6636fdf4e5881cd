"""The real listener of Windows, with keys sent through the system."""

import ctypes
import queue
import sys

import pytest
from textual import events

from huntui.inputs.hotkeys import Hotkeys
from huntui.store.settings import HotkeyActions

pytestmark = pytest.mark.skipif(
    sys.platform != "win32" or not hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="it needs Wine: on a real desktop it would type into the window in front",
)
EXTENDED, UP = 1, 2
# Each key's virtual code and flags.
CTRL, SHIFT, F9, F12 = (0xA2, 0), (0xA0, 0), (0x78, 0), (0x7B, 0)
ONE, KEYPAD_ONE, KEYPAD_PLUS = (0x31, 0), (0x61, 0), (0x6B, 0)
END, KEYPAD_END = (0x23, EXTENDED), (0x23, 0)
ENTER, KEYPAD_ENTER = (0x0D, 0), (0x0D, EXTENDED)


class Keyboard:
    def __init__(self):
        self.heard = queue.Queue()
        self.hotkeys = Hotkeys(lambda _, hotkey, time: self.heard.put((hotkey.key, time)))

    def listen(self, *hotkeys):
        assert self.hotkeys.listen(HotkeyActions(add=hotkeys, undo="f12")) == []

    def tap(self, *chord):
        for code, flags in [*chord, *((code, flags | UP) for code, flags in reversed(chord))]:
            ctypes.windll.user32.keybd_event(code, 0, flags, 0)

    def fired(self, *chord):
        self.tap(*chord)
        self.tap(F12)  # It marks the end.
        return list(iter(lambda: self.heard.get(timeout=30)[0], "f12"))


@pytest.fixture
def keyboard():
    keyboard = Keyboard()
    yield keyboard
    keyboard.hotkeys.stop()


def test_only_the_most_specific_chord_fires(keyboard):
    keyboard.listen("f9", "ctrl+f9", "ctrl+shift+f9")
    assert keyboard.fired(CTRL, SHIFT, F9) == ["ctrl+shift+f9"]
    assert keyboard.fired(CTRL, F9) == ["ctrl+f9"]
    assert keyboard.fired(SHIFT, F9) == ["f9"]


def test_the_keypad_is_heard_apart(keyboard):
    keyboard.listen("keypad_1", "keypad_plus", "keypad_enter")
    assert keyboard.fired(KEYPAD_ONE) == keyboard.fired(KEYPAD_END) == ["keypad_1"]
    assert keyboard.fired(KEYPAD_PLUS) == ["keypad_plus"]
    assert keyboard.fired(KEYPAD_ENTER) == ["keypad_enter"]
    assert keyboard.fired(ONE) == keyboard.fired(END) == keyboard.fired(ENTER) == []


def test_the_main_keys_are_heard_apart(keyboard):
    keyboard.listen("main_1", "main_end", "main_enter")
    assert keyboard.fired(KEYPAD_ONE, KEYPAD_END, KEYPAD_ENTER) == []
    assert keyboard.fired(ONE, END, ENTER) == ["main_1", "main_end", "main_enter"]


def test_plain_names_and_codes_hear_the_keypad(keyboard):
    keyboard.listen("+", "<97>", "enter")
    assert keyboard.fired(KEYPAD_PLUS, KEYPAD_ONE, KEYPAD_ENTER) == ["+", "<97>", "enter"]


def test_a_hotkey_is_timed_like_a_key_in_the_terminal(keyboard):
    keyboard.listen("f9")
    before = events.Key("f9", None).time
    keyboard.tap(F9)
    assert before <= keyboard.heard.get(timeout=30)[1] <= events.Key("f9", None).time
