"""Everyone who started together and still waits for the find. Plain `math`, for the key path."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import ceil, expm1, fsum, inf, log, log1p
from operator import mul

from huntui.stats.model.bounds import TIE, least_attempts, uncertain
from huntui.stats.model.curve import log_of_none
from huntui.stats.model.rule import Chances, Deck, Rule, is_flat
from huntui.stats.model.state import (
    State,
    after_attempts,
    attempts_to_promised_find,
    carried,
    chance_of_draw,
    find_chances_along,
    live_milestones,
    position,
    with_values,
)
from huntui.stats.solvers.climb import Climb, climb_of

_MOST_PLAIN_WORK = 1_000_000  # Attempts times states. Past it, NumPy is worth its import.
_STEP_OVERHEAD = 60  # In the same unit.

ByStreak = dict[int, list[float]]  # For each situation, the share of hunters at each streak.


class WaitingHunters:
    """The hunters who set out together and have not had the find, and the states they are in.

    Phases and breaks spread them over streaks and situations; they agree on all other state.
    """

    def __init__(
        self, rule: Rule, weights: Mapping[State, float], log_waiting: float = 0.0
    ) -> None:
        self.rule, self.weights, self.log_waiting = rule, weights, log_waiting

    @classmethod
    def at(cls, rule: Rule, state: State) -> "WaitingHunters":
        return cls(rule, {state: 1.0})

    @property
    def chance(self) -> float:
        """The share who have had the find."""
        chance = abs(expm1(self.log_waiting))
        return chance if self.log_waiting in (0, -inf) else uncertain(chance)

    def under(self, rule: Rule, values: Mapping[str, int] | None = None) -> "WaitingHunters":
        """These hunters after a change of rule, or of a value that all of them share."""
        weights: dict[State, float] = {}
        for state, weight in self.weights.items():
            moved = carried(state, self.rule, rule)
            moved = with_values(rule, moved, values) if values else moved
            weights[moved] = weights.get(moved, 0.0) + weight
        return WaitingHunters(rule, weights, self.log_waiting)

    def after(self, attempts: int, rerolled: bool = False) -> "WaitingHunters":
        if not attempts or self.log_waiting == -inf:
            return self
        rule, state = self.rule, next(iter(self.weights))
        if (attempts_to_promised_find(rule, state) or inf) <= attempts:
            return WaitingHunters(rule, self.weights, -inf)
        if isinstance(rule, Deck) or self._stays_together():
            moved = after_attempts(rule, state, attempts, rerolled)
            gone = _log_of_no_find(rule, state, attempts, rerolled)
            return WaitingHunters(rule, {moved: 1.0}, self.log_waiting + gone)
        if attempts > _plain_steps(rule) and not rerolled:
            return self._leap(rule, attempts)
        gone, by_streak = deque(islice(_steps(rule, self.weights, rerolled), attempts), 1).pop()
        streak, _, pulls, finds = after_attempts(rule, state, attempts, rerolled)
        whole, differ = sum(map(sum, by_streak.values())), rule.streaks_differ
        weights = {
            State(place if differ else streak, situation, pulls, finds): weight / whole
            for situation, streaks in by_streak.items()
            for place, weight in enumerate(streaks)
            if weight
        }
        return WaitingHunters(rule, weights or self.weights, self.log_waiting + gone)

    def attempts_until(self, chance: float) -> int | None:
        """The least further attempts after which this share have had the find."""
        rule, goal = self.rule, log1p(-chance * (1 - TIE)) - self.log_waiting
        if goal >= 0:
            return 0
        if is_flat(rule):
            each = _log_of_no_find(rule, State(), 1, False)
            return max(ceil(goal / each), 1) if each else None
        if isinstance(rule, Chances) and not self._stays_together():
            promised = attempts_to_promised_find(rule, next(iter(self.weights)))
            steps = islice(_steps(rule, self.weights, False), min(_plain_steps(rule), 2000))
            for attempts, (gone, _) in enumerate(steps, 1):
                if gone <= goal or attempts == promised:
                    return attempts
            from huntui.stats.solvers.markov_chain import MarkovWait

            return MarkovWait(rule, self.weights, 1).quantile(-expm1(goal))
        return least_attempts(lambda n: self.after(n).log_waiting - self.log_waiting <= goal)

    def _stays_together(self) -> bool:
        """Whether all are in one state, which no phase or break would change."""
        if isinstance(self.rule, Deck):
            return True
        outcomes, curve = self.rule.outcomes, self.rule.curve
        is_safe = not curve.wraps_at and next(iter(self.weights)).streak >= curve.settles_at
        return (
            len(self.weights) == 1
            and not outcomes.names
            and (not self.rule.has_pity or outcomes.situations[0].share == 1)
            and (not self.rule.can_break or is_safe)
        )

    def _leap(self, rule: Chances, attempts: int) -> "WaitingHunters":
        first = self.after(min(_plain_steps(rule), 500))
        if first.log_waiting == -inf:
            return first  # Most pity rules end long before NumPy would have loaded.
        from huntui.stats.solvers.markov_chain import still_waiting

        gone, weights = still_waiting(rule, self.weights, attempts)
        return WaitingHunters(rule, weights or self.weights, self.log_waiting + gone)


class BoundedWait:
    """The wait under a pity that makes the find sure within `most` attempts, in one pass."""

    def __init__(self, rule: Chances, state: State, most: int) -> None:
        steps = islice(_steps(rule, {state: 1.0}, False), most - 1)
        self._chances = [0.0, *(abs(expm1(gone)) for gone, _ in steps), 1.0]

    def chances_by(self, counts: Iterable[int]) -> Iterator[float]:
        return (self._chances[min(count, len(self._chances) - 1)] for count in counts)

    def quantile(self, chance: float) -> int:
        return bisect_left(self._chances, chance * (1 - TIE))


def _plain_steps(rule: Chances) -> int:
    return _MOST_PLAIN_WORK // (rule.streaks + _STEP_OVERHEAD) + 1


def _log_of_no_find(rule: Rule, state: State, attempts: int, rerolled: bool) -> float:
    if isinstance(rule, Deck):
        draws = range(min(attempts, max(rule.size - state.pulls, 1)))
        chances = (chance_of_draw(rule, state.pulls + drawn, state.finds) for drawn in draws)
        return fsum(map(log_of_none, chances))
    segments = find_chances_along(rule, state, attempts, rerolled)
    return fsum(log_of_none(chance, length * rule.rolls) for chance, length in segments)


def _steps(
    rule: Chances, weights: Mapping[State, float], rerolled: bool
) -> Iterator[tuple[float, ByStreak]]:
    """After each attempt: the logarithm of the share still waiting, and where, in proportion."""
    curve, situations, clock = rule.curve, rule.outcomes.situations, next(iter(weights))
    by_streak: ByStreak = {}
    for state, weight in weights.items():
        streaks, place = by_streak.setdefault(state.situation, []), rule.place_of(state.streak)
        streaks += [0.0] * (place + 1 - len(streaks))
        streaks[place] += weight
    climb, can_break, streaks_differ = climb_of(rule), rule.can_break, rule.streaks_differ
    hits, misses = climb.hits, climb.misses
    grants = [each for each in live_milestones(rule, clock) if each.gives == "guarantee"]
    gone, found, made = 0.0, 0.0, 0
    while by_streak:
        if not streaks_differ:
            hit = curve.at(position(rule, clock) + (0 if rerolled else made))
            hits, misses = [hit], [1 - hit]
        moved, phased = {}, []
        for situation, streaks in by_streak.items():
            hit = sum(map(mul, streaks, hits))
            moved[situation] = _grown(climb, map(mul, streaks, misses))
            if can_break:
                moved[situation][0] += sum(map(mul, streaks, climb.breaks))
            for outcome in situations[situation].outcomes:
                if outcome.is_find:
                    found += hit * outcome.chance
                elif hit and outcome.chance:
                    # A phase ends a pity, but a chain goes on.
                    after = _grown(climb, map(mul, streaks, hits)) if can_break else [hit]
                    phased.append((outcome.leads_to, [each * outcome.chance for each in after]))
        for situation, streaks in phased:
            _join(moved, situation, streaks)
        if any(each.times_due(clock.pulls + made, 1) for each in grants):
            moved = _guaranteed(rule, moved)
        by_streak, made = moved, made + 1
        if found > 0.5:  # Rescaled only now and then: often enough to keep every digit.
            waiting = sum(map(sum, moved.values()))
            gone, found = gone + (log(waiting) if waiting else -inf), 0.0
            by_streak = {
                situation: [s / waiting for s in each]
                for situation, each in moved.items()
                if waiting
            }
        yield gone + log1p(-found), by_streak


def _grown(climb: Climb, weights: Iterable[float]) -> list[float]:
    """These hunters, each with a streak that is one longer."""
    grown = [0.0, *weights]
    if len(grown) > len(climb.hits):
        grown[climb.after_top] += grown.pop()
    return grown


def _join(by_streak: ByStreak, situation: int, weights: Sequence[float]) -> None:
    merged = by_streak.setdefault(situation, [])
    merged += [0.0] * (len(weights) - len(merged))
    for place, weight in enumerate(weights):
        merged[place] += weight


def _guaranteed(rule: Chances, by_streak: ByStreak) -> ByStreak:
    granted: ByStreak = {}
    for situation, weights in by_streak.items():
        _join(granted, rule.outcomes.guaranteed(situation), weights)
    return granted
