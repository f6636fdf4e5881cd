"""Edits of the time hunted: the stopwatch, and a typed total."""

from collections.abc import Sequence
from datetime import datetime

from huntui.errors import InputError
from huntui.hunt.edits import Edit
from huntui.hunt.events import Change, StopwatchSet, TimeTyped
from huntui.hunt.hunt import Hunt

MOST_HOURS = 1_000_000


def start_stopwatch(hunt: Hunt) -> Sequence[Change]:
    if hunt.is_finished:
        raise InputError(f'"{hunt.name}" is finished, so its stopwatch stays off.')
    if hunt.activity.running_since:
        raise InputError("The stopwatch is already running.")
    return [StopwatchSet(running=True)]


def stop_stopwatch(now: datetime, when: datetime | None = None) -> Edit:
    """`when` is the moment at which it should have stopped, if it was left running."""

    def edit(hunt: Hunt) -> Sequence[Change]:
        if not (since := hunt.activity.running_since):
            raise InputError("The stopwatch is not running.")
        if when and not since <= when <= now:
            raise InputError(f"It can stop between its start, {since:%Y-%m-%d %H:%M:%S}, and now.")
        return [StopwatchSet(running=False, date=when)]

    return edit


def set_hours(hours: float) -> Edit:
    def edit(_: Hunt) -> Sequence[Change]:
        if not 0 <= hours <= MOST_HOURS:
            raise InputError(f"The time hunted is from 0 to {MOST_HOURS:,} hours.")
        return [TimeTyped(round(hours * 3600, 3))]

    return edit
