"""What a controller's buttons mean: actions while counting, or a new chord while binding."""

from collections.abc import Collection, Iterable
from typing import Generic, TypeVar

from huntui.inputs.chords import Chord, Chords, Key
from huntui.inputs.pad.process import Button

T = TypeVar("T")

_SAME_PRESS = 0.05  # Steam Input and its like show one pad as two, a moment apart.


class PadChords(Generic[T]):
    """The chords of any number of pads. A chord's buttons are on one pad, in any order.

    A chord that is part of a longer one acts on its release, unless the longer has come by then.
    """

    def __init__(self, bindings: Iterable[tuple[Chord, T]]) -> None:
        self._meanings: dict[Chord, list[T]] = {}
        for chord, meaning in bindings:
            self._meanings.setdefault(chord, []).append(meaning)
        self._pads: dict[int, Chords[Chord]] = {}
        self._waiting: dict[int, list[Chord]] = {}
        self._completed: dict[Chord, Button] = {}  # The button that last completed each.

    def hear(self, button: Button) -> list[T]:
        if button.pad not in self._pads:
            self._pads[button.pad] = Chords((chord, chord) for chord in self._meanings)
        key, waiting = Key(button.name, (button.name,)), self._waiting.setdefault(button.pad, [])
        acting: list[Chord] = []
        if button.is_down:
            for chord in self._pads[button.pad].press(key):
                waiting[:] = [each for each in waiting if not each < chord]
                if not self._is_echo(chord, button):
                    is_part = any(chord < other for other in self._meanings)
                    (waiting if is_part else acting).append(chord)
        else:
            self._pads[button.pad].release(key)
            acting = [chord for chord in waiting if button.name in chord]
            waiting[:] = [chord for chord in waiting if chord not in acting]
        return [meaning for chord in acting for meaning in self._meanings[chord]]

    def keep_only(self, pads: Collection[int]) -> None:
        """Forgets the other pads, and any chord that they had begun."""
        for gone in self._pads.keys() - pads:
            del self._pads[gone], self._waiting[gone]

    def _is_echo(self, chord: Chord, button: Button) -> bool:
        last = self._completed.get(chord)
        if last and last.pad != button.pad and button.time - last.time < _SAME_PRESS:
            return True
        self._completed[chord] = button
        return False


class Capture:
    """The wait for a chord to bind: the buttons that are down on a pad when one is let go."""

    def __init__(self) -> None:
        self._down: dict[int, Chord] = {}
        self.is_ready = False  # Whether a pad is being heard.
        self.chord: Chord = frozenset()  # Empty until it has come.

    def hear(self, button: Button) -> None:
        down = self._down.get(button.pad, frozenset())
        if button.is_down:
            self._down[button.pad] = down | {button.name}
        elif button.name in down and not self.chord:
            self.chord = down
