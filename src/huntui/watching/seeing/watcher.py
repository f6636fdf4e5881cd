"""The watcher: pictures and presses in, counts out."""

from collections import deque
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from huntui.errors import InputError
from huntui.watching.seeing.footage import Footage, Shot
from huntui.watching.seeing.frames import GLANCE, Frame, Picture
from huntui.watching.seeing.gate import Gate, Presence
from huntui.watching.seeing.learning import AFTER_A_PRESS, Lesson, learn, learn_more
from huntui.watching.seeing.lookout import Lookout
from huntui.watching.seeing.marker import Marker, joined

PRESSES = 3  # That teach a marker.
SAME_ENCOUNTER = 1.0  # A press this near to a count or another press is for the same encounter.
_TRUSTED_AFTER = 3  # Counts that stand, after one was undone.


class Sight(NamedTuple):
    """What the watcher made of one picture."""

    counts: bool
    nearness: float  # From 0 to 1, where 1 is near enough to count.


class Stage(NamedTuple):
    """How far teaching has come. With markers, the watcher counts whatever its stage."""

    name: Literal["learning", "counting", "needs a box"]
    presses: int = 0  # Those that it has yet to learn from.
    reason: str = ""  # Why it needs a box, as a sentence.


class Watcher:
    """Counts each encounter once, and learns from the presses for those that it does not see.

    Times are seconds on any one steady clock. It is for one thread.
    """

    def __init__(self, markers: Sequence[Marker] = ()) -> None:
        self._lookouts = [Lookout(marker) for marker in markers]
        self._latest: Lookout | None = None  # The last whose marker showed.
        self._gate, self._footage = Gate(), Footage()
        self._aspect = 1.0
        self._counts = deque[float](maxlen=1000)  # Its own.
        self._presses = deque[float](maxlen=1000)
        self._missed: list[float] = []  # The presses that it has yet to learn from.
        self._has_news = False  # Whether the last of those is still to be studied.
        self._owns_encounter = False  # Whether the latest encounter was counted by itself.
        self._shown_at = -np.inf
        self._doubt, self._counts_since_doubt = "", 0

    @property
    def markers(self) -> list[Marker]:
        """They change as it learns, and are then the caller's to save."""
        return [lookout.marker for lookout in self._lookouts]

    @property
    def stage(self) -> Stage:
        if self._doubt:
            return Stage("needs a box", len(self._missed), self._doubt)
        return Stage("counting" if self._lookouts else "learning", len(self._missed))

    def see(self, seconds: float, picture: Picture) -> Sight:
        frame = Frame.of(picture)
        glance, self._aspect = frame.view(GLANCE), frame.aspect
        self._footage.add(Shot(seconds, glance), self._missed)
        sight = self._look(seconds, frame, glance) if self._lookouts else Sight(False, 0)
        if self._has_news and seconds >= self._missed[-1] + AFTER_A_PRESS:
            self.study()
        return sight

    def pressed(self, seconds: float) -> bool:
        """Takes note of a count by hand, and tells whether it had counted that encounter itself."""
        is_seen = not self._gate.is_armed or seconds - self._shown_at <= SAME_ENCOUNTER / 2
        if self._lookouts and is_seen:
            return self._owns_encounter
        if any(lookout.settle_doubt() for lookout in self._lookouts):
            self._presses.append(seconds)
            self._gate.disarm()
            self._owns_encounter = False
        elif not self._presses or seconds - self._presses[-1] > SAME_ENCOUNTER:
            self._presses.append(seconds)
            self._missed = [*self._missed[1 - PRESSES :], seconds]
            self._has_news = True
        return False

    def unpressed(self) -> None:
        """Takes note that the latest count by hand was undone, so that it teaches nothing."""
        if self._missed:
            self._presses.remove(self._missed.pop())
            self._has_news = False

    def undone(self) -> None:
        """Takes note that its own latest count was undone."""
        if self._counts:
            self._counts.pop()
        self._owns_encounter = False
        self._doubt, self._counts_since_doubt = "A count was undone, so it may have been false.", 0

    def study(self) -> None:
        """Learns from the presses now. `see` does so a moment after each."""
        self._has_news, shots = False, self._footage.shots
        if not self._missed:
            return
        encounters = [*self._counts, *self._presses]
        for lookout in self._lookouts:
            if lesson := learn_more(lookout, shots, self._missed[-1], encounters):
                self._take(lesson)
                return
        if len(self._missed) >= PRESSES:
            try:
                self._take(learn(shots, self._missed, self._aspect))
            except InputError as error:
                self._doubt, self._counts_since_doubt = str(error), 0

    def _take(self, lesson: Lesson) -> None:
        known = {lookout.marker: lookout for lookout in self._lookouts}
        markers = joined(self.markers, lesson.marker)
        self._lookouts = [known.get(marker) or Lookout(marker) for marker in markers]
        if self._gate.is_armed:
            self._gate, self._latest, self._owns_encounter = lesson.gate, self._lookouts[-1], False
        self._missed, self._doubt = [], ""

    def _look(self, seconds: float, frame: Frame, glance: Picture) -> Sight:
        for lookout in self._lookouts:
            lookout.look(seconds, frame, glance)
        if not any(lookout.is_in_place for lookout in self._lookouts):
            due = max(self._lookouts, key=lambda lookout: lookout.overdue(seconds))
            if min(lookout.overdue(seconds) for lookout in self._lookouts) >= 0:
                due.search(seconds, frame, glance)
        best = max(self._lookouts, key=lambda lookout: (lookout.presence, lookout.nearness))
        if best.presence == Presence.SHOWING:
            self._latest, self._shown_at = best, seconds
        latest, was_armed = self._latest or best, self._gate.is_armed
        appears = self._gate.step(seconds, best.presence, glance, latest.scene)
        if self._gate.is_armed and not was_armed and latest.search(seconds, frame, glance):
            self._gate.disarm()  # It was not gone: the window had moved.
        return Sight(appears and self._claim(seconds), best.nearness)

    def _claim(self, seconds: float) -> bool:
        """Whether an encounter that has just appeared is the watcher's to count."""
        self._owns_encounter = not self._missed or seconds - self._missed[-1] > SAME_ENCOUNTER
        if not self._owns_encounter:  # The user was quicker.
            self._missed.pop()
            self._has_news = False
            return False
        self._counts.append(seconds)
        self._counts_since_doubt += 1
        if self._counts_since_doubt >= _TRUSTED_AFTER:
            self._doubt = ""
        return True
