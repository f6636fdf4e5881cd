"""The names of a controller's buttons, as settings.toml spells them."""

import re

from huntui.errors import InputError, unknown
from huntui.inputs.chords import Chord

# SDL's names for a pad that it knows, in the order of its numbers.
BUTTONS = (
    *("a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick"),
    *("leftshoulder", "rightshoulder", "dpup", "dpdown", "dpleft", "dpright"),
    *("misc1", "paddle1", "paddle2", "paddle3", "paddle4", "touchpad"),
)
TRIGGERS = {4: "lefttrigger", 5: "righttrigger"}
_NAMED = (*BUTTONS, *TRIGGERS.values())
# On any other pad they have only numbers.
_NUMBERED = re.compile(r"button\d+|hat\d+(up|down|left|right)|axis\d+(high|low)")


def parse_buttons(text: str) -> Chord:
    """The chord that a text such as "a+b+back+start" names."""
    names = text.lower().replace(" ", "").split("+")
    for name in names:
        if name not in _NAMED and not _NUMBERED.fullmatch(name):
            raise unknown("button", name, _NAMED)
    if len(set(names)) < len(names):
        raise InputError(f'"{text}" names a button twice.')
    return frozenset(names)


def spelt(chord: Chord) -> str:
    return "+".join(sorted(chord))
