"""When a hunt was hunted: attempts by local day, sittings, and pace."""

from collections.abc import Iterable
from datetime import date, datetime

from msgspec import Struct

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


class Activity(Struct, frozen=True):
    days: dict[date, int] = {}
    sittings: tuple[Sitting, ...] = ()
    seconds: float = 0.0
    timed_attempts: int = 0

    @property
    def pace(self) -> float | None:
        """Attempts an hour, once there is enough to go by."""
        return pace_of(self.timed_attempts, self.seconds)

    def on(self, day: date) -> int:
        return self.days.get(day, 0)

    def with_attempts(self, events: Iterable[Attempts], idle_seconds: float) -> "Activity":
        """The activity after these events. A pause over `idle_seconds` ends a sitting.

        Only presses make sittings. A start or a correction was not hunted on any known day.
        """
        days, sittings = dict(self.days), list(self.sittings)
        milliseconds, timed = round(self.seconds * 1000), self.timed_attempts
        for event in events:
            at, amount = event.at, event.amount
            if at is None or event.origin in ("start", "correction"):
                continue
            if amount > 0:
                days[at.date()] = days.get(at.date(), 0) + amount
            else:
                _take_from_newest(days, -amount)
            if event.origin != "press":
                continue
            last = sittings[-1] if sittings else None
            if last and 0 <= (pause := (at - last.end).total_seconds()) <= idle_seconds:
                attempts = max(last.attempts + amount, 0)
                sittings[-1] = Sitting(last.start, at, attempts, last.untimed)
                # Whole numbers add up the same however the events are batched.
                milliseconds += round(pause * 1000)
                timed += attempts - last.attempts
            elif amount > 0:
                sittings.append(Sitting(at, at, amount, amount))
        return Activity(days, tuple(sittings), milliseconds / 1000, timed)

    def without_newest(self, attempts: int) -> "Activity":
        days = dict(self.days)
        _take_from_newest(days, attempts)
        return Activity(days, self.sittings, self.seconds, self.timed_attempts)


def pace_of(timed_attempts: int, seconds: float) -> float | None:
    enough = seconds >= _LEAST_SECONDS_FOR_A_PACE and timed_attempts > 0
    return timed_attempts / seconds * 3600 if enough else None


def _take_from_newest(days: dict[date, int], attempts: int) -> None:
    while attempts and days:
        day = max(days)
        taken = min(attempts, days[day])
        days[day] -= taken
        attempts -= taken
        if not days[day]:
            del days[day]
