"""The mean, variance and skew of the finds, for stretches too long to list every outcome.

They are followed exactly, attempt by attempt, until each grows in a straight line.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from math import ceil, comb, sqrt

import numpy as np
from scipy import sparse

from huntui.stats.model.rule import MOST_ATTEMPTS, Chances
from huntui.stats.model.state import State
from huntui.stats.model.stretch import Stretch
from huntui.stats.solvers.distributions import LONGEST_ARRAY, Distribution, Floats, too_large
from huntui.stats.solvers.long_run import long_run_rate
from huntui.stats.solvers.markov_chain import MarkovChain
from huntui.stats.solvers.transitions import AttemptKind, Matrix, StateSpace

_POWERS = 4  # The finds to the powers 0 to 3.
_FIRST_SPAN = 1_000
_MOST_WORK = 4e8  # Entries of a matrix multiplied: about two seconds.
_STRAIGHT = np.array([1e-8, 1e-6, 1e-3])  # How closely each one's slopes must agree.
_LEAST_VARIANCE = 20  # Below this, a smooth curve is a poor likeness.
_LEAST_LEAN = 1e-7  # As good as a normal curve, and safe to divide by.
_REACH = 14  # Standard deviations, beyond which chances are negligible.


def cumulants_of(stretches: Sequence[Stretch]) -> Floats:
    """A row for each stretch: the mean, the variance and the third cumulant of its finds."""
    alike: dict[tuple[Chances, State], list[int]] = defaultdict(list)
    for index, stretch in enumerate(stretches):
        if not isinstance(stretch.rule, Chances):
            raise too_large()
        alike[stretch.rule, stretch.state].append(index)
    rows = np.zeros((len(stretches), 3))
    for (rule, state), indices in alike.items():
        attempts = np.array([stretches[index].attempts for index in indices], dtype=np.int64)
        known, span = _until_straight(rule, state, int(attempts.max()))
        spans_beyond = np.maximum((attempts - len(known)) // span + 1, 0)
        growth = known[-1] - known[max(len(known) - 1 - span, 0)]
        rows[indices] = known[attempts - spans_beyond * span] + np.outer(spans_beyond, growth)
    return rows


def skewed_bell(mean: float, variance: float, third: float) -> Distribution:
    """Pearson's type III curve with these cumulants, at the whole numbers."""
    if (
        variance < max(_LEAST_VARIANCE, abs(third) ** (2 / 3))
        or 2 * _REACH * (stddev := sqrt(variance)) > LONGEST_ARRAY
    ):
        raise too_large()
    finds = np.arange(max(int(mean - _REACH * stddev), 0), mean + _REACH * stddev)
    # Written out, as scipy.stats takes longer to load than the whole audit takes to run.
    lean = third / stddev**3 / 2
    lean = lean if abs(lean) > _LEAST_LEAN else _LEAST_LEAN
    leaned = np.maximum(lean * (finds - mean) / stddev, -1 + 1e-15)
    heights = np.exp((np.log1p(leaned) - leaned) / lean**2 - np.log1p(leaned))
    return Distribution(int(finds[0]), heights / heights.sum()).trimmed()


@lru_cache(maxsize=4)
def _until_straight(rule: Chances, state: State, most: int) -> tuple[Floats, int]:
    """The cumulants after 0, 1, 2... attempts, and a span in which they always grow alike."""
    # Enough levels for all that one attempt can add to a hunter who has a find already.
    space = StateSpace(rule, rule.rolls + len(rule.milestones) + 2, stops=False)
    chain, rate = MarkovChain(space, {state: 1.0}), long_run_rate(rule)
    span = chain.period * ceil(_FIRST_SPAN / chain.period)
    walk = _moments(chain, state, rate)
    moments: list[Floats] = []
    while True:
        moments += islice(walk, min(chain.lead_in + 3 * span, most) + 1 - len(moments))
        _, first, second, third = np.array(moments).T
        mean = first + rate * np.arange(len(moments))
        known = np.column_stack(
            [mean, second - first**2, third - 3 * first * second + 2 * first**3]
        )
        if len(known) > most:
            return known, span
        late, early = known[-1] - known[-1 - span], known[-1 - span] - known[-1 - 2 * span]
        if (abs(late - early) <= _STRAIGHT * late[0] + 1e-12).all():
            return known, span
        span *= 2


def _moments(chain: MarkovChain, state: State, rate: float) -> Iterator[Floats]:
    """After each attempt, the mean of each power of the finds less those at the long-run rate."""
    space = chain.space
    # A milestone that a find cancels makes two groups of hunters: without a find, and with one.
    groups = 2 if any(each.cancelled_by_find for each in space.rule.milestones) else 1

    @cache
    def step(kind: AttemptKind) -> Matrix:
        moves, width = sparse.csr_array(space.transition(kind).matrix), space.width
        parts = []
        for group in range(groups):
            for found in range(space.levels - group):
                level = group + found
                move = moves[level * width : (level + 1) * width, group * width :][:, :width]
                regroup = np.zeros((groups, groups))
                regroup[min(level, groups - 1), group] = 1
                parts.append(sparse.kron(np.kron(_added(found - rate), regroup), move, "csr"))
        return sum(parts[1:], parts[0])

    weights, work = np.zeros(_POWERS * groups * space.width), 0
    weights[space.index(state.situation, state.streak)] = 1
    for kind, length in chain.kinds(0, MOST_ATTEMPTS):
        matrix = step(kind)
        for _ in range(length):
            yield weights.reshape(_POWERS, -1).sum(axis=1)
            weights = matrix @ weights
            if (work := work + matrix.nnz + 3_000) > _MOST_WORK:
                raise too_large()


def _added(amount: float) -> Floats:
    """What adding this amount to a number does to its powers: the binomial theorem."""
    powers = range(_POWERS)
    return np.array([[comb(j, i) * amount ** max(j - i, 0) for i in powers] for j in powers])
