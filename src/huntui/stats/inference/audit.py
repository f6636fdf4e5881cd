"""Whether finds fit a rule: an exact test, an interval, and what it would take to be sure."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import count
from math import ceil, exp, log, sqrt
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from scipy.special import betainccinv, betaincinv, chdtrc, ndtri

from huntui.errors import TooLargeError
from huntui.stats.forecast import finds_over
from huntui.stats.model.rule import MOST_ATTEMPTS, Chances, Deck, Rule
from huntui.stats.model.state import START
from huntui.stats.model.stretch import Stretch, independent_rolls
from huntui.stats.solvers.distributions import Distribution, Floats
from huntui.stats.solvers.long_run import long_run_rate

LEVEL = 0.05
POWER = 0.8
_SHUFFLES = 9_999
_TIE = 1 + 1e-7  # As in SciPy's binomial test.
_LARGEST_SCALE = 1e6
_MANY_FINDS = 200  # From here a normal curve fits, and each exact try would take seconds.
_MANY_STEPPED_FINDS = 25  # The same for pity with a milestone, which is stepped pull by pull.
_MOST_EXACT_FINDS = 500  # Expected under pity or the like. Listing more takes seconds.


class Audit(NamedTuple):
    p_value: float
    low: float  # Finds per attempt, as are `high` and `stated`.
    high: float
    stated: float
    distribution: Distribution  # Of the finds that the stated odds give.
    is_scaled: bool  # Whether the interval is the rule's own, and not a binomial one.
    is_borderline: bool
    is_curve: bool  # Whether a fitted curve stands in for the exact distribution.
    is_normal_interval: bool

    @property
    def is_consistent(self) -> bool:
        return self.p_value >= LEVEL


def audit(
    stretches: Sequence[Stretch],
    finds: int,
    *,
    stopped_at_find: bool = False,
    progress: Callable[[float], None] = lambda _: None,
) -> Audit:
    """Whether so many finds fit these stretches, and the rates that they would fit.

    A hunt that stops at its find is judged by how long that took, as its finds were fixed.
    """
    attempts, rolls = sum(stretch.attempts for stretch in stretches), independent_rolls(stretches)
    is_flat = len(rolls) == 1 and all(stretch.is_independent for stretch in stretches)
    distribution, is_curve = _stated_finds(stretches)
    tries = count(1)

    @cache
    def finds_at(scale: float, without_last: bool) -> Distribution:
        """The finds with the curve scaled, over all attempts or all but the last."""
        progress(1 - 0.9 ** next(tries))
        if scale == 1 and not without_last:
            return distribution
        *earlier, last = stretches
        if without_last:
            last = replace(last, attempts=last.attempts - 1)
        return (
            fitted_finds([*earlier, last]) if is_curve else _scaled_finds([*earlier, last], scale)
        )

    def as_few(scale: float) -> float:
        if stopped_at_find:
            return finds_at(scale, without_last=True).at_most(finds - 1)
        return finds_at(scale, without_last=False).at_most(finds)

    def as_many(scale: float) -> float:
        return finds_at(scale, without_last=False).at_least(finds)

    if stopped_at_find:
        p_value = 2 * min(as_few(1.0), as_many(1.0))
    elif is_flat and finds not in distribution.numbers:  # Too far out for the list to hold.
        from scipy.stats import binomtest

        [(chance, rolled)] = rolls.items()
        p_value = float(binomtest(finds, rolled, chance).pvalue)
    else:
        p_value = float(
            distribution.chances[distribution.chances <= distribution.exactly(finds) * _TIE].sum()
        )
    scaled, is_normal = None, False
    if not is_flat and not any(isinstance(stretch.rule, Deck) for stretch in stretches):
        many = _MANY_STEPPED_FINDS if any(map(_is_stepped, stretches)) else _MANY_FINDS
        if is_normal := min(distribution.mean, finds) > many:
            reach = -ndtri(LEVEL / 2) * sqrt(distribution.variance)
            scaled = [max(finds - reach, 0), finds + reach]
        elif not is_curve:
            with suppress(TooLargeError):
                scales = _scales_that_fit(as_few, as_many)
                scaled = (
                    [finds_at(each, without_last=False).mean for each in scales] if scales else None
                )
    rolled = max(sum(rolls.values()), attempts, finds)
    low, high = scaled or (
        each * rolled for each in _clopper_pearson(finds, rolled, stopped_at_find)
    )
    disagree = (p_value >= LEVEL) != (low - 1e-9 <= distribution.mean <= high + 1e-9)
    is_borderline = bool(disagree and p_value > 0 and (is_flat or scaled))
    low, high, stated = (float(each) / attempts for each in (low, high, distribution.mean))
    return Audit(
        min(p_value, 1.0),
        low,
        high,
        stated,
        distribution,
        bool(scaled),
        is_borderline,
        is_curve,
        is_normal,
    )


def _stated_finds(stretches: Sequence[Stretch]) -> tuple[Distribution, bool]:
    """The finds that the stated odds give, and whether that is a fitted curve."""
    if _expects_many(stretches):
        with suppress(TooLargeError):
            return fitted_finds(stretches), True
    try:
        return finds_over(stretches), False
    except TooLargeError:
        return fitted_finds(stretches), True


def _is_slow(stretch: Stretch) -> bool:
    """Whether its finds have no closed form."""
    return not (stretch.is_independent or isinstance(stretch.rule, Deck))


def _is_stepped(stretch: Stretch) -> bool:
    rule = stretch.rule
    return isinstance(rule, Chances) and rule.streaks_differ and bool(rule.milestones)


def _expects_many(stretches: Sequence[Stretch]) -> bool:
    slow = filter(_is_slow, stretches)
    return sum(each.attempts * long_run_rate(each.rule) for each in slow) > _MOST_EXACT_FINDS


def fitted_finds(stretches: Sequence[Stretch]) -> Distribution:
    """As `finds_over`, with a curve of the right mean, variance and skew for the slow part."""
    from huntui.stats.solvers.cumulants import cumulants_of, skewed_bell

    exact = finds_over([each for each in stretches if not _is_slow(each)])
    return exact + skewed_bell(*cumulants_of([*filter(_is_slow, stretches)]).sum(axis=0))


def _clopper_pearson(finds: int, tries: int, stopped_at_find: bool) -> tuple[float, float]:
    low = betaincinv(finds, tries - finds + 1, LEVEL / 2) if finds else 0.0
    before_last = finds - 1 if stopped_at_find else finds
    high = betainccinv(before_last + 1, tries - finds, LEVEL / 2) if finds < tries else 1.0
    return float(low), float(high)


def _scales_that_fit(
    as_few: Callable[[float], float], as_many: Callable[[float], float]
) -> tuple[float, float] | None:
    """How far the curve can be scaled down and up before either tail drops under 2.5%."""
    low = _crossing(lambda scale: as_many(scale) - LEVEL / 2)
    high = _crossing(lambda scale: LEVEL / 2 - as_few(scale))
    return (low, high) if low < high else None


def _crossing(rising: Callable[[float], float]) -> float:
    from scipy.optimize import brentq

    at = cache(lambda log_scale: rising(exp(log_scale)))
    near, far = 0.0, -0.5 if at(0.0) > 0 else 0.5
    while (at(far) > 0) == (at(near) > 0):
        if abs(far) > log(_LARGEST_SCALE):
            return 0.0 if far < 0 else _LARGEST_SCALE
        near, far = far, far * 2
    return exp(brentq(at, near, far, xtol=1e-7))


def _scaled_finds(stretches: Sequence[Stretch], scale: float) -> Distribution:
    return finds_over(
        [replace(stretch, rule=_scaled(stretch.rule, scale)) for stretch in stretches]
    )


def _scaled(rule: Rule, scale: float) -> Rule:
    """The rule with each uncertain chance multiplied. Hard pity and the outcomes stay."""
    if isinstance(rule, Deck):
        return Deck(min(round(rule.targets * scale), rule.size), rule.size)
    steps = tuple((at, p if p == 1 else min(p * scale, 1.0)) for at, p in rule.curve.steps)
    return replace(rule, curve=replace(rule.curve, steps=steps))


def attempts_to_notice(rule: Rule, scale: float, level: float = LEVEL) -> int | None:
    """About how many attempts catch a rate that is off by this factor, 4 times in 5."""
    with suppress(TooLargeError):
        if isinstance(rule, Deck) or rule.flat_chance is not None:
            return _notice_exactly(rule, scale, level)
        return _notice_roughly(rule, scale, level)
    return None


def _notice_roughly(rule: Chances, scale: float, level: float) -> int | None:
    """From one stretch long enough for a few finds, as mean and variance both grow with length."""
    rate = long_run_rate(rule)
    stretch = Stretch(rule, START, min(ceil(10 / rate), MOST_ATTEMPTS) if rate else 1)
    stated, true = finds_over([stretch]), _scaled_finds([stretch], scale)
    if not (gap := abs(stated.mean - true.mean)):
        return None
    spread = -ndtri(level / 2) * sqrt(stated.variance) + ndtri(POWER) * sqrt(true.variance)
    return max(ceil(float(f"{stretch.attempts * (spread / gap) ** 2:.2g}")), 1)


def _notice_exactly(rule: Rule, scale: float, level: float) -> int | None:
    def is_caught(attempts: int) -> bool:
        stated = finds_over([Stretch(rule, START, attempts)])
        true = _scaled_finds([Stretch(rule, START, attempts)], scale)
        order = np.argsort(stated.chances)
        passing = stated.first + order[np.cumsum(stated.chances[order]) >= level]
        return 1 - sum(map(true.exactly, passing.tolist())) >= POWER

    most = rule.size if isinstance(rule, Deck) else MOST_ATTEMPTS
    low, high = 0, 1
    while not is_caught(high):
        if high >= most or _scaled(rule, scale) == rule:
            return None
        low, high = high, min(high * 2, most)
    while high - low > max(high // 50, 1):  # Power rises in a sawtooth: 2% is all it means.
        middle = (low + high) // 2
        low, high = (low, middle) if is_caught(middle) else (middle, high)
    return high


def chance_of_such_spread(runs: Sequence[Stretch], finds: Sequence[int]) -> float:
    """The p-value for runs differing from each other, whatever their common rate is."""
    seen = np.array(finds, dtype=float)
    rule = runs[0].rule
    if isinstance(rule, Chances) and rule.flat_chance is not None:
        return _flat_spread(np.array([run.attempts * rule.rolls for run in runs]), seen)
    means, variances = _means_and_variances(runs)
    if not (seen.sum() and means.sum() and variances.all()):
        return 1.0
    ratio = seen.sum() / means.sum()
    spread = ((seen - ratio * means) ** 2 / (ratio * variances)).sum()
    return float(chdtrc(len(runs) - 1, spread))


def _means_and_variances(runs: Sequence[Stretch]) -> Floats:
    if _is_slow(runs[0]):
        from huntui.stats.solvers.cumulants import cumulants_of

        with suppress(TooLargeError):
            return cumulants_of(runs)[:, :2].T.round(12)  # A sure result must have no variance.
    distributions = {run: finds_over([run]) for run in set(runs)}
    return np.array([(distributions[run].mean, distributions[run].variance) for run in runs]).T


def _flat_spread(tries: NDArray[np.int64], seen: Floats) -> float:
    rate = seen.sum() / tries.sum()
    if rate in (0, 1):
        return 1.0
    means = rate * tries
    spread = ((seen - means) ** 2 / means).sum()
    if min(rate, 1 - rate) * tries.min() >= 5 or len(tries) > 1000 or tries.sum() >= 10**9:
        return float(chdtrc(len(tries) - 1, spread / (1 - rate)))
    # Chi-squared misleads with few finds a run, so deal the same finds out again instead.
    dealt = np.random.default_rng(0).multivariate_hypergeometric(tries, int(seen.sum()), _SHUFFLES)
    as_wide = (((dealt - means) ** 2 / means).sum(axis=1) * _TIE >= spread).sum()
    return float(as_wide + 1) / (_SHUFFLES + 1)
