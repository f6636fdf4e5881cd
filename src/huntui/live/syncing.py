"""When the app syncs, and what it says of it. Only `end` ever waits for the folder."""

import time
from datetime import datetime, timedelta
from typing import NamedTuple

from huntui.hunt.hunt import Hunt
from huntui.live.sync_round import SyncRound
from huntui.store.settings import Sync
from huntui.tracker import Tracker

_EVERY = timedelta(minutes=5)
_PATIENCE_AT_EXIT = 3.0
_MOST_NAMED = 3


class Status(NamedTuple):
    words: str = ""  # Empty while it is off.
    is_trouble: bool = False


class SyncNews(NamedTuple):
    """Of a round that has ended."""

    answer: str  # To the user, if they asked for the round.
    arrived: str
    deleted: str


class Syncing:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker, self._store = tracker, tracker.store
        self._setting: Sync | None = None  # None until it has begun.
        self._round: SyncRound | None = None
        self._started = tracker.now()
        self._synced: datetime | None = None
        self._is_trouble = self._is_asked = self._owes_answer = False

    def begin(self) -> None:
        self._setting = self._store.settings.sync
        if self._setting.is_on:
            self._start()

    def ask(self) -> None:
        """A round under way may have missed the latest presses, so another follows it."""
        self._is_asked = True

    def follow(self) -> SyncNews | None:
        """Call it often. It starts the rounds that are due."""
        if self._setting is None:
            return None
        if self._store.settings.sync != self._setting:
            self._change_folder()
        if self._round and self._round.has_ended():
            return self._finish(self._round)
        is_due = abs(self._tracker.now() - self._started) >= _EVERY  # The clock may be put back.
        if self._round and is_due:
            self._is_trouble = True
            self._store.warn(f"{self._slow_words} Counting goes on.")
        elif self._setting.is_on and not self._round and (is_due or self._is_asked):
            self._start()
        return None

    @property
    def status(self) -> Status:
        if not self._store.settings.sync.is_on:
            return Status()
        if not (synced := self._synced):
            return Status("not synced" if self._is_trouble else "syncing…", self._is_trouble)
        is_today = synced.date() == self._tracker.now().date()
        when = f"{synced:%H:%M}" if is_today else f"{synced.day} {synced:%b}"
        return Status(f"{'last ' if self._is_trouble else ''}synced {when}", self._is_trouble)

    def end(self) -> None:
        """A last round, for as long as quitting can wait. The presses are saved by now."""
        deadline = time.monotonic() + _PATIENCE_AT_EXIT
        if self._store.settings.sync != self._setting:
            self._abandon()
        if self._has_finished_by(deadline) and self._store.settings.sync.is_on:
            self._start()
        if not self._has_finished_by(deadline):
            self._abandon()
            self._store.warn(
                f"{self._slow_words} All is saved here, and the next sync will send it."
            )

    def _has_finished_by(self, deadline: float) -> bool:
        if self._round and self._round.has_ended(deadline - time.monotonic()):
            self._finish(self._round)
        return not self._round

    @property
    def _slow_words(self) -> str:
        return f"The sync folder {self._store.settings.sync.folder} is slow, or does not answer."

    def _change_folder(self) -> None:
        self._abandon()
        self._setting, self._synced, self._is_trouble = self._store.settings.sync, None, False
        self._is_asked = self._setting.is_on
        if self._setting.is_on:
            self._start(may_create=True)  # The user has just named it, as on the command line.

    def _start(self, *, may_create: bool = False) -> None:
        self._round = SyncRound(self._tracker, may_create=may_create)
        self._started = self._tracker.now()
        self._owes_answer, self._is_asked = self._is_asked, False

    def _abandon(self) -> None:
        if self._round:
            self._round.abandon()
        self._round = None

    def _finish(self, ended: SyncRound) -> SyncNews:
        self._round, self._is_trouble = None, not ended.is_complete
        if ended.is_complete:
            self._synced = self._started  # What was counted since may not have been sent.
        for warning in ended.warnings:
            self._store.warn(warning)  # It gives each only once, however many rounds repeat it.
        answer = ended.words if ended.is_complete else " ".join(ended.warnings)
        return SyncNews(
            answer if self._owes_answer else "", _names(ended.arrived), _names(ended.deleted)
        )


def _names(hunts: list[Hunt]) -> str:
    named = ", ".join(f'"{hunt.title}"' for hunt in hunts[:_MOST_NAMED])
    return f"{named} and {len(hunts) - _MOST_NAMED:,} more" if hunts[_MOST_NAMED:] else named
