"""The footage that teaching works from. It is small, bounded, and only ever in memory."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from huntui.watching.seeing.frames import Picture

MOST_SHOTS = 3000  # 43 MB: over three minutes of movement, before any is thinned.
_LEAST_GAP = 0.045
_NEAR_A_PRESS = 2.0


class Shot(NamedTuple):
    seconds: float
    glance: Picture


class Footage:
    def __init__(self) -> None:
        self.shots: list[Shot] = []

    def add(self, shot: Shot, presses: Sequence[float]) -> None:
        """Keeps the shot. `presses` are those that may still be learnt from."""
        if self.shots and 0 <= shot.seconds - self.shots[-1].seconds < _LEAST_GAP:
            return
        self.shots.append(shot)
        if len(self.shots) > MOST_SHOTS:
            self._make_room(presses)

    def _make_room(self, presses: Sequence[float]) -> None:
        """Drops what came before the presses, or else the shots that differ least from the last."""
        spare = MOST_SHOTS // 10
        if not presses or self.shots[spare].seconds < presses[0] - _NEAR_A_PRESS:
            del self.shots[:spare]
            return
        times = np.array([shot.seconds for shot in self.shots])
        samples = np.array([shot.glance[::4, ::4] for shot in self.shots], np.int16)
        worth = np.abs(np.diff(samples, axis=0, prepend=0)).mean((1, 2))
        worth[np.abs(times[:, None] - [*presses, times[-1]]).min(1) <= _NEAR_A_PRESS] = np.inf
        # Never two in a row, so that a stretch is thinned and not lost.
        dropped = set(2 * np.argsort(worth[::2], kind="stable")[:spare])
        self.shots = [shot for index, shot in enumerate(self.shots) if index not in dropped]
