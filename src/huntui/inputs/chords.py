"""Which hotkey a press means, given the keys that are down."""

import re
from collections.abc import Collection, Hashable, Iterable
from typing import Generic, NamedTuple, TypeVar

from huntui.errors import InputError, unknown
from huntui.inputs.keypad import KEYPAD_NAMES, MAIN, SIGNS

T = TypeVar("T")
Chord = frozenset[str]  # The names of keys that are down together.
_MODIFIER = re.compile(r"(ctrl|alt|shift|cmd)(_l|_r|_gr)?")


class Key(NamedTuple):
    """A key as the listener heard it."""

    code: Hashable  # The same going down and coming up, whatever else is held.
    names: tuple[str, ...]  # All that it answers to, the most specific first.


def parse_chord(text: str, special_keys: Collection[str]) -> Chord:
    """From "ctrl+alt+f9" or "<ctrl>++". A key is a character, a name or a system's code."""
    spelt = text.lower().replace(" ", "")
    parts = [*spelt[:-1].split("+")[:-1], "+"] if spelt.endswith("+") else spelt.split("+")
    names = [_key_name(part, special_keys) for part in parts]
    if len(set(names)) < len(names):
        raise InputError(f'"{text}" names a key twice.')
    return frozenset(names)


def _key_name(part: str, special_keys: Collection[str]) -> str:
    name = part if len(part) == 1 else part.strip("<>")
    plain = name.removeprefix(MAIN)
    if plain != name and plain in SIGNS:
        return MAIN + SIGNS[plain]
    if len(plain) == 1 or plain in special_keys or name.isdecimal() or name in KEYPAD_NAMES:
        return name
    raise unknown("key", name, [*special_keys, *KEYPAD_NAMES, *(MAIN + sign for sign in SIGNS)])


class Chords(Generic[T]):
    """Follows the keys that the chords name, and keeps no others."""

    def __init__(self, bindings: Iterable[tuple[Chord, T]]) -> None:
        self._bound: dict[Chord, list[T]] = {}
        for chord, meaning in bindings:
            self._bound.setdefault(chord, []).append(meaning)
        self._wanted = {name for chord in self._bound for name in chord}
        self._down: dict[Hashable, tuple[str, ...]] = {}

    def press(self, key: Key) -> list[T]:
        """What is bound to the most specific chord that this key completes. A repeat gives none.

        Keys outside a chord do not spoil it, as a game may be holding them.
        """
        if key.code in self._down or self._wanted.isdisjoint(key.names):
            return []
        self._down[key.code] = key.names
        held = {name for names in self._down.values() for name in names}
        complete = [
            chord
            for name in key.names
            for chord in self._bound
            if chord <= held and name in _triggers(chord)
        ]
        # Of equal lengths max takes the first: the more specific name, then the earlier binding.
        return self._bound[max(complete, key=len)] if complete else []

    def release(self, key: Key) -> None:
        self._down.pop(key.code, None)


def _triggers(chord: Chord) -> Chord:
    """The keys that may come last. A game's shift must not turn a held f9 into shift+f9."""
    return frozenset(name for name in chord if not _MODIFIER.fullmatch(name)) or chord
