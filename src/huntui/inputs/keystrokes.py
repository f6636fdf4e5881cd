"""A key as the terminal or the global listener heard it, and whether both heard the same one."""

import re
from typing import NamedTuple

_SAME_PRESS = 0.1
_SAME_KEY = {
    "add": "+",
    "plus": "+",
    "subtract": "-",
    "minus": "-",
    "@": "space",
    "esc": "escape",
}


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
        if abs(stroke.time - last.time) > _SAME_PRESS or _bare(last.key) != _bare(stroke.key):
            return False
        self._unpaired = None
        return True


def _bare(key: str) -> str:
    """Without modifiers, in one spelling."""
    name = re.sub(r"<?(ctrl|alt|shift|cmd|super)>?\+|[<> ](?=.)|(?<=.)>", "", key.lower())
    return _SAME_KEY.get(name, name).replace("_", "")
