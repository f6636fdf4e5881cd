"""Edits of the time hunted: the stopwatch, and a typed total."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from huntui.errors import InputError
from huntui.hunt.editing.edits import Edit
from huntui.hunt.events import Change, StopwatchSet, TimeTyped
from huntui.hunt.hunt import Hunt
from huntui.wording import duration

MOST_HOURS = 1_000_000


def start_stopwatch(hunt: Hunt) -> Sequence[Change]:
    if not hunt.takes_attempts:
        raise InputError(f'"{hunt.title}" is finished, so its stopwatch stays off.')
    if hunt.activity.running_since:
        raise InputError("The stopwatch is already running.")
    return [StopwatchSet(running=True)]


def stop_stopwatch(now: datetime, after_hours: float | None = None) -> Edit:
    """The edit that stops the stopwatch.

    One that was left running is stopped as of so many hours after its start.
    """

    def edit(hunt: Hunt) -> Sequence[Change]:
        if not (since := hunt.activity.running_since):
            raise InputError("The stopwatch is not running.")
        if after_hours is None:
            return [StopwatchSet(running=False)]
        if after_hours * 3600 > (ran := max((now - since).total_seconds(), 0)):
            raise InputError(f"The stopwatch has only run for {duration(ran)}.")
        return [StopwatchSet(running=False, date=since + timedelta(hours=after_hours))]

    return edit


def set_hours(hours: float) -> Edit:
    def edit(_: Hunt) -> Sequence[Change]:
        if not 0 <= hours <= MOST_HOURS:
            raise InputError(f"The time hunted is from 0 to {MOST_HOURS:,} hours.")
        return [TimeTyped(round(hours * 3600, 3))]

    return edit
