"""Any rule at all, as a Markov chain advanced attempt by attempt, or in leaps by squaring."""

from bisect import bisect_right, insort
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, reduce
from math import inf, lcm, log, log1p, sqrt
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from huntui.stats.model.bounds import TIE, is_sure, least_attempts
from huntui.stats.model.rule import Chances
from huntui.stats.model.state import State, after_attempts, live_milestones, position
from huntui.stats.solvers.distributions import Distribution, Floats, Wait, too_large
from huntui.stats.solvers.steady_state import rate_by_chance
from huntui.stats.solvers.transitions import AttemptKind, StateSpace, Transition

_MOST_STATES = 300_000
_MOST_DENSE_STATES = 1_000
_BUDGET = 1.2  # Estimated seconds. An estimate, so that what is refused never depends on load.
_NOBODY = 1e-140


class Snapshot(NamedTuple):
    """The share of hunters in each state after so many attempts, and their mean score."""

    attempts: int
    weights: Floats
    score: float
    timed_score: float

    def on(self, transition: Transition) -> "Snapshot":
        # Not `@`, which wakes BLAS threads: on a busy machine that takes many times as long.
        score = float(np.einsum("i,i", transition.score, self.weights))
        timed = self.attempts * score + float(
            np.einsum("i,i", transition.timed_score, self.weights)
        )
        moved = transition.matrix @ self.weights
        return Snapshot(
            self.attempts + transition.attempts, moved, self.score + score, self.timed_score + timed
        )


class MarkovChain:
    """After a lead-in, the kinds of attempt come round in a fixed period."""

    def __init__(self, space: StateSpace, weights: Mapping[State, float]) -> None:
        if space.size > _MOST_STATES:
            raise too_large()
        self.space, self._rule, self._clock = space, space.rule, next(iter(weights))
        self._milestones = live_milestones(self._rule, self._clock)
        curve = self._rule.curve
        ends = [each.at - self._clock.pulls for each in self._milestones if not each.repeats]
        if not (self._rule.streaks_differ or curve.wraps_at):
            ends.append(curve.settles_at - position(self._rule, self._clock))
        self.lead_in = max([0, *ends])
        lap = 1 if self._rule.streaks_differ else curve.wraps_at or 1
        self.period = lcm(lap, *(each.at for each in self._milestones if each.repeats))
        start = np.zeros(space.size)
        for state, weight in weights.items():
            start[space.index(state.situation, state.streak)] += weight
        self._snapshots = [Snapshot(0, start, 0.0, 0.0)]
        self._transitions: dict[AttemptKind, Transition] = {}
        # Transitions over 1, 2, 4... attempts of a kind, or (for None) whole periods.
        self._ladders: dict[AttemptKind | None, list[Transition]] = {}
        self._step_cost = 1.2e-5 + 4e-9 * space.size
        self._squaring_cost = 4e-5 + 5e-11 * space.size**3
        self._spent = 0.0

    def at(self, attempts: int) -> Snapshot:
        key = attrgetter("attempts")
        snapshot = self._snapshots[bisect_right(self._snapshots, attempts, key=key) - 1]
        while snapshot.attempts < attempts and self.waiting(snapshot) > _NOBODY:
            # Doubling notices early when everybody is done.
            snapshot = self._go(snapshot, min(attempts, 2 * snapshot.attempts + 256))
            if len(self._snapshots) * self.space.size < 10_000_000:
                insort(self._snapshots, snapshot, key=key)
        return snapshot

    def waiting(self, snapshot: Snapshot) -> float:
        return float(snapshot.weights[:-1].sum()) if self.space.stops else 1.0

    def done_by_each(self, attempts: int) -> Floats:
        """The share who are done after each number of attempts, from 0."""
        weights = self._snapshots[0].weights
        done = [weights[-1:]]
        for kind, length in self.kinds(0, attempts):
            while length:
                block = (self._transition(kind).matrix @ weights)[:, None]
                while self.space.size <= 64 and block.shape[1] < min(length, 4096):
                    leap = self._rung(kind, block.shape[1].bit_length() - 1)
                    block = np.hstack([block, leap.matrix @ block])[:, :length]
                self._spend(self._step_cost / 2)
                weights, length = block[:, -1], length - block.shape[1]
                done.append(block[-1].copy())
        return np.concatenate(done)

    def _go(self, snapshot: Snapshot, end: int) -> Snapshot:
        stepping_cost = (end - snapshot.attempts) * self._step_cost
        leaps = self.space.size <= _MOST_DENSE_STATES and (
            bool(self._ladders) or stepping_cost > 8 * self._squaring_cost
        )
        if not leaps:
            self._spend(stepping_cost)
            for kind, length in self.kinds(snapshot.attempts, end):
                snapshot = reduce(Snapshot.on, [self._transition(kind)] * length, snapshot)
            return snapshot
        aligned = max(
            snapshot.attempts + (self.lead_in - snapshot.attempts) % self.period, self.lead_in
        )
        if end - aligned >= self.period:
            snapshot = self._climb(
                self._along(snapshot, aligned), None, (end - aligned) // self.period
            )
        return self._along(snapshot, end)

    def _along(self, snapshot: Snapshot, end: int) -> Snapshot:
        for kind, length in self.kinds(snapshot.attempts, end):
            snapshot = self._climb(snapshot, kind, length)
        return snapshot

    def _climb(self, snapshot: Snapshot, kind: AttemptKind | None, times: int) -> Snapshot:
        return reduce(Snapshot.on, self._rungs(kind, times), snapshot)

    def _rungs(self, kind: AttemptKind | None, times: int) -> list[Transition]:
        return [self._rung(kind, bit) for bit in range(times.bit_length()) if times >> bit & 1]

    def _rung(self, kind: AttemptKind | None, bit: int) -> Transition:
        if kind not in self._ladders:
            self._ladders[kind] = [self._transition(kind).dense() if kind else self._over_period()]
        ladder = self._ladders[kind]
        while len(ladder) <= bit:
            ladder.append(self._join(ladder[-1], ladder[-1]))
        return ladder[bit]

    def _over_period(self) -> Transition:
        kinds = self.kinds(self.lead_in, self.lead_in + self.period)
        return reduce(
            self._join, (transition for kind, n in kinds for transition in self._rungs(kind, n))
        )

    def _join(self, first: Transition, second: Transition) -> Transition:
        self._spend(self._squaring_cost)
        return first.then(second)

    def _transition(self, kind: AttemptKind) -> Transition:
        if kind not in self._transitions:
            self._spend(2e-3)
            self._transitions[kind] = self.space.transition(kind)
        return self._transitions[kind]

    def kinds(self, made: int, end: int) -> Iterator[tuple[AttemptKind, int]]:
        """Each kind of attempt from `made` to `end`, and how many of it come together."""
        rule = self._rule
        while made < end:
            chance, length = 0.0, None
            if not rule.streaks_differ:
                chance, length = rule.curve.segment_at(position(rule, self._clock) + made)
            dues = [(each, each.due_in(self._clock.pulls + made)) for each in self._milestones]
            kind = AttemptKind(chance, tuple(each for each, due in dues if due == 1))
            ends = [max(due - 1, 1) for _, due in dues if due]
            length = min([length or end, end - made, *ends])
            self._spend(2e-6)
            yield kind, length
            made += length

    def _spend(self, seconds: float) -> None:
        self._spent += seconds
        if self._spent > _BUDGET:
            raise too_large()

    def renew_budget(self) -> None:
        self._spent = 0.0


class MarkovWait(Wait):
    def __init__(self, rule: Chances, weights: Mapping[State, float], finds: int) -> None:
        self._markov = MarkovChain(StateSpace(rule, finds + 1, stops=True), weights)
        lasting = [each for each in live_milestones(rule, next(iter(weights))) if each.repeats]
        self._keeps_finding = rate_by_chance(rule) > 0 or any(
            not each.cancelled_by_find for each in lasting
        )
        # With nothing to come in the long run, whoever still waits by now waits for good.
        self._dries_up_at = (self._markov.lead_in + self._markov.period + 256) * 1024

    @cached_property
    def moments(self) -> tuple[float, float]:
        markov, attempts = self._markov, 256
        while markov.waiting(snapshot := markov.at(attempts)) * float(attempts) ** 2 > 1e-16:
            if markov.waiting(snapshot) <= _NOBODY:
                break
            if not self._keeps_finding and attempts > self._dries_up_at:
                return inf, inf
            attempts += attempts // 2
        return snapshot.score, sqrt(
            max(2 * snapshot.timed_score + snapshot.score - snapshot.score**2, 0)
        )

    def _by(self, attempts: int) -> float:
        self._markov.renew_budget()
        return min(float(self._markov.at(attempts).weights[-1]), 1.0)

    def _cumulative(self, attempts: int) -> Floats:
        self._markov.renew_budget()
        return np.minimum(self._markov.done_by_each(attempts), 1.0)

    def _quantile(self, chance: float) -> int | None:
        if self._keeps_finding:
            return super()._quantile(chance)
        return least_attempts(lambda n: self._by(n) >= chance * (1 - TIE), self._dries_up_at)


def finds_by_markov_chain(rule: Chances, state: State, attempts: int, most: int) -> Distribution:
    """The finds in so many attempts, with `most` standing for that many or more."""
    space = StateSpace(rule, most + 1, stops=True)
    weights = MarkovChain(space, {state: 1.0}).at(attempts).weights
    return Distribution(
        0, np.append(weights[:-1].reshape(most, space.width).sum(axis=1), weights[-1])
    )


def expected_by_markov_chain(rule: Chances, state: State, attempts: int) -> float:
    return expected_along(rule, state, [attempts])[0]


def expected_along(rule: Chances, state: State, counts: Sequence[int]) -> list[float]:
    """The mean finds after each of these numbers of attempts."""
    levels = 2 if any(each.cancelled_by_find for each in rule.milestones) else 1
    markov = MarkovChain(StateSpace(rule, levels, stops=False), {state: 1.0})
    markov.at(max(counts))  # The rest then reuse its leaps.
    markov.renew_budget()
    return [markov.at(attempts).score for attempts in counts]


def still_waiting(
    rule: Chances, weights: Mapping[State, float], attempts: int
) -> tuple[float, dict[State, float]]:
    """The logarithm of the share with no find after so many attempts, and where they are."""
    markov = MarkovChain(StateSpace(rule, 2, stops=True), weights)
    snapshot = markov.at(attempts)
    waiting, found = markov.waiting(snapshot), float(snapshot.weights[-1])
    if waiting <= _NOBODY:
        sure = all(is_sure(rule, state, attempts, 1) for state in weights)
        return -inf if sure else log(_NOBODY), {}
    clock = after_attempts(rule, next(iter(weights)), attempts)
    moved = {}
    for index in np.flatnonzero(snapshot.weights[:-1]):
        situation, place = divmod(int(index), rule.streaks)
        streak = place if rule.streaks_differ else clock.streak
        state = clock._replace(situation=situation, streak=streak)
        moved[state] = float(snapshot.weights[index]) / waiting
    return log1p(-found) if found < 0.5 else log(waiting), moved
