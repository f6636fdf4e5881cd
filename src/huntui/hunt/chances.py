"""Where a hunter stands among all who set out for the same find in the same way."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from math import fsum
from typing import NamedTuple

from huntui.errors import TooLargeError
from huntui.hunt.hunt import Find, Hunt
from huntui.hunt.stretches import Span, spans
from huntui.hunt.timeline import Timeline
from huntui.stats.model.bounds import least_attempts
from huntui.stats.model.state import State, after_attempts, next_chance, values_of
from huntui.stats.solvers.next_find import TIE, Crowd

_SHARED_BY_ALL = ("chain", "pulls", "finds")  # The rest of the state is this hunter's own luck.


class _Leg(NamedTuple):
    start: int  # As a count.
    crowd: Crowd
    rerolled: bool


class Outlook:
    """The chance of one find by any count: along these spans, and on under the last one's rule."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self.spans = spans

    @cached_property
    def _legs(self) -> list[_Leg]:
        first = self.spans[0]
        legs = [_Leg(0, Crowd.at(first.odds.rule, first.state), first.rerolled)]
        for before, span in zip(self.spans, self.spans[1:], strict=False):
            told = {name: value for name, value in span.told.items() if name in _SHARED_BY_ALL}
            crowd = legs[-1].crowd.after(before.attempts, before.rerolled)
            legs.append(
                _Leg(span.start - first.start, crowd.under(span.odds.rule, told), span.rerolled)
            )
        return legs

    @cached_property
    def expected_finds(self) -> float:
        return fsum(span.expected_finds for span in self.spans)

    def _leg_before(self, count: int) -> _Leg:
        return self._legs[max(bisect_left(self._legs, count, key=lambda leg: leg.start) - 1, 0)]

    def chance_by(self, count: int) -> float:
        leg = self._leg_before(count)
        return _crowd_after(leg.crowd, count - leg.start, leg.rerolled).chance

    def chances_by(self, counts: Iterable[int]) -> Iterator[float]:
        """`chance_by` for rising counts, each going on from the one before."""
        at = self._legs[0]
        for count in counts:
            leg = self._leg_before(count)
            at = leg if leg.start > at.start else at
            at = _Leg(count, at.crowd.after(count - at.start, at.rerolled), at.rerolled)
            yield at.crowd.chance

    def quantile(self, chance: float) -> int | None:
        """The count by which this share of hunters have the find."""
        goal, last = chance * (1 - TIE), self._legs[-1]
        if last.crowd.chance >= goal:
            return least_attempts(lambda count: self.chance_by(count) >= goal, last.start)
        more = last.crowd.attempts_until(chance)
        return None if more is None else last.start + more


@lru_cache(maxsize=256)
def _crowd_after(crowd: Crowd, attempts: int, rerolled: bool) -> Crowd:
    """Goes on from the nearest rounder number, so that one more press is about one more step."""
    last_bit = attempts & -attempts
    if last_bit == attempts:
        return crowd.after(attempts, rerolled)
    return _crowd_after(crowd, attempts - last_bit, rerolled).after(last_bit, rerolled)


@lru_cache(maxsize=16)
def _settled_spans(timeline: Timeline) -> list[Span]:
    return list(spans(timeline))


@lru_cache(maxsize=16)
def _outlook(timeline: Timeline, start: int, end: int | None) -> Outlook:
    every = _settled_spans(timeline)
    first = bisect_left(every, start, key=lambda span: span.start)
    last = len(every) if end is None else bisect_left(every, end, key=lambda span: span.start)
    return Outlook(every[first : max(last, first + 1)])


def _settled(timeline: Timeline) -> Timeline:
    """The part that a press leaves alone, so what is derived from it can be kept."""
    return timeline.cut_to(timeline.total - timeline.open_attempts)


def outlook(hunt: Hunt) -> Outlook:
    """For the find that `hunt.count` counts toward. The same object from press to press."""
    if find := hunt.winning_find:
        return _outlook(hunt.timeline, find.start, find.mark.position)
    return _outlook(_settled(hunt.timeline), hunt.timeline.last_find, None)


def chance_so_far(hunt: Hunt) -> float | None:
    """The share of hunters who would have had this find by now. None if too large to work out."""
    return _chance(outlook(hunt), hunt.count)


def expected_so_far(hunt: Hunt) -> float:
    """The finds expected of the attempts in `hunt.count`."""
    view = outlook(hunt)
    last = view.spans[-1]
    rest = hunt.count - (last.end - view.spans[0].start)
    return view.expected_finds + last._replace(attempts=rest).expected_finds


def chance_of_find(hunt: Hunt, find: Find) -> float | None:
    """The chance so far at the moment that it came. A second one on an attempt has none."""
    if not find.attempts:
        return None
    return _chance(_outlook(hunt.timeline, find.start, find.mark.position), find.attempts)


def _chance(outlook: Outlook, count: int) -> float | None:
    try:
        return outlook.chance_by(count)
    except TooLargeError:
        return None


def state_now(hunt: Hunt) -> State:
    settled = _settled_spans(_settled(hunt.timeline))[-1]
    return after_attempts(hunt.odds.rule, settled.state, hunt.timeline.open_attempts)


def values_now(hunt: Hunt) -> dict[str, int]:
    """The state by the names that `--at` takes."""
    return values_of(hunt.odds.rule, state_now(hunt))


def next_attempt(hunt: Hunt) -> float:
    """The chance that the next attempt is the find."""
    return next_chance(hunt.odds.rule, state_now(hunt))


def attempts_for_even_odds(hunt: Hunt) -> int | None:
    """From the state now, the further attempts that give a find half of the time."""
    return Crowd.at(hunt.odds.rule, state_now(hunt)).attempts_until(0.5)
