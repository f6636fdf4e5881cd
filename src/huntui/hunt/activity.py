"""When a hunt was hunted: attempts by local day, sittings, the stopwatch, and pace."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from huntui.hunt.events import Attempts

_LEAST_SECONDS_FOR_A_PACE = 10


class Sitting(Struct, frozen=True, array_like=True):
    """Presses in a row, with no long pause between them."""

    start: datetime
    end: datetime
    attempts: int
    untimed: int  # Those of its first press, which were made before its clock started.

    @property
    def seconds(self) -> float:
        return (self.end - self.start).total_seconds()


class Lap(Struct, frozen=True, array_like=True):
    """The time from a start of the stopwatch to its stop."""

    start: datetime
    end: datetime


class Activity(Struct, frozen=True):
    """When a hunt was hunted: its attempts by day, its sittings and its stopwatch."""

    days: dict[date, int] = {}
    sittings: tuple[Sitting, ...] = ()
    timed_attempts: int = 0
    laps: tuple[Lap, ...] = ()
    running_since: datetime | None = None
    # In milliseconds, as whole numbers add up the same however the events are batched.
    in_sittings: int = 0
    besides: int = 0  # What the stopwatch and a typed time add to the sittings.
    ticking: int = 0  # What the running stopwatch adds, as of some moment.

    @property
    def seconds(self) -> float:
        """The time hunted in all."""
        return max(self.in_sittings + self.besides + self.ticking, 0) / 1000

    @property
    def sitting_seconds(self) -> float:
        return self.in_sittings / 1000

    @property
    def stopwatch_seconds(self) -> float:
        """What the stopwatch adds to the sittings."""
        whole = sum(_milliseconds(lap.start, lap.end) for lap in self.laps)
        shared = sum(_overlap(lap.start, lap.end, self.sittings) for lap in self.laps)
        return (whole - shared + self.ticking) / 1000

    @property
    def pace(self) -> float | None:
        """Attempts an hour, once there is enough to go by."""
        return pace_of(self.timed_attempts, self.sitting_seconds)

    def on(self, day: date) -> int:
        return self.days.get(day, 0)

    def with_attempts(self, events: Iterable[Attempts], idle_seconds: float) -> "Activity":
        """The activity after these events. A pause over `idle_seconds` ends a sitting.

        Only presses make sittings. A start or a correction was not hunted on any known day.
        """
        days, sittings = dict(self.days), list(self.sittings)
        milliseconds, besides, timed = self.in_sittings, self.besides, self.timed_attempts
        for event in events:
            at, amount = event.at, event.amount
            if at is None or event.origin in ("start", "correction"):
                continue
            day = (event.date or at).date()
            if amount > 0:
                days[day] = days.get(day, 0) + amount
            else:
                _take_from_newest(days, -amount, day if event.date else None)
            if event.origin != "press":
                continue
            last = sittings[-1] if sittings else None
            if last and 0 <= (pause := (at - last.end).total_seconds()) <= idle_seconds:
                attempts = max(last.attempts + amount, 0)
                sittings[-1] = Sitting(last.start, at, attempts, last.untimed)
                milliseconds += round(pause * 1000)
                if self.laps:
                    besides -= _overlap(last.end, at, self.laps)
                timed += attempts - last.attempts
            elif amount > 0:
                sittings.append(Sitting(at, at, amount, amount))
        return replace(
            self,
            days=days,
            sittings=tuple(sittings),
            timed_attempts=timed,
            in_sittings=milliseconds,
            besides=besides,
        )

    def without_newest(self, attempts: int) -> "Activity":
        days = dict(self.days)
        _take_from_newest(days, attempts)
        return replace(self, days=days)

    def started(self, at: datetime | None) -> "Activity":
        return replace(self, running_since=self.running_since or at)

    def stopped(self, at: datetime | None) -> "Activity":
        if not (start := self.running_since):
            return self
        # Two machines' laps may overlap, and the second then begins where the first ended.
        start = max(start, self.laps[-1].end) if self.laps else start
        if not at or at <= start:
            return replace(self, running_since=None)
        added = _milliseconds(start, at) - _overlap(start, at, self.sittings)
        laps = (*self.laps, Lap(start, at))
        return replace(self, running_since=None, laps=laps, besides=self.besides + added)

    def as_of(self, now: datetime | None) -> "Activity":
        """The activity with the running stopwatch's whole seconds so far."""
        if not self.running_since:
            return self
        return replace(self, ticking=(self.stopped(now).besides - self.besides) // 1000 * 1000)

    def with_time(self, seconds: float, at: datetime | None) -> "Activity":
        """The activity with this much time in all at that moment."""
        if self.running_since:
            return self.stopped(at).with_time(seconds, at).started(at)
        return replace(self, besides=round(seconds * 1000) - self.in_sittings)


def _milliseconds(start: datetime, end: datetime) -> int:
    return max(round((end - start).total_seconds() * 1000), 0)


def _overlap(start: datetime, end: datetime, periods: Sequence[Sitting | Lap]) -> int:
    recent = takewhile(lambda period: period.end > start, reversed(periods))
    shared = sum(_milliseconds(max(start, each.start), min(end, each.end)) for each in recent)
    return min(shared, _milliseconds(start, end))


def pace_of(timed_attempts: int, seconds: float) -> float | None:
    enough = seconds >= _LEAST_SECONDS_FOR_A_PACE and timed_attempts > 0
    return timed_attempts / seconds * 3600 if enough else None


def _take_from_newest(days: dict[date, int], attempts: int, first: date | None = None) -> None:
    while attempts and days:
        day = first if first and first in days else max(days)
        taken = min(attempts, days[day])
        days[day] -= taken
        attempts -= taken
        if not days[day]:
            del days[day]
