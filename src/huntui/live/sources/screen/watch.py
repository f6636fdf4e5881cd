"""The watch for one hunt: it makes one count of each encounter, whoever saw it first."""

import math
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from PIL import Image

from huntui.errors import HuntuiError
from huntui.hunt.events import Attempts, Change
from huntui.hunt.hunt import Hunt
from huntui.live.news import Pressed, Settled, Status
from huntui.live.source import Sink
from huntui.live.sources.screen.recent import Frame, Recent
from huntui.store.files import Paths, signature_of
from huntui.store.sources.markers import markers_file, taught_hunts
from huntui.tracker.joint import other_parts
from huntui.watching.hunt_markers import markers_of, save_markers
from huntui.watching.seeing import PRESSES, SAME_ENCOUNTER, Stage, Watcher

_ROW = "screen"
_WHERE = "under Sources > Screen"
_TO_BE_SURE = 0.5  # Seconds from a marker's first frame to the watcher's call for a count.
_LATE = 2.0  # An older press, such as a phone's from out of reach, is matched by its time alone.
_FRAMES_TO_FIND = 4  # For each marker, wherever it is on the screen.


@dataclass
class _Count:
    """A count of the watcher's own."""

    seconds: float
    settled: Settled
    change: str = ""  # Its id, once it is saved.
    is_matched: bool = False  # Whether a press has been taken back for it. A second one is meant.


@dataclass
class _HandPress:
    """A press that stands."""

    seconds: float
    change: str
    covers_until: float  # An encounter that shows by then is the one that it counted.
    awaits_marker: bool


class Watch:
    """A watcher with one hunt's markers. Only its plain attributes are for other threads."""

    def __init__(self, hunt: Hunt, paths: Paths, sink: Sink, recent: Recent) -> None:
        self._paths, self._sink, self._recent = paths, sink, recent
        self._file = markers_file(paths, hunt.id)
        self._signature = signature_of(self._file)
        self.hunt = hunt
        self.markers = markers_of(paths, hunt.id)
        self._watcher = Watcher(self.markers)
        self._counts = deque[_Count](maxlen=1000)
        self._press: _HandPress | None = None
        self._heard = deque[str](maxlen=1000)  # The ids of presses, which may be met twice.
        self._frames_seen = 0  # In a row.
        self._sighted_at = 0.0  # When the watcher last called for a count, made or not.
        self.stage, self.nearness = self._watcher.stage, 0.0
        self.has_erred = False  # Whether it is in doubt for a count that was undone.
        self.latest: Frame | None = None  # Of its latest count.
        self.lender = None if self.markers else self._last_taught()  # Whose markers are on offer.
        if self.lender:
            offer = f'Press at {PRESSES} encounters, or reuse those of "{self.lender.title}"'
            sink.say(f'"{hunt.title}" has no markers. {offer} {_WHERE}.')

    def is_for(self, hunt: Hunt) -> bool:
        """Whether it has this hunt's markers as they are saved now."""
        return hunt.id == self.hunt.id and signature_of(self._file) == self._signature

    def status(self, feed_title: str) -> Status:
        if not self.hunt.takes_attempts:
            return Status("idle, as the hunt is finished")
        if self.stage.name == "needs a box":
            return Status("needs a box", is_trouble=True)
        if self.stage.name == "learning":
            return Status(f"learning from your presses: {self.stage.presses} of {PRESSES}")
        return Status(f"watching {feed_title}")

    def go_blind(self) -> None:
        self._frames_seen, self.nearness = 0, 0

    def see(self, seconds: float, picture: Image.Image) -> None:
        sight = self._watcher.see(seconds, np.asarray(picture.convert("L")))
        self._frames_seen, self.nearness = self._frames_seen + 1, sight.nearness
        if sight.counts:
            self._sighted_at = seconds
        press = self._press
        if press and seconds <= press.covers_until:
            if press.awaits_marker and sight.nearness >= 1:
                press.awaits_marker = False
                press.covers_until = max(press.covers_until, seconds + _TO_BE_SURE)
                self._sink.say("You counted that encounter, so the watcher did not.")
        elif sight.counts and self.hunt.takes_attempts and not self._sink.is_paused():
            self._count(seconds, picture)
        self._keep_lessons()

    def _count(self, seconds: float, picture: Image.Image) -> None:
        if self._frames_seen <= _FRAMES_TO_FIND * (len(self.markers) + 1):
            # An earlier watch, another program or the user may well have counted it.
            self._sink.say("That encounter was there before the watcher looked, so it left it.")
            return
        self._counts.append(_Count(seconds, self._sink.press("add", [self.hunt.id])))
        self._recent.note_encounter(seconds)
        self.latest = Frame.of(seconds, picture)

    def hear(self, pressed: Pressed) -> None:
        hunt, events = pressed.changed
        if not (events and isinstance(event := events[0], Attempts) and event.origin == "press"):
            return
        change = ({hunt.id: event.change} | other_parts(hunt.id, event)).get(self.hunt.id)
        if change and pressed.action == "undo":
            self._hear_undo(change)
        elif change and change not in self._heard:
            self._heard.append(change)
            self._hear_count(pressed, event, change)
        self._keep_lessons()

    def catch_up(self, hunt: Hunt) -> Pressed | None:
        """Takes in the hunt as it is now. Gives its latest press, if that has just been made.

        It may be another program's, of which no source is told. Older ones may be another
        machine's, and so for another game.
        """
        has_risen, self.hunt = hunt.total > self.hunt.total, hunt
        # Its own count must not be met here before it has been heard as its own.
        if has_risen and all(count.settled.is_set() for count in self._counts):
            changed = self._sink.last_change(hunt.id)
            if any(self._age(event) < SAME_ENCOUNTER for event in changed.events):
                return Pressed("add", changed)
        return None

    def _age(self, event: Change) -> float:
        return max((self._sink.now() - event.at).total_seconds(), 0) if event.at else math.inf

    def _hear_count(self, pressed: Pressed, event: Attempts, change: str) -> None:
        if pressed.by == _ROW:
            unnamed = (c for c in self._counts if not (c.change or c.settled.is_refused))
            if count := next(unnamed, None):
                count.change = change
        elif event.amount == pressed.changed.hunt.step and not event.rerolled:
            self._hear_press(pressed, change, self._age(event))

    def _hear_press(self, pressed: Pressed, change: str, age: float) -> None:
        seconds = time.monotonic() - age
        counts = [each for each in self._counts if not each.settled.is_refused]
        count = min(counts, key=lambda each: abs(each.seconds - seconds), default=None)
        is_counted = bool(count and abs(count.seconds - seconds) <= SAME_ENCOUNTER)
        was_watching = self._frames_seen and age < _LATE and not self._sink.is_paused()
        if was_watching and not is_counted:
            is_sighted = self._watcher.pressed(seconds)
            is_counted = bool(is_sighted and count and count.seconds == self._sighted_at)
        if is_counted and count and not count.is_matched:
            self._take_back(pressed, count)
        elif age < _LATE:
            awaits_marker = bool(self.markers and not is_counted)
            self._press = _HandPress(seconds, change, seconds + SAME_ENCOUNTER, awaits_marker)
            self._recent.note_encounter(seconds)

    def _take_back(self, pressed: Pressed, count: _Count) -> None:
        count.is_matched = True
        try:
            self._sink.take_back(pressed)
        except HuntuiError as error:
            self._sink.warn(f"An encounter is counted twice, so take one off. {error}")
        else:
            self._sink.say("The watcher had counted that encounter, so your press added nothing.")

    def _hear_undo(self, change: str) -> None:
        if self._press and self._press.change == change:
            self._watcher.unpressed()
            self._recent.forget_encounter(self._press.seconds)
            self._press = None
        elif count := next((each for each in self._counts if each.change == change), None):
            self._counts.remove(count)
            self._watcher.undone()
            self._recent.forget_encounter(count.seconds)
            self.stage, self.has_erred = self._watcher.stage, True
            self._sink.say(f"Undid the watcher's count. If it was false, draw a box {_WHERE}.")

    def _keep_lessons(self) -> None:
        """Saves what the watcher has just learnt, and says how teaching goes."""
        before, self.stage = self.stage, self._watcher.stage
        self.has_erred &= self.stage.name == "needs a box"
        if (markers := self._watcher.markers) != self.markers:
            is_first, self.markers, self.lender = not self.markers, markers, None
            self._save_markers()
            self._sink.say(
                "The watcher has learnt this hunt's encounters, and counts from now on."
                if is_first
                else "The watcher had missed that encounter, and has learnt from your press."
            )
        elif self.stage != before and (words := _news_of(before, self.stage)):
            self._sink.say(words, is_trouble=self.stage.name == "needs a box")

    def _save_markers(self) -> None:
        try:
            save_markers(self._paths, self.hunt.id, self.markers)
        except HuntuiError as error:
            self._sink.warn(f"What the watcher has learnt will not be remembered. {error}")
        self._signature = signature_of(self._file)

    def _last_taught(self) -> Hunt | None:
        for hunt_id in taught_hunts(self._paths):
            with suppress(HuntuiError):  # It may not be on this machine.
                if hunt_id != self.hunt.id:
                    return self._sink.hunt(hunt_id)
        return None


def _news_of(before: Stage, stage: Stage) -> str:
    if stage.name == "needs a box" and stage.reason != before.reason:
        return f"{stage.reason} Draw a box {_WHERE}."
    if stage.name == "learning" and 0 < stage.presses < PRESSES:
        return f"The watcher is learning: {stage.presses} of {PRESSES} presses."
    return ""
