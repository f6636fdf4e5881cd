"""Tells a held key from presses. Terminals report both alike, so it goes by timing."""

from itertools import pairwise
from typing import Generic, TypeVar

T = TypeVar("T")
_GAPS = 7  # Single gaps are too jittery to judge by.
_REPEAT_GAP = (0.015, 0.050)  # Quicker is a bunch over a slow link; slower is a finger.
_FIRST_REPEAT_AFTER = (0.15, 2.0)
_REST = 0.2


class HeldKey(Generic[T]):
    """Each press counts at once. Those that prove to be repeats are taken back."""

    def __init__(self) -> None:
        self._last = float("-inf")
        self._repeats: list[float] | None = None  # The times of presses that may be repeats.
        self.done: list[T] = []  # The caller's way to take each of them back.
        self.is_held = False

    def press(self, time: float) -> bool:
        """Whether this press shows the key to be held. While `is_held`, presses do not count."""
        gap, self._last = time - self._last, time
        if self.is_held and gap < _REST:
            return False
        self.is_held = False
        if gap >= _FIRST_REPEAT_AFTER[0]:
            # Repeats follow a real press after a delay. Without that, count them all.
            self._repeats, self.done = [] if gap <= _FIRST_REPEAT_AFTER[1] else None, []
        if self._repeats is None:
            return False
        self._repeats.append(time)
        if len(self._repeats) > _GAPS:
            median = sorted(b - a for a, b in pairwise(self._repeats))[_GAPS // 2]
            self.is_held, self._repeats = _REPEAT_GAP[0] <= median <= _REPEAT_GAP[1], None
        return self.is_held
