"""Which keys each action has. Textual matches them; it takes any misspelling in silence."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy

from msgspec import Struct
from msgspec.structs import replace
from textual.binding import Binding
from textual.keys import REPLACED_KEYS, Keys, format_key, key_to_character

from huntui.errors import InputError, unknown

_KEYPAD = ("add", "subtract", "multiply", "divide", "decimal")  # Under the kitty protocol.
_NAMED_KEYS = {key.value for key in Keys} | {"space", "backspace", *_KEYPAD}
_MODIFIERS = ("ctrl", "alt", "shift", "super")
_NO_KEY = "unbound"  # To Textual, an empty list of keys means the default ones.


class KeyedAction(Struct, frozen=True):
    """What keys, help and palette know of an action."""

    id: str  # Its name under [keys] in settings.toml.
    keys: str
    title: str

    def binding(self, *, priority: bool = False) -> Binding:
        """It calls the `action_act` of the screen in front."""
        keys = _for_textual(map(_key_named, self.keys.split()))
        return Binding(keys, f"screen.act({self.id!r})", self.title, priority=priority, id=self.id)


class SearchWords(Struct, frozen=True):
    """Words that find an action in the palette."""

    action: str
    words: str
    field: str = ""  # The label of the field or row that they mean, in what the action opens.


class Keymap:
    """The default keys, with a user's own in their place. `problems` says what was passed over."""

    def __init__(
        self,
        groups: Mapping[str, Sequence[KeyedAction]],
        own: Mapping[str, str | Sequence[str]],
    ) -> None:
        self.groups = groups
        self.problems: list[str] = []
        self._usual = {
            action.id: [_key_named(key) for key in action.keys.split()]
            for group in groups.values()
            for action in group
        }
        chosen = self._checked(own)
        self.bound = chosen.keys()  # The actions that the settings name.
        taken = {key for keys in chosen.values() for key in keys}
        self._keys = {
            action: chosen.get(action, [key for key in usual if key not in taken])
            for action, usual in self._usual.items()
        }
        self.problems += [
            f"settings.toml: keys: {action} has lost its key. Give it another."
            for action, keys in self._keys.items()
            if not keys and action not in chosen
        ]

    def _checked(self, own: Mapping[str, str | Sequence[str]]) -> dict[str, list[str]]:
        chosen: dict[str, list[str]] = {}
        for action, typed in own.items():
            try:
                if action not in self._usual:
                    raise unknown("action", action, self._usual)
                keys = [_key_named(each) for each in _listed(typed)]
                for other, taken in chosen.items():
                    if shared := set(keys) & set(taken):
                        raise InputError(f'"{_shown(min(shared))}" is already the key for {other}.')
                chosen[action] = keys
            except InputError as error:
                self.problems.append(f"settings.toml: keys.{action}: {error}")
        return chosen

    @property
    def changes(self) -> dict[str, str]:
        """What `App.set_keymap` takes."""
        return {
            action: _for_textual(keys) or _NO_KEY
            for action, keys in self._keys.items()
            if keys != self._usual[action]
        }

    def listing(self, left_out: Collection[str], titles: Mapping[str, str]) -> "Keymap":
        """The same keys, for a list that leaves some actions out and gives some another title."""
        fewer = copy(self)
        fewer.groups = {
            name: [
                replace(a, title=titles.get(a.id, a.title)) for a in group if a.id not in left_out
            ]
            for name, group in self.groups.items()
        }
        return fewer

    def keys_for(self, action: str) -> list[str]:
        """As a user reads them."""
        keys = self._keys[action]
        return [_shown(key) for key in [each for each in keys if each not in _KEYPAD] or keys]

    def key_for(self, action: str) -> str:
        return next(iter(self.keys_for(action)), "(no key)")


def _listed(keys: str | Sequence[str]) -> Sequence[str]:
    if isinstance(keys, str):
        return [keys] if len(keys) == 1 else keys.replace(",", " ").split()
    return keys


def _key_named(typed: str) -> str:
    """Textual's name for a key as a user writes it: `+` is `plus`, and `shift+u` is `U`."""
    if len(typed) == 1:
        return _name_of_character(typed)
    *modifiers, name = typed.lower().split("+")
    if not name and typed.endswith("++"):
        modifiers, name = modifiers[:-1], "+"
    for modifier in set(modifiers) - set(_MODIFIERS):
        raise unknown("modifier key", modifier, _MODIFIERS)
    if name not in _NAMED_KEYS:
        if not (character := key_to_character(REPLACED_KEYS.get(name, name)) or _single(name)):
            raise unknown("key", name or typed, _NAMED_KEYS | REPLACED_KEYS.keys())
        name = _name_of_character(character)
    if modifiers == ["shift"] and len(name) == 1:
        return name.upper()
    return "+".join([*sorted(modifiers), name])


def _single(name: str) -> str | None:
    return name if len(name) == 1 else None


def _name_of_character(character: str) -> str:
    if character in " ,":  # These two part the keys of a binding.
        return "space" if character == " " else "comma"
    [binding] = Binding.make_bindings([(character, "")])
    return binding.key


def _for_textual(keys: Iterable[str]) -> str:
    """With the other names under which terminals send the same keys."""
    names = []
    for key in keys:
        names.append(key)
        if len(key) == 1 and key.isupper():
            names.append(f"shift+{key.lower()}")
        elif key == "ctrl+space":
            names.append("ctrl+@")
    return ",".join(names)


def _shown(key: str) -> str:
    *modifiers, name = key.split("+")
    return "+".join([*modifiers, name if name in _NAMED_KEYS else format_key(name)])
