"""A key as the terminal or the global listener heard it, and whether both heard the same one."""

import re
from typing import NamedTuple

from huntui.inputs.keypad import MAIN, SIGNS

_SAME_PRESS = 0.1
# The listener's and the terminal's names for one key.
_SAME_KEY = {
    **SIGNS,
    **{"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "decimal": "."},
    **{"asterisk": "*", "full_stop": ".", "@": "space", "esc": "escape"},
}
_WITHOUT_NUM_LOCK = dict(
    zip(
        "0123456789.",
        [
            "insert",
            "end",
            "down",
            "pagedown",
            "left",
            "clear",
            "right",
            "home",
            "up",
            "pageup",
            "delete",
        ],
        strict=True,
    )
)


class Keystroke(NamedTuple):
    key: str
    time: float
    is_hotkey: bool = False


class Echoes:
    """While the terminal has the focus, it hears a hotkey too."""

    def __init__(self) -> None:
        self._unpaired: Keystroke | None = None

    def is_echo(self, stroke: Keystroke) -> bool:
        """Whether this is the second hearing of one press."""
        last, self._unpaired = self._unpaired, stroke
        if not last or last.is_hotkey == stroke.is_hotkey:
            return False
        if abs(stroke.time - last.time) > _SAME_PRESS or _names(last.key).isdisjoint(
            _names(stroke.key)
        ):
            return False
        self._unpaired = None
        return True


def types_text(hotkey: str) -> bool:
    """Whether a dialog's field takes this hotkey for a character."""
    name = _without_place(hotkey.lower())
    return len(name) == 1 or name in SIGNS or name.strip("<>") == "space"


def _without_place(name: str) -> str:
    return name.removeprefix(MAIN).removeprefix("keypad_")


def _names(key: str) -> set[str]:
    """What the key may be called, without its modifiers."""
    placed = re.sub(r"<?(ctrl|alt|shift|cmd|super)>?\+|[<> ](?=.)|(?<=.)>", "", key.lower())
    name = _without_place(placed)
    name = _SAME_KEY.get(name, name).replace("_", "") or "_"
    if placed.startswith("keypad_"):
        return {name, _WITHOUT_NUM_LOCK.get(name, name)}
    return {name}
