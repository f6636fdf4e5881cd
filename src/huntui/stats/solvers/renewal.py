"""Pity rules, hit by hit: every hit starts the curve again, so the gaps between hits convolve."""

from itertools import zip_longest

import numpy as np

from huntui.stats.model.curve import Curve
from huntui.stats.model.outcomes import HitOutcomes
from huntui.stats.model.rule import Chances
from huntui.stats.model.state import State
from huntui.stats.solvers.distributions import LONGEST_ARRAY, Distribution, Floats, too_large

_UNFINISHED = 1e-20
_MOST_WORK = 6e9  # Multiplications: a second or two.
_MOST_HITS = 20_000


def renews(rule: Chances) -> bool:
    """Whether this method fits the rule: it has a hard pity, and no milestone."""
    return bool(rule.curve.cap) and not rule.milestones


def outcome_matrices(outcomes: HitOutcomes) -> tuple[Floats, Floats]:
    """From each situation to each situation: the chances by a phase, and by a find."""
    size = len(outcomes.situations)
    by_phase, by_find = np.zeros((size, size)), np.zeros((size, size))
    for index, situation in enumerate(outcomes.situations):
        for outcome in situation.outcomes:
            moves = by_find if outcome.is_find else by_phase
            moves[index, outcome.leads_to] += outcome.chance
    return by_phase, by_find


def hit_chances(curve: Curve) -> Floats:
    """The curve at each position up to its last step."""
    chances, lengths = zip(*curve.segments(0, curve.settles_at + 1), strict=True)
    return np.repeat(np.array(chances, dtype=np.float64), lengths)


def wait_chances(rule: Chances, state: State, finds: int) -> Floats:
    """The chance that each attempt, from 0, gives the last find wanted."""
    if finds > _MOST_HITS:
        raise too_large()
    phase, find = outcome_matrices(rule.outcomes)
    waiting = np.zeros((finds, len(phase)))
    waiting[0, state.situation] = 1
    last_hit_chances: list[float] = []
    while waiting.sum() > _UNFINISHED:
        if len(last_hit_chances) > _MOST_HITS or len(last_hit_chances) * finds > 2e7:
            raise too_large()
        found = waiting @ find
        waiting = waiting @ phase
        waiting[1:] += found[:-1]
        last_hit_chances.append(found[-1].sum())
    first, later = _gaps(rule.curve, state.streak, LONGEST_ARRAY)
    if len(last_hit_chances) * later.mean > LONGEST_ARRAY / 2:
        raise too_large()
    wait = first + _mixed_sums(later, last_hit_chances)
    return np.concatenate([np.zeros(wait.first), wait.chances])


def _mixed_sums(gap: Distribution, weights: list[float]) -> Distribution:
    """The sum of h gaps, where h has these chances from 0. Joined in pairs, as in a knockout."""
    parts = [
        Distribution(0, np.array([weight])) if weight > _UNFINISHED**1.5 else None
        for weight in weights
    ]
    while len(parts) > 1:
        pairs = zip_longest(parts[::2], parts[1::2])
        parts = [_either(early, late and late + gap) for early, late in pairs]
        gap = gap + gap if len(parts) > 1 else gap
    assert parts[0]
    return parts[0]


def _either(a: Distribution | None, b: Distribution | None) -> Distribution | None:
    if not (a and b):
        return a or b
    first = min(a.first, b.first)
    chances = np.zeros(max(a.numbers.stop, b.numbers.stop) - first)
    for each in (a, b):
        chances[each.first - first : each.numbers.stop - first] += each.chances
    return Distribution(first, chances)


def finds_within(rule: Chances, state: State, attempts: int, most: int) -> Distribution:
    """The finds in so many attempts, with `most` standing for that many or more."""
    phase, find = outcome_matrices(rule.outcomes)
    when, later = _gaps(rule.curve, state.streak, attempts)
    by_finds = np.zeros((min(most, _MOST_HITS) + 1, len(phase)))
    by_finds[0, state.situation] = 1
    chances = when.at_least(attempts + 1) * by_finds.sum(axis=1)
    beyond = np.append(np.cumsum(later.chances[::-1])[::-1], 0.0)
    work = 0.0
    while when.at_most(attempts) > _UNFINISHED:
        found = by_finds @ find
        by_finds = by_finds @ phase
        by_finds[1:] += found[:-1]
        by_finds[-1] += found[-1]
        if by_finds[:-1].sum() < _UNFINISHED:
            chances[-1] += when.at_most(attempts)
            break
        when = Distribution(when.first, when.chances[: attempts + 1 - when.first])
        # It is the last hit if the gap after it outlasts the attempts.
        left = attempts + 1 - when.first - later.first - np.arange(len(when.chances))
        chances += (when.chances @ beyond[np.clip(left, 0, len(beyond) - 1)]) * by_finds.sum(axis=1)
        work += len(when.chances) * min(len(later.chances) + 30, 300) + 50 * by_finds.size + 2e5
        if work > _MOST_WORK:
            raise too_large()
        when += later
    return Distribution(0, chances)


def _gaps(curve: Curve, pity: int, longest: int) -> tuple[Distribution, Distribution]:
    """The attempts until the next hit, and between later ones. Those past `longest` are one."""

    def gap(hits: Floats) -> Distribution:
        hits = np.append(hits[:-1][:longest], 1.0)
        with np.errstate(divide="ignore"):
            reached = np.exp(np.cumsum(np.log1p(-hits[:-1])))
        return Distribution(1, hits * np.append(1.0, reached)).trimmed()

    hits = hit_chances(curve)
    later = gap(hits)
    return gap(hits[min(pity, curve.settles_at) :]) if pity else later, later
