"""The rule's state all along a hunt. It is derived, so marking an earlier attempt just works."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from math import fsum

from msgspec.structs import replace

from huntui.catalog.odds import Odds
from huntui.hunt.timeline import Batch, Mark, Timeline
from huntui.stats.model.rule import Deck, Rule, hard_pity
from huntui.stats.model.state import (
    START,
    State,
    after_attempts,
    after_hit,
    carried,
    expected_along,
    sparks_just_given,
    with_values,
)
from huntui.stats.model.stretch import Stretch
from huntui.stats.solvers.long_run import long_run_rate


class HuntStretch(Stretch, frozen=True, kw_only=True):
    """A stretch at its place in a hunt. It ends at the next mark or change of odds."""

    start: int
    odds: Odds  # Those that gave its rule.
    told: Mapping[str, int]  # What a break or a typed state set just before it.

    @property
    def end(self) -> int:
        return self.start + self.attempts

    @property
    def expected_finds(self) -> float:
        """The chance of a find on each of its attempts, added up."""
        rule = self.rule
        if (cap := hard_pity(rule)) and self.state.streak + self.attempts > cap:
            # A hit went unmarked somewhere in here, so no attempt's state is known.
            return self.attempts * long_run_rate(rule)
        return expected_along(rule, self.state, self.attempts, self.rerolled)


def stretches_of(timeline: Timeline) -> Iterator[HuntStretch]:
    """The timeline cut at each mark and change of odds, in order.

    The last stretch is empty: it stands for now, under the odds in force.
    """
    marks = {at: list(here) for at, here in groupby(timeline.marks, lambda mark: mark.position)}
    stops = sorted(marks, reverse=True)
    position, state, rule = 0, START, None
    for batch in (*timeline.batches, Batch(timeline.current, 0)):
        odds, end = timeline.odds_used[batch.odds], position + batch.attempts
        while True:
            told: dict[str, int] = {}
            if stops and stops[-1] == position:
                state, told = _after_marks(rule or odds.rule, state, marks[stops.pop()])
            if rule is not odds.rule:
                # A state typed along with new odds is meant for the new odds.
                state = with_values(odds.rule, carried(state, rule or odds.rule, odds.rule), told)
                rule = odds.rule
            attempts = min(stops[-1] if stops else end, end) - position
            yield HuntStretch(
                odds.rule, state, attempts, batch.rerolled, start=position, odds=odds, told=told
            )
            state = after_attempts(odds.rule, state, attempts, batch.rerolled)
            position += attempts
            if position == end:
                break


def _after_marks(rule: Rule, state: State, marks: list[Mark]) -> tuple[State, dict[str, int]]:
    told: dict[str, int] = {}
    sparks = sparks_just_given(rule, state)
    for mark in marks:
        if mark.kind == "spark" or (mark.is_find and sparks > 0):
            sparks -= 1  # A spark changes neither pity nor guarantee.
            state = state._replace(finds=state.finds + 1)
        elif mark.is_hit:
            state = after_hit(rule, state, mark.is_find)
            told = {name: value for name, value in told.items() if name == "chain"}
        else:
            broken = {"pulls": 0, "finds": 0} if isinstance(rule, Deck) else {"chain": 0}
            values = broken if mark.kind == "break" else dict(mark.values)
            state, told = with_values(rule, state, values), told | values
    return state, told


def expected_finds(timeline: Timeline) -> float:
    """The finds that each attempt was expected to give, from its state at the time, added up."""
    return fsum(stretch.expected_finds for stretch in stretches_of(timeline))


def stretches_ignoring_hits(timeline: Timeline) -> list[Stretch]:
    """The attempts as anyone might have made them: joined across this hunter's own hits."""
    joined: list[Stretch] = []
    for each in stretches_of(timeline):
        last = joined[-1] if joined else None
        if last and not each.told and (last.rule, last.rerolled) == (each.rule, each.rerolled):
            joined[-1] = replace(last, attempts=last.attempts + each.attempts)
        elif each.attempts:
            joined.append(Stretch(each.rule, each.state, each.attempts, each.rerolled))
    return joined
