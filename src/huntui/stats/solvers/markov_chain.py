"""Any rule at all, as a Markov chain walked attempt by attempt, or in leaps by squaring."""

from bisect import bisect_right, insort
from collections.abc import Iterator, Mapping
from functools import cached_property, reduce
from math import inf, lcm, log, log1p, sqrt
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from huntui.stats.model.bounds import is_sure, least_attempts
from huntui.stats.model.rule import Chances
from huntui.stats.model.state import State, after_attempts, live_milestones, position
from huntui.stats.solvers.distributions import Floats, Tally, Wait, too_large
from huntui.stats.solvers.long_run import rate_by_chance
from huntui.stats.solvers.next_find import TIE
from huntui.stats.solvers.transitions import Leg, Space, Turn

_MOST_STATES = 300_000
_MOST_DENSE_STATES = 1_000
_BUDGET = 1.2  # Estimated seconds. An estimate, so that what is refused never depends on load.
_NOBODY = 1e-140


class Stop(NamedTuple):
    attempts: int
    shares: Floats
    score: float
    timed_score: float

    def on(self, leg: Leg) -> "Stop":
        score = float(leg.score @ self.shares)
        timed = self.attempts * score + float(leg.timed_score @ self.shares)
        moved = leg.matrix @ self.shares
        return Stop(
            self.attempts + leg.attempts, moved, self.score + score, self.timed_score + timed
        )


class Walk:
    """After a lead-in, the turns of every rule come round in a fixed period."""

    def __init__(self, space: Space, shares: Mapping[State, float]) -> None:
        if space.size > _MOST_STATES:
            raise too_large()
        self.space, self._rule, self._clock = space, space.rule, next(iter(shares))
        self._milestones = live_milestones(self._rule, self._clock)
        curve = self._rule.curve
        ends = [each.at - self._clock.pulls for each in self._milestones if not each.repeats]
        if not (self._rule.has_pity or curve.wraps_at):
            ends.append(curve.settles_at - position(self._rule, self._clock))
        self.lead_in = max([0, *ends])
        self.period = lcm(
            curve.wraps_at or 1, *(each.at for each in self._milestones if each.repeats)
        )
        start = np.zeros(space.size)
        for state, share in shares.items():
            start[space.index(state.row, state.streak)] += share
        self._stops = [Stop(0, start, 0.0, 0.0)]
        self._legs: dict[Turn, Leg] = {}
        self._ladders: dict[Turn | None, list[Leg]] = {}  # Legs of 1, 2, 4... turns, or periods.
        self._step_cost = 1.2e-5 + 4e-9 * space.size
        self._squaring_cost = 4e-5 + 5e-11 * space.size**3
        self._spent = 0.0

    def at(self, attempts: int) -> Stop:
        key = attrgetter("attempts")
        stop = self._stops[bisect_right(self._stops, attempts, key=key) - 1]
        while stop.attempts < attempts and self.waiting(stop) > _NOBODY:
            # Doubling notices early when everybody is done.
            stop = self._go(stop, min(attempts, 2 * stop.attempts + 256))
            if len(self._stops) * self.space.size < 10_000_000:
                insort(self._stops, stop, key=key)
        return stop

    def waiting(self, stop: Stop) -> float:
        return float(stop.shares[:-1].sum()) if self.space.stops else 1.0

    def done_by_each(self, attempts: int) -> Floats:
        """The share who are done after each number of attempts, from 0."""
        shares = self._stops[0].shares
        done = [shares[-1:]]
        for turn, length in self._turns(0, attempts):
            while length:
                block = (self._leg(turn).matrix @ shares)[:, None]
                while self.space.size <= 64 and block.shape[1] < min(length, 4096):
                    leap = self._rung(turn, block.shape[1].bit_length() - 1)
                    block = np.hstack([block, leap.matrix @ block])[:, :length]
                self._spend(self._step_cost / 2)
                shares, length = block[:, -1], length - block.shape[1]
                done.append(block[-1].copy())
        return np.concatenate(done)

    def _go(self, stop: Stop, end: int) -> Stop:
        stepping_cost = (end - stop.attempts) * self._step_cost
        leaps = self.space.size <= _MOST_DENSE_STATES and (
            bool(self._ladders) or stepping_cost > 8 * self._squaring_cost
        )
        if not leaps:
            self._spend(stepping_cost)
            for turn, length in self._turns(stop.attempts, end):
                stop = reduce(Stop.on, [self._leg(turn)] * length, stop)
            return stop
        aligned = max(stop.attempts + (self.lead_in - stop.attempts) % self.period, self.lead_in)
        if end - aligned >= self.period:
            stop = self._climb(self._along(stop, aligned), None, (end - aligned) // self.period)
        return self._along(stop, end)

    def _along(self, stop: Stop, end: int) -> Stop:
        for turn, length in self._turns(stop.attempts, end):
            stop = self._climb(stop, turn, length)
        return stop

    def _climb(self, stop: Stop, turn: Turn | None, times: int) -> Stop:
        return reduce(Stop.on, self._rungs(turn, times), stop)

    def _rungs(self, turn: Turn | None, times: int) -> list[Leg]:
        return [self._rung(turn, bit) for bit in range(times.bit_length()) if times >> bit & 1]

    def _rung(self, turn: Turn | None, bit: int) -> Leg:
        if turn not in self._ladders:
            self._ladders[turn] = [self._leg(turn).dense() if turn else self._period_leg()]
        ladder = self._ladders[turn]
        while len(ladder) <= bit:
            ladder.append(self._join(ladder[-1], ladder[-1]))
        return ladder[bit]

    def _period_leg(self) -> Leg:
        turns = self._turns(self.lead_in, self.lead_in + self.period)
        return reduce(self._join, (leg for turn, n in turns for leg in self._rungs(turn, n)))

    def _join(self, first: Leg, second: Leg) -> Leg:
        self._spend(self._squaring_cost)
        return first.then(second)

    def _leg(self, turn: Turn) -> Leg:
        if turn not in self._legs:
            self._spend(2e-3)
            self._legs[turn] = self.space.leg(turn)
        return self._legs[turn]

    def _turns(self, made: int, end: int) -> Iterator[tuple[Turn, int]]:
        """Runs of like attempts."""
        rule = self._rule
        while made < end:
            chance, length = 0.0, None
            if not rule.has_pity:
                chance, length = rule.curve.run_at(position(rule, self._clock) + made)
            dues = [(each, each.due_in(self._clock.pulls + made)) for each in self._milestones]
            turn = Turn(chance, tuple(each for each, due in dues if due == 1))
            ends = [max(due - 1, 1) for _, due in dues if due]
            length = min([length or end, end - made, *ends])
            self._spend(2e-6)
            yield turn, length
            made += length

    def _spend(self, seconds: float) -> None:
        self._spent += seconds
        if self._spent > _BUDGET:
            raise too_large()

    def renew_budget(self) -> None:
        self._spent = 0.0


class WalkedWait(Wait):
    def __init__(self, rule: Chances, shares: Mapping[State, float], finds: int) -> None:
        self._walk = Walk(Space(rule, finds + 1, stops=True), shares)
        lasting = [each for each in live_milestones(rule, next(iter(shares))) if each.repeats]
        self._keeps_finding = rate_by_chance(rule) > 0 or any(
            not each.cancelled_by_find for each in lasting
        )
        # With nothing to come in the long run, whoever still waits by now waits for good.
        self._dries_up_at = (self._walk.lead_in + self._walk.period + 256) * 1024

    @cached_property
    def moments(self) -> tuple[float, float]:
        walk, attempts = self._walk, 256
        while walk.waiting(stop := walk.at(attempts)) * float(attempts) ** 2 > 1e-16:
            if walk.waiting(stop) <= _NOBODY:
                break
            if not self._keeps_finding and attempts > self._dries_up_at:
                return inf, inf
            attempts += attempts // 2
        return stop.score, sqrt(max(2 * stop.timed_score + stop.score - stop.score**2, 0))

    def by(self, attempts: int) -> float:
        self._walk.renew_budget()
        return min(float(self._walk.at(attempts).shares[-1]), 1.0)

    def cumulative(self, attempts: int) -> Floats:
        self._walk.renew_budget()
        return np.minimum(self._walk.done_by_each(attempts), 1.0)

    def quantile(self, chance: float) -> int | None:
        if self._keeps_finding:
            return super().quantile(chance)
        return least_attempts(lambda n: self.by(n) >= chance * (1 - TIE), self._dries_up_at)


def tally_by_walking(rule: Chances, state: State, attempts: int, most: int) -> Tally:
    """The finds in so many attempts, with `most` standing for that many or more."""
    space = Space(rule, most + 1, stops=True)
    shares = Walk(space, {state: 1.0}).at(attempts).shares
    return Tally(0, np.append(shares[:-1].reshape(most, space.width).sum(axis=1), shares[-1]))


def expected_by_walking(rule: Chances, state: State, attempts: int) -> float:
    levels = 2 if any(each.cancelled_by_find for each in rule.milestones) else 1
    return Walk(Space(rule, levels, stops=False), {state: 1.0}).at(attempts).score


def still_waiting(
    rule: Chances, shares: Mapping[State, float], attempts: int
) -> tuple[float, dict[State, float]]:
    """The logarithm of the share with no find after so many attempts, and where they are."""
    walk = Walk(Space(rule, 2, stops=True), shares)
    stop = walk.at(attempts)
    waiting, found = walk.waiting(stop), float(stop.shares[-1])
    if waiting <= _NOBODY:
        sure = all(is_sure(rule, state, attempts, 1) for state in shares)
        return -inf if sure else log(_NOBODY), {}
    clock = after_attempts(rule, next(iter(shares)), attempts)
    moved = {}
    for index in np.flatnonzero(stop.shares[:-1]):
        row, pity = divmod(int(index), walk.space.pities)
        state = clock._replace(row=row, streak=pity if rule.has_pity else clock.streak)
        moved[state] = float(stop.shares[index]) / waiting
    return log1p(-found) if found < 0.5 else log(waiting), moved
