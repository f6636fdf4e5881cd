"""Every action of the hunt screen. Keys, footer, help and palette all come from this table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.keys import Keys, key_to_character

from huntui.errors import InputError, unknown


class Action(NamedTuple):
    id: str  # Its name under [keys] in settings.toml, and its method in `Commands`.
    keys: str
    title: str
    footer: str = ""


GROUPS = {
    "Count": (
        Action("add", "space + add", "Add a step", "+{step}"),
        Action("take_off", "- backspace subtract", "Take a step off", "Less"),
        Action("add_one", ".", "Add exactly one"),
        Action("amount", "a", "Add or set count"),
        Action("reroll", "R", "Re-roll patches", "Re-roll"),
        Action("undo", "u", "Undo", "Undo"),
        Action("redo", "U", "Redo"),
    ),
    "Mark": (
        Action("found", "f", "Found it", "Found"),
        Action("failed", "x", "Failed: it fled"),
        Action("phase", "p", "Phase; lost 50/50", "Phase"),
        Action("spark", "S", "Took the spark"),
        Action("note", "P", "Note on last hit"),
        Action("break_chain", "b", "Chain broke", "Break"),
        Action("renew", "T", "Renew the timer", "Renew"),
    ),
    "Hunts": (
        Action("new", "n", "New hunt", "New"),
        Action("edit", "e", "Edit hunt"),
        Action("previous_tab", "[", "Previous tab"),
        Action("next_tab", "]", "Next tab"),
        *(Action(f"tab_{number}", str(number), f"Tab {number}") for number in range(1, 10)),
        Action("close_tab", "w", "Close tab"),
        Action("all_hunts", "o", "All hunts; trash"),
        Action("delete", "D", "Delete hunt"),
        Action("import_file", "I", "Import a file"),
        Action("export_file", "E", "Export all hunts"),
    ),
    "Reports": (
        Action("luck", "r", "Luck report", "Reports"),
        Action("lifetime", "l", "Lifetime report"),
        Action("time", "t", "Time report"),
        Action("plan", "g", "Plan a budget"),
        Action("simulate", "s", "Simulate"),
        Action("audit", "v", "Audit the rate"),
        Action("calculator", "c", "Calculator"),
    ),
    "View": (
        Action("odds", "m", "Odds pane", "Odds"),
        Action("histogram", "h", "Next histogram"),
        Action("compact", "z", "Compact view"),
        Action("settings", ",", "Settings"),
        Action("palette", "ctrl+p", "Command palette"),
        Action("help", "?", "Help", "Help"),
        Action("quit", "q", "Quit"),
    ),
}
ACTIONS = {action.id: action for group in GROUPS.values() for action in group}

_KEYPAD = ("add", "subtract", "multiply", "divide", "decimal")  # Under the kitty protocol.
_NAMED_KEYS = {key.value for key in Keys} | {"space", "backspace", *_KEYPAD}
_MODIFIERS = ("ctrl", "alt", "shift", "super")


class Keymap:
    """The default keys, with a user's in their place. A key is its character, or its name."""

    def __init__(self, own: Mapping[str, str | Sequence[str]]) -> None:
        self.problems: list[str] = []
        chosen: dict[str, str] = {}
        replaced = set()
        for action, keys in own.items():
            try:
                if action not in ACTIONS:
                    raise unknown("action", action, ACTIONS)
                for key in [_key(each) for each in _listed(keys)]:
                    if chosen.setdefault(key, action) != action:
                        raise InputError(f'"{key}" is already the key for {chosen[key]}.')
                replaced.add(action)
            except InputError as error:
                self.problems.append(f"settings.toml: keys.{action}: {error}")
        kept = (action for action in ACTIONS.values() if action.id not in replaced)
        self._actions = {key: each.id for each in kept for key in each.keys.split()} | chosen
        for action in ACTIONS.keys() - replaced - set(self._actions.values()):
            self.problems.append(
                f"settings.toml: keys: {action} has lost its key. Give it another."
            )

    def action_for(self, key: str) -> str | None:
        return self._actions.get(spelt(key))

    def keys_for(self, action: str) -> list[str]:
        keys = [key for key, each in self._actions.items() if each == action]
        return [key for key in keys if key not in _KEYPAD] or keys

    def key_for(self, action: str) -> str:
        return next(iter(self.keys_for(action)), "(no key)")


def _listed(keys: str | Sequence[str]) -> Sequence[str]:
    if isinstance(keys, str):
        return [keys] if len(keys) == 1 else keys.replace(",", " ").split()
    return keys


def spelt(key: str) -> str:
    """One spelling for `?` and `question_mark`, and for `U` and `shift+u`."""
    if key.startswith("shift+") and len(key) == 7:
        return key[-1].upper()
    character = None if key in _NAMED_KEYS else key_to_character(key)
    return "space" if key == " " else character or key


def _key(typed: str) -> str:
    if len(typed) == 1:
        return spelt(typed)
    *modifiers, name = typed.lower().split("+")
    for modifier in set(modifiers) - set(_MODIFIERS):
        raise unknown("modifier key", modifier, _MODIFIERS)
    if name not in _NAMED_KEYS and len(spelt(name)) != 1:
        raise unknown("key", name, _NAMED_KEYS)
    return spelt("+".join([*sorted(modifiers), name]))
