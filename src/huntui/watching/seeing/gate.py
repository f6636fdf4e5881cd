"""The rule that makes one count of each encounter, with no cooldown."""

from enum import IntEnum

import numpy as np

from huntui.watching.seeing.frames import GLANCE, WHOLE, Picture, Place
from huntui.watching.seeing.marker import Marker

_CELL = 3
_MOVING_SECONDS = 0.3
_LONGEST_STEP = 0.1  # A cut after a long wait is one change, not a long movement.


class Presence(IntEnum):
    GONE = 0
    UNSURE = 1
    SHOWING = 2

    @classmethod
    def of(cls, marker: Marker, match: float) -> "Presence":
        return cls((match >= marker.gone_at) + (match >= marker.shows_at))


class Gate:
    """Counts when a marker shows in two frames, and then not until the game has moved on.

    It has moved on once the marker is gone and the picture has kept changing. So a pause, a menu
    or "no signal" ends no encounter, however long it lasts, and fast-forward loses none.
    """

    def __init__(self) -> None:
        self.is_armed = True
        self._before = Presence.GONE
        self._seconds = self._moved_for = 0.0
        self._cells: np.ndarray | None = None  # The picture when it last moved.

    def step(
        self, seconds: float, presence: Presence, glance: Picture, scene: Place | None
    ) -> bool:
        """Whether this frame counts. `scene` is where a learnt marker lies."""
        elapsed, self._seconds = min(max(seconds - self._seconds, 0), _LONGEST_STEP), seconds
        shows_again = presence == self._before == Presence.SHOWING
        self._before = presence
        if self.is_armed:
            if shows_again:
                self.disarm()
            return shows_again
        if presence == Presence.SHOWING:
            self.disarm()
        elif presence == Presence.GONE and self._has_moved(glance, scene):
            self._moved_for += elapsed
            self.is_armed = self._moved_for >= _MOVING_SECONDS
        return False

    def disarm(self) -> None:
        self.is_armed, self._moved_for, self._cells = False, 0, None

    def _has_moved(self, glance: Picture, scene: Place | None) -> bool:
        rows, columns = GLANCE[1] // _CELL, GLANCE[0] // _CELL
        whole = glance[:, : columns * _CELL].reshape(rows, _CELL, columns, _CELL)
        cells, contrast = whole.mean((1, 3), np.float32), float(glance.std())
        if self._cells is not None:
            changed = np.abs(cells - self._cells) > min(max(0.35 * contrast, 4), 12)
            if changed.mean() > 0.2 and cells.std() < 0.55 * contrast:
                return False  # Snow, from a loose cable.
            if (np.abs(cells - np.median(cells)) < 4).mean() > 0.85:
                least = 0.15  # Words that drift over a blank screen are no game.
            else:  # A scene comes back after a menu, where a cursor or a sprite may stir.
                least = 0.05 if scene else 0.004
            if _within(changed, scene or WHOLE).mean() <= least:
                return False
        self._cells = cells
        return True


def _within(cells: np.ndarray, place: Place) -> np.ndarray:
    rows, columns = cells.shape
    top = min(max(int(place.top * rows), 0), rows - 1)
    left = min(max(int(place.left * columns), 0), columns - 1)
    return cells[
        top : top + int(place.height * rows) + 1, left : left + int(place.width * columns) + 1
    ]
