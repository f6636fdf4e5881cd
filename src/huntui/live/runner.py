"""Runs each wanted source on a thread, and gathers what they give in one queue."""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from huntui.errors import HuntuiError
from huntui.live.lease import Lease
from huntui.live.news import News, Press, Status, Warned
from huntui.live.outlet import Outlet
from huntui.live.source import Setup, Source, SourceRow
from huntui.store.files import signature_of
from huntui.store.sources.followed import read_followed
from huntui.tracker import Tracker

_PATIENCE_AT_EXIT = 3.0  # For all sources together.
_PATIENCE_WITH_A_WRITE = 5.0
_FIRST_PAUSE, _LONGEST_PAUSE = 1.0, 60.0
_RECOVERED_AFTER = 60.0  # A failure after so long at work is a new one.
_LONGEST_TICK = 1.0  # Time that the face did not see, as in a computer's sleep, is no silence.


class _Unmade(Source):
    """What is known of a source until its thread has made it."""

    def __init__(self, name: str) -> None:
        self.title = f'The source "{name}"'

    def run(self, sink: object) -> None:
        raise NotImplementedError


class _Try:
    """One run of a source, from its start to its end or until it is given up."""

    def __init__(
        self, name: str, make: Callable[[], Source], outlet: Outlet, wake: Callable[[], object]
    ) -> None:
        self.source: Source = _Unmade(name)
        self.outlet, self.has_ended = outlet, False
        self.error: BaseException | None = None
        self.silence = self.at_work = 0.0  # Seconds.
        self._signs_seen = 0
        # A daemon, as a dead drive may keep it for ever.
        self.thread = threading.Thread(target=self._run, args=[make, wake], name=name, daemon=True)
        self.thread.start()

    def _run(self, make: Callable[[], Source], wake: Callable[[], object]) -> None:
        try:
            self.source = make()
            try:
                self.source.run(self.outlet)
            finally:
                self.outlet.close()
        except BaseException as error:  # A library may even call `sys.exit`.
            self.error = error
        self.has_ended = True
        if not self.outlet.is_stopping:
            wake()

    def watch(self, seconds: float) -> None:
        signs = self.outlet.lease.signs_of_life
        if self.outlet.is_waiting or signs != self._signs_seen:
            self._signs_seen, self.silence = signs, 0
            self.at_work += seconds
        else:
            self.silence += seconds

    @property
    def is_hung(self) -> bool:
        longest = self.source.longest_silence
        return longest is not None and self.silence > longest

    @property
    def trouble(self) -> str:
        """Why the source is no longer at work."""
        title = self.source.title
        if not self.has_ended:
            return f"{title} is slow, or does not answer."
        if isinstance(self.error, HuntuiError):
            return str(self.error)
        if self.error:
            return f"{title} went wrong, and nothing that it counted is lost: {self.error!r}."
        return f"{title} has stopped."


class _Slot:
    """The place of one wanted source, which outlasts each try."""

    def __init__(self, start: Callable[[], _Try]) -> None:
        self.start, self.latest = start, start()
        self.pause = 0.0  # Before its latest try. It is 0 unless that follows a failure.
        self.retry_at: float | None = None
        self.is_spent = False
        self.failure = ""  # Why its latest failed try ended.

    @property
    def is_down(self) -> bool:
        return self.retry_at is not None or bool(self.pause and not self.latest.outlet.has_waited)

    @property
    def status(self) -> Status:
        if self.is_down:
            return Status(self.latest.source.status_when_down, True)
        return self.latest.outlet.status


class Runner:
    """The keeper of all threads that count. Its methods are for the face's thread."""

    def __init__(self, tracker: Tracker, rows: Sequence[SourceRow], *, has_window: bool) -> None:
        self._tracker, self._store = tracker, tracker.store
        self._rows, self._has_window = rows, has_window
        self._slots: dict[tuple[str, Hashable], _Slot] = {}
        self._leases: set[Lease] = set()  # Of each thread that may yet write.
        self._news = deque[Press | News]()
        self._stand_ins: dict[str, Hashable] = {}
        self._set_up_from: object = None
        self._tended = time.monotonic()
        self._has_ended = False
        self.wake: Callable[[], object] = lambda: None  # Called, on any thread, when there is news.

    def tend(self) -> None:
        """Starts, stops and watches the sources. Call it several times a second."""
        if self._has_ended:
            return
        self._match_the_setup()
        before, self._tended = self._tended, time.monotonic()
        for slot in self._slots.values():
            if slot.retry_at is None and not slot.is_spent:
                self._watch(slot, min(self._tended - before, _LONGEST_TICK))
            elif slot.retry_at is not None and self._tended >= slot.retry_at:
                was_asked = slot.latest.outlet.is_asked
                slot.latest, slot.retry_at = slot.start(), None
                if was_asked:
                    slot.latest.outlet.ask()

    def take_news(self) -> Iterator[Press | News]:
        """What has come by now, so that no source can keep the face from its own work."""
        for _ in range(len(self._news)):
            yield self._news.popleft()

    def wanted(self) -> list[str]:
        """The names of the rows that are turned on."""
        setup = self._setup()
        return [row.name for row in self._rows if list(row.wanted(setup))]

    def statuses(self, name: str) -> list[Status]:
        """The status of each source of this row."""
        return [slot.status for slot in self._slots_of(name)]

    def status(self, name: str, value: Hashable) -> Status:
        """The status of the source that runs for this value of its row."""
        return slot.status if (slot := self._slots.get((name, value))) else Status()

    def failure(self, name: str) -> str:
        """Why a source of this row is not at work, if one is not."""
        return next((slot.failure for slot in self._slots_of(name) if slot.is_down), "")

    def sources(self, name: str | None = None) -> list[Source]:
        """The sources at work, of this row or of all. They are running on their own threads."""
        slots = self._slots.values() if name is None else self._slots_of(name)
        tries = (slot.latest for slot in slots if slot.retry_at is None)
        return [each.source for each in tries if not isinstance(each.source, _Unmade)]

    def stand_in(self, name: str, value: Hashable) -> None:
        """Runs this row with this value in place of what the setup wants, until given None."""
        self._stand_ins = self._stand_ins | {name: value}
        self.tend()

    def ask(self, name: str) -> None:
        """Has each source of this row act now."""
        self.tend()
        for slot in self._slots_of(name):
            slot.latest.outlet.ask()
            if slot.retry_at is not None:
                slot.retry_at = 0

    @property
    def is_spent(self) -> bool:
        """Whether every source has come to the end of its input."""
        return bool(self._slots) and all(slot.is_spent for slot in self._slots.values())

    @contextmanager
    def side_tracker(self) -> Iterator[Tracker]:
        """A tracker for work on another thread, where it may be called."""
        lease = Lease(self._tracker, self._post)
        self._leases.add(lease)
        if self._has_ended:
            lease.is_revoked = True
        try:
            with lease.tracker() as tracker:
                yield tracker
        finally:
            self._leases.discard(lease)

    def end(self) -> None:
        """Stops all. On return no other thread writes to a log, so the exit cuts no line short."""
        self.tend()
        self._has_ended, deadline = True, time.monotonic() + _PATIENCE_AT_EXIT
        tries = [slot.latest for slot in self._slots.values() if slot.retry_at is None]
        for each in tries:
            each.outlet.stop()
        for each in tries:
            if each.source.longest_silence is not None:
                each.thread.join(max(deadline - time.monotonic(), 0))
        for slot in self._slots.values():
            self._bid_farewell(slot)
        leases, deadline = self._leases.copy(), time.monotonic() + _PATIENCE_WITH_A_WRITE
        for lease in leases:
            lease.is_revoked = True
        for lease in leases:
            if lease.writing.acquire(timeout=max(deadline - time.monotonic(), 0)):
                lease.writing.release()

    def _bid_farewell(self, slot: _Slot) -> None:
        latest = slot.latest
        is_late = not latest.has_ended and latest.source.longest_silence is not None
        if is_late or (latest.error and not (slot.pause or slot.is_spent)):
            self._post(Warned(f"{latest.trouble} {latest.source.left_undone}".strip()))

    def _setup(self) -> Setup:
        store = self._store
        followed = read_followed(store.paths.following, store.warn)
        is_change = self._set_up_from is not None
        return Setup(store.settings, followed, store.paths, self._has_window, is_change)

    def _match_the_setup(self) -> None:
        basis = (self._store.settings, signature_of(self._store.paths.following), self._stand_ins)
        if basis == self._set_up_from:
            return
        setup, self._set_up_from = self._setup(), basis
        wanted = {
            (row.name, value): row for row in self._rows for value in self._values(row, setup)
        }
        for key in self._slots.keys() - wanted.keys():
            self._slots.pop(key).latest.outlet.give_up()  # Its successor may see the same things.
        for (name, value), row in wanted.items():
            if (name, value) not in self._slots:
                make = partial(row.make, setup, value)
                self._slots[name, value] = _Slot(partial(self._start, name, make))

    def _values(self, row: SourceRow, setup: Setup) -> Iterable[Hashable]:
        stand_in = self._stand_ins.get(row.name)
        return row.wanted(setup) if stand_in is None else [stand_in]

    def _start(self, name: str, make: Callable[[], Source]) -> _Try:
        self._leases -= {e for e in self._leases.copy() if e.is_revoked and not e.writing.locked()}
        outlet = Outlet(self._tracker, name, self._post)
        self._leases.add(outlet.lease)
        return _Try(name, make, outlet, lambda: self.wake())

    def _watch(self, slot: _Slot, seconds: float) -> None:
        latest = slot.latest
        latest.watch(seconds)
        if latest.at_work >= _RECOVERED_AFTER:
            slot.pause = 0
        if not (latest.has_ended or latest.is_hung):
            return
        latest.outlet.give_up()
        slot.is_spent = latest.source.runs_once
        if slot.is_spent and latest.has_ended and not latest.error:
            return
        slot.failure = latest.trouble
        if not slot.pause:
            is_explained = slot.is_spent or isinstance(latest.error, HuntuiError)
            sequel = "" if is_explained else " Counting goes on, and it will be tried again."
            self._post(Warned(latest.trouble + sequel, is_failure=True))
        if not slot.is_spent:
            slot.pause = min(slot.pause * 2 or _FIRST_PAUSE, _LONGEST_PAUSE)
            slot.retry_at = self._tended + slot.pause

    def _slots_of(self, name: str) -> list[_Slot]:
        return [slot for (its_name, _), slot in self._slots.items() if its_name == name]

    def _post(self, news: Press | News) -> None:
        self._news.append(news)
        self.wake()
