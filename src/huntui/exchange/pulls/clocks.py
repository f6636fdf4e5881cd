"""Puts a hunt's pulls and a file's on one clock, as tools disagree on time zones."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from itertools import pairwise

from msgspec.structs import replace

from huntui.exchange.pulls.banner_history import BannerHistory, Second, is_between_zones

_ENDS = 2  # The first second of an export may be a cut ten-pull, so the next is tried too.


def retimed(history: BannerHistory, time: Callable[[datetime], datetime]) -> BannerHistory:
    reading = history.reading
    return history._replace(
        seconds=[replace(each, at=time(each.at)) for each in history.seconds],
        reading=reading._replace(
            repeats=Counter({time(at): count for at, count in reading.repeats.items()}),
            moved={time(other): time(kept) for other, kept in reading.moved.items()},
            numbered=set(map(time, reading.numbered)),
        ),
    )


def shift_onto(known: Sequence[Second], arriving: Sequence[Second]) -> timedelta | None:
    """What to add to the file's times, if it has the hunt's pulls at other hours."""
    twins, strangers = twins_at(known, arriving, timedelta())
    if len(twins) > strangers:
        return None
    sure = {}
    for shift in shifts_between(known, arriving):
        moved, unmatched = twins_at(known, arriving, shift)
        # An export has every pull of its span, so the hunt cannot have others in between.
        if len(moved) > unmatched and _are_the_same_pulls(moved, shift, strangers > 2):
            sure[shift] = len(moved) - unmatched
    return max(sure, key=sure.__getitem__, default=None)


def shifts_between(known: Sequence[Second], arriving: Sequence[Second]) -> list[timedelta]:
    """Histories that overlap share the start of one of them."""
    shifts = {old.at - new.at for new in arriving[:_ENDS] for old in known}
    shifts |= {old.at - new.at for old in known[:_ENDS] for new in arriving}
    return sorted((each for each in shifts if each and is_between_zones(each)), key=abs)


def twins_at(
    known: Sequence[Second], arriving: Sequence[Second], shift: timedelta
) -> tuple[list[tuple[Second, Second]], int]:
    """The seconds that both have after this shift; and how many in their overlap only one has."""
    if not known:
        return [], 0
    by_time = {second.at: second for second in known}
    twins = [(old, new) for new in arriving if (old := by_time.get(new.at + shift))]
    start = max(known[0].at, arriving[0].at + shift)
    end = min(known[-1].at, arriving[-1].at + shift)
    inside = sum(start <= each.at <= end for each in known)
    inside += sum(start <= each.at + shift <= end for each in arriving)
    return twins, inside - 2 * len(twins)


def _are_the_same_pulls(
    twins: Sequence[tuple[Second, Second]], shift: timedelta, must_overlap: bool
) -> bool:
    if any(old.pull_id and old.pull_id == new.pull_id for old, new in twins):
        return True
    if any(old.pulls != new.pulls for old, new in twins[1:-1]):
        return False
    if must_overlap and len(twins) > 2:
        return True
    if all(old.pull_id and new.pull_id for old, new in twins):
        return _has_telling_gaps(twins, shift)  # Other ids are other pulls, or another tool's.
    return is_no_coincidence(twins, shift)


def is_no_coincidence(twins: Sequence[tuple[Second, Second]], shift: timedelta) -> bool:
    has_same_hit = any(old.hits and old.shape == new.shape for old, new in twins)
    return has_same_hit or _has_telling_gaps(twins, shift)


def _has_telling_gaps(twins: Sequence[tuple[Second, Second]], shift: timedelta) -> bool:
    """Whether pulling on at a steady pace would not give these times too."""
    gaps = {later.at - new.at for (_, new), (_, later) in pairwise(twins)}
    return len(gaps) > 1 or (len(twins) > 2 and bool(shift % gaps.pop()))
