"""The lookout for one marker, which follows it wherever the window goes."""

from collections import deque
from typing import NamedTuple

import numpy as np

from huntui.watching.seeing.frames import GLANCE, Frame, Picture, Place
from huntui.watching.seeing.gate import Presence
from huntui.watching.seeing.marker import Marker
from huntui.watching.seeing.scene import has_window_moved
from huntui.watching.seeing.search import Search

_SEARCH_SECONDS = 0.25
_LEAST_CHANGE = 8  # In grey levels.
_CLOSE_MATCH = 0.9
_NUDGE = 0.02  # Of the frame.
_RECENT_FRAMES = 60


class Look(NamedTuple):
    """What one frame had in the marker's place."""

    seconds: float
    match: float
    view: Picture


class Lookout:
    def __init__(self, marker: Marker) -> None:
        self.marker, self.place = marker, marker.place
        self.recent = deque[Look](maxlen=_RECENT_FRAMES)
        self._search: Search | None = None
        self._searched_at = -np.inf
        self._searched: Picture | None = None  # A glance at the frame last searched.
        self._doubted: Place | None = None  # Where it showed then, without the rest of its scene.

    @property
    def presence(self) -> Presence:
        return Presence.of(self.marker, self.recent[-1].match)

    @property
    def is_in_place(self) -> bool:
        """Whether it matches so well that no other place could be better."""
        return self.recent[-1].match >= _CLOSE_MATCH

    @property
    def nearness(self) -> float:
        """From 0 to 1, where 1 is near enough to count."""
        return min(max(self.recent[-1].match / self.marker.shows_at, 0), 1)

    @property
    def scene(self) -> Place | None:
        return self.place if self.marker.is_learnt else None

    def look(self, seconds: float, frame: Frame, glance: Picture) -> None:
        """Looks where the marker last was."""
        (width, height), size = GLANCE, self.marker.size
        x, y = round(self.place.left * width), round(self.place.top * height)
        part = glance[y : y + size[1], x : x + size[0]]
        is_part = self.place == (x / width, y / height, size[0] / width, size[1] / height)
        # Until its window moves, a learnt marker's view needs no resampling.
        view = part if is_part and part.shape[::-1] == size else frame.view(size, self.place)
        self.recent.append(Look(seconds, self.marker.match(view), view))
        if self.presence == Presence.SHOWING:
            self._doubted = None

    def overdue(self, seconds: float) -> float:
        """The seconds since a search was due."""
        return abs(seconds - self._searched_at) - _SEARCH_SECONDS

    def search(self, seconds: float, frame: Frame, glance: Picture) -> bool:
        """Looks everywhere, unless nothing has changed. Tells whether the marker was found."""
        before, self._searched_at = self._searched, seconds
        if before is not None and np.abs(glance.astype(np.int16) - before).max() < _LEAST_CHANGE:
            return False
        self._searched, self._doubted = glance, None
        if not self._search or abs(self._search.aspect / frame.aspect - 1) > 0.02:
            self._search = Search(self.marker, frame.aspect)
        if not (place := self._search.find(frame, self.recent[-1].match)):
            return False
        if not (_is_beside(place, self.place) or has_window_moved(self.marker, frame, place)):
            self._doubted = place
            return False
        self.place, self._searched = place, None
        self.recent.pop()
        self.look(seconds, frame, glance)
        return True

    def settle_doubt(self) -> bool:
        """Goes to where the marker shows without its scene, and tells whether it does."""
        place, self._doubted = self._doubted, None
        self.place = place or self.place
        return place is not None


def _is_beside(place: Place, other: Place) -> bool:
    return all(abs(a - b) < _NUDGE for a, b in zip(place, other, strict=True))
