"""Whether finds fit a rule: an exact test, an interval, and what it would take to be sure."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from math import exp, log
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy import optimize, stats

from huntui.errors import TooLargeError
from huntui.stats.distributions import Floats, Tally
from huntui.stats.forecast import finds_over
from huntui.stats.rule import MOST_ATTEMPTS, Chances, Deck, Rule
from huntui.stats.runs import Run, independent_draws
from huntui.stats.state import START

LEVEL = 0.05
POWER = 0.8
_SHUFFLES = 9_999
_TIE = 1 + 1e-7  # As in SciPy's binomial test.
_LARGEST_SCALE = 1e6


class Audit(NamedTuple):
    p_value: float
    low: float  # Finds per attempt, as are `high` and `stated`.
    high: float
    stated: float
    tally: Tally

    @property
    def is_consistent(self) -> bool:
        return self.p_value >= LEVEL

    @property
    def is_borderline(self) -> bool:
        return self.is_consistent != (self.low - 1e-12 <= self.stated <= self.high + 1e-12)


def audit(runs: Sequence[Run], finds: int, *, stopped_at_find: bool = False) -> Audit:
    """A hunt that stops at its find is judged by how long that took, as its finds were fixed."""
    attempts, tally = sum(run.attempts for run in runs), finds_over(runs)
    draws = independent_draws(runs)
    is_flat = len(draws) == 1 and all(run.is_independent for run in runs)
    shorter = [*runs[:-1], runs[-1]._replace(attempts=runs[-1].attempts - 1)]

    def as_few(scale: float) -> float:
        if stopped_at_find:
            return _scaled_tally(shorter, scale).at_most(finds - 1)
        return _scaled_tally(runs, scale).at_most(finds)

    def as_many(scale: float) -> float:
        return _scaled_tally(runs, scale).at_least(finds)

    if stopped_at_find:
        p_value = min(2 * min(as_few(1), as_many(1)), 1.0)
    elif is_flat:
        [(chance, tries)] = draws.items()
        p_value = float(stats.binomtest(finds, tries, chance).pvalue)
    else:
        p_value = float(tally.chances[tally.chances <= tally.exactly(finds) * _TIE].sum())
    interval = None
    if not is_flat and not any(isinstance(run.rule, Deck) for run in runs):
        with suppress(TooLargeError):
            scales = _scales_that_fit(as_few, as_many)
            interval = scales and [_scaled_tally(runs, each).mean / attempts for each in scales]
    tries = max(sum(draws.values()), attempts, finds)
    low, high = interval or (
        each * tries / attempts for each in _clopper_pearson(finds, tries, stopped_at_find)
    )
    return Audit(min(p_value, 1.0), low, high, tally.mean / attempts, tally)


def _clopper_pearson(finds: int, tries: int, stopped_at_find: bool) -> tuple[float, float]:
    low = stats.beta.ppf(LEVEL / 2, finds, tries - finds + 1) if finds else 0.0
    before_last = finds - stopped_at_find
    high = stats.beta.isf(LEVEL / 2, before_last + 1, tries - finds) if finds < tries else 1.0
    return float(low), float(high)


def _scales_that_fit(
    as_few: Callable[[float], float], as_many: Callable[[float], float]
) -> tuple[float, float] | None:
    """How far the curve can be scaled down and up before either tail drops under 2.5%."""
    low = _crossing(lambda scale: as_many(scale) - LEVEL / 2)
    high = _crossing(lambda scale: LEVEL / 2 - as_few(scale))
    return (low, high) if low < high else None


def _crossing(rising: Callable[[float], float]) -> float:
    at = cache(lambda log_scale: rising(exp(log_scale)))
    near, far = 0.0, -0.5 if at(0.0) > 0 else 0.5
    while (at(far) > 0) == (at(near) > 0):
        if abs(far) > log(_LARGEST_SCALE):
            return 0.0 if far < 0 else _LARGEST_SCALE
        near, far = far, far * 2
    return exp(optimize.brentq(at, near, far, xtol=1e-9))


def _scaled_tally(runs: Sequence[Run], scale: float) -> Tally:
    return finds_over([run._replace(rule=_scaled(run.rule, scale)) for run in runs])


def _scaled(rule: Rule, scale: float) -> Rule:
    """The rule with each uncertain chance multiplied. Hard pity and the outcomes stay."""
    if isinstance(rule, Deck):
        return Deck(min(round(rule.targets * scale), rule.size), rule.size)
    steps = tuple((at, p if p == 1 else min(p * scale, 1.0)) for at, p in rule.curve.steps)
    return replace(rule, curve=replace(rule.curve, steps=steps))


def attempts_to_notice(rule: Rule, scale: float) -> int | None:
    """About how many attempts catch a rate that is off by this factor, 4 times in 5."""

    def is_caught(attempts: int) -> bool:
        stated = finds_over([Run(rule, START, attempts)])
        true = _scaled_tally([Run(rule, START, attempts)], scale)
        order = np.argsort(stated.chances)
        passing = stated.first + order[np.cumsum(stated.chances[order]) >= LEVEL]
        return 1 - sum(map(true.exactly, passing.tolist())) >= POWER

    most = rule.size if isinstance(rule, Deck) else MOST_ATTEMPTS
    low, high = 0, 1
    try:
        while not is_caught(high):
            if high >= most or _scaled(rule, scale) == rule:
                return None
            low, high = high, min(high * 2, most)
        while high - low > max(high // 50, 1):  # Power rises in a sawtooth: 2% is all it means.
            middle = (low + high) // 2
            low, high = (low, middle) if is_caught(middle) else (middle, high)
    except TooLargeError:
        return None
    return high


def chance_of_such_spread(runs: Sequence[Run], finds: Sequence[int]) -> float:
    """The p-value for runs differing from each other, whatever their common rate is."""
    seen = np.array(finds, dtype=float)
    rule = runs[0].rule
    if isinstance(rule, Chances) and rule.flat_chance is not None:
        return _flat_spread(np.array([run.attempts * rule.draws for run in runs]), seen)
    tallies = {run: finds_over([run]) for run in set(runs)}
    means = np.array([tallies[run].mean for run in runs])
    variances = np.array([tallies[run].variance for run in runs])
    if not (seen.sum() and means.sum() and variances.all()):
        return 1.0
    ratio = seen.sum() / means.sum()
    spread = ((seen - ratio * means) ** 2 / (ratio * variances)).sum()
    return float(stats.chi2.sf(spread, len(runs) - 1))


def _flat_spread(tries: NDArray[np.int64], seen: Floats) -> float:
    rate = seen.sum() / tries.sum()
    if rate in (0, 1):
        return 1.0
    means = rate * tries
    spread = ((seen - means) ** 2 / means).sum()
    if min(rate, 1 - rate) * tries.min() >= 5 or len(tries) > 1000 or tries.sum() >= 10**9:
        return float(stats.chi2.sf(spread / (1 - rate), len(tries) - 1))
    # Chi-squared misleads with few finds a run, so deal the same finds out again instead.
    dealt = np.random.default_rng(0).multivariate_hypergeometric(tries, int(seen.sum()), _SHUFFLES)
    as_wide = (((dealt - means) ** 2 / means).sum(axis=1) * _TIE >= spread).sum()
    return float(as_wide + 1) / (_SHUFFLES + 1)
