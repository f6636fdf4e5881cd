"""The rule's state all along a hunt. It is derived, so marking an earlier attempt just works."""

from collections.abc import Iterator, Mapping, Sequence
from math import fsum

from msgspec.structs import replace

from huntui.catalog.odds import Odds
from huntui.hunt.timeline import Entry, Timeline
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
    changes = {change.attempt: timeline.odds_used[change.odds] for change in timeline.odds_changes}
    odds = changes.get(0, timeline.odds_used[0])
    stops, rerolled = {0, timeline.total, *(mark.attempt for mark in timeline.marks)}, False
    stops |= {change.attempt for change in real_odds_changes(timeline)}
    is_reroll_from = {end: False for _, end in timeline.rerolls}
    is_reroll_from |= {start: True for start, _ in timeline.rerolls}
    starts, state = sorted(stops | is_reroll_from.keys()), START
    for start, end in zip(starts, [*starts[1:], timeline.total], strict=True):
        state, told = after_marks(odds.rule, state, timeline.marks_on(start))
        if (new := changes.get(start, odds)) is not odds:
            # A state typed along with new odds is meant for the new odds.
            state, odds = with_values(new.rule, carried(state, odds.rule, new.rule), told), new
        rerolled = is_reroll_from.get(start, rerolled)
        yield HuntStretch(
            odds.rule, state, end - start, rerolled, start=start, odds=odds, told=told
        )
        state = after_attempts(odds.rule, state, end - start, rerolled)


def real_odds_changes(timeline: Timeline) -> list[Entry]:
    """Without the odds that the hunt began on, and changes that left the odds as they were."""
    last_on_each = {change.attempt: change for change in timeline.odds_changes}
    before = last_on_each.pop(0).odds if 0 in last_on_each else 0
    real = []
    for change in last_on_each.values():
        if change.odds != before:
            real.append(change)
        before = change.odds
    return real


def after_marks(rule: Rule, state: State, marks: Sequence[Entry]) -> tuple[State, dict[str, int]]:
    """The state after the marks on one attempt, and the values that they set outright."""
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
