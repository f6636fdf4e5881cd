from pathlib import Path

import pytest
from textual import events
from textual._time import get_time

from huntui.errors import InputError
from huntui.inputs import keypad
from huntui.inputs.chords import Chords, Key, parse_chord
from huntui.inputs.hotkeys import key_time, refusal

SPECIAL_KEYS = ["ctrl", "alt", "shift", "f9", "enter", "space"]
TWINS = {"keypad_1": "1", "keypad_plus": "+", "keypad_enter": "enter"}
MANUAL = (Path(__file__).parents[2] / "docs" / "sources.md").read_text("utf-8")


def fired(hotkeys, strokes):
    """Each stroke is a key going down, or after "^" coming up."""
    chords = Chords((parse_chord(hotkey, SPECIAL_KEYS), hotkey) for hotkey in hotkeys.split())
    heard = []
    for stroke in strokes.split():
        name = stroke.removeprefix("^")
        names = keypad.placed_names(name if name in TWINS else None, [TWINS.get(name, name)])
        if stroke == name:
            heard += chords.press(Key(name, names))
        else:
            chords.release(Key(name, names))
    return " ".join(heard)


@pytest.mark.parametrize(
    ("hotkeys", "strokes", "expected"),
    [
        ("ctrl+f9 ctrl+shift+f9", "ctrl shift f9", "ctrl+shift+f9"),
        ("ctrl+shift+f9 ctrl+f9", "shift ctrl f9 ^f9 ^shift f9", "ctrl+shift+f9 ctrl+f9"),
        ("ctrl+f9 ctrl+shift+f9", "shift f9", ""),
        ("f9 ctrl+f9", "shift w f9", "f9"),
        ("f9 shift+f9", "f9 shift", "f9"),
        ("ctrl+f9 shift+f9", "shift ctrl f9", "ctrl+f9"),
        ("f9 <F9>", "f9", "f9 <F9>"),
        ("f9", "f9 f9 f9 ^f9 f9", "f9 f9"),
        ("f9 ctrl+m", "ctrl m f9", "ctrl+m f9"),
        ("ctrl+alt", "alt ctrl", "ctrl+alt"),
        ("a+b", "b a", "a+b"),
        ("keypad_1", "1 keypad_1", "keypad_1"),
        ("main_plus", "keypad_plus +", "main_plus"),
        ("enter", "enter keypad_enter", "enter enter"),
        ("1 keypad_1", "keypad_1 1", "keypad_1 1"),
        ("1 main_1", "keypad_1 1", "1 main_1"),
        ("keypad_plus ctrl++", "ctrl keypad_plus", "ctrl++"),
    ],
)
def test_the_most_specific_chord_alone_fires(hotkeys, strokes, expected):
    assert fired(hotkeys, strokes) == expected


@pytest.mark.parametrize(
    ("text", "names"),
    [("<Ctrl> + <space>", {"ctrl", "space"}), ("alt+<", {"alt", "<"}), ("<107>", {"107"})],
)
def test_spellings(text, names):
    assert parse_chord(text, SPECIAL_KEYS) == names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("keypad1", 'Did you mean "keypad_1"'),
        ("main_pls", 'Did you mean "main_plus"'),
        ("main_keypad_1", "There is no key"),
        ("ctrl+ctrl+m", "names a key twice"),
        ("ctrl++m", "There is no key"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_chord(text, SPECIAL_KEYS)


def test_every_system_has_every_keypad_key():
    windows = {keypad.windows_keypad(code, flag) for code in range(256) for flag in (False, True)}
    assert windows - {None} == set(keypad.KEYPAD_NAMES)
    assert set(keypad.X11_KEYPAD.values()) == set(keypad.KEYPAD_NAMES)
    assert sorted(keypad.MACOS_KEYPAD.values()) == sorted(keypad.KEYPAD_NAMES)


@pytest.mark.parametrize(
    ("code", "name"),
    [(0x53, "keypad_1"), (0x5B, "keypad_8"), (0x45, "keypad_plus"), (0x12, None), (0x24, None)],
)
def test_macos_codes(code, name):
    assert keypad.MACOS_KEYPAD.get(code) == name


def test_the_manual_has_the_keypad_names():
    words = [*keypad.SIGNS, "enter"]
    assert [word for word in words if f"`keypad_{word}`" not in MANUAL] == []
    assert [word for word in words if f"`main_{word}`" not in MANUAL] == []


def test_the_macos_permission_is_named():
    assert "Accessibility" in refusal("darwin")
    assert "Accessibility" in MANUAL


def test_hotkeys_are_timed_by_the_clock_of_the_terminals_keys():
    assert key_time is get_time
    assert key_time() <= events.Key("space", " ").time <= key_time()
