"""Sync as a source: a round at the start, every five minutes, when asked, and at the exit."""

from datetime import datetime, timedelta

from huntui.live.source import Sink, Source

_EVERY = timedelta(minutes=5)
_LOOK_SECONDS = 1


class SyncSource(Source):
    """The source that makes rounds of sync."""

    status_when_down = "not synced"
    left_undone = "All is saved here, and the next sync will send it."
    longest_silence = _EVERY.total_seconds()

    def __init__(self, folder: str, *, is_newly_named: bool) -> None:
        self.title, self._is_newly_named = f"The sync folder {folder}", is_newly_named
        self._synced: datetime | None = None
        self._is_trouble = False

    def run(self, sink: Sink) -> None:
        sink.set_status("syncing…")
        # A folder that the user has just named is made, as on the command line.
        is_new = self._is_newly_named
        started = self._round(sink, is_asked=is_new, may_create=is_new)
        while sink.wait(_LOOK_SECONDS):
            is_asked = sink.was_asked()
            if is_asked or abs(sink.now() - started) >= _EVERY:  # The clock may be put back.
                started = self._round(sink, is_asked=is_asked)
            self._show(sink)  # After midnight it gives the day.
        sink.sync()  # The face has saved its last presses by now.

    def _round(self, sink: Sink, *, is_asked: bool, may_create: bool = False) -> datetime:
        """Makes a round. Gives its start, as what was counted since may not have been sent."""
        started, synced = sink.now(), sink.sync(may_create=may_create)
        self._is_trouble = not synced.is_complete
        if synced.is_complete:
            self._synced = started
        self._show(sink)
        if is_asked:
            sink.say(synced.words, self._is_trouble)
        return started

    def _show(self, sink: Sink) -> None:
        words = self.status_when_down
        if synced := self._synced:
            is_today = synced.date() == sink.now().date()
            when = f"{synced:%H:%M}" if is_today else f"{synced.day} {synced:%b}"
            words = f"{'last ' if self._is_trouble else ''}synced {when}"
        sink.set_status(words, self._is_trouble)
