"""Pity rules, hit by hit: every hit starts the curve again, so the gaps between hits convolve."""

from collections.abc import Iterator
from itertools import repeat, zip_longest
from typing import NamedTuple

import numpy as np

from huntui.stats.model.curve import Curve
from huntui.stats.model.outcomes import HitOutcomes
from huntui.stats.model.rule import Chances
from huntui.stats.model.state import State
from huntui.stats.solvers.distributions import LONGEST_ARRAY, Distribution, Floats, too_large

_UNFINISHED = 1e-20
_MOST_WORK = 6e9  # Multiplications: a second or two.
_MOST_HITS = 20_000
_UNDERFLOW = 1e-300
_LONGEST_GAP_TO_LEAP = 300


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
    first, later = _gaps(rule.curve, state.streak, attempts)
    by_finds = np.zeros((min(most, _MOST_HITS) + 1, len(phase)))
    by_finds[0, state.situation] = 1
    chances = first.at_least(attempts + 1) * by_finds.sum(axis=1)
    low, high, work = 0, 1, 0.0  # Only the rows from low to high have any chance.
    for hit in _hits_within(first, later, attempts):
        high = min(high + 1, len(by_finds))
        rows = by_finds[low:high]
        found = rows @ find
        rows[:] = rows @ phase
        rows[1:] += found[:-1]
        rows[-1] += found[-1]
        if by_finds[low : min(high, len(by_finds) - 1)].sum() < _UNFINISHED:
            chances[-1] += hit.comes
            break
        if hit.is_last:
            chances[low:high] += hit.is_last * rows.sum(axis=1)
        low += int(rows[0].sum() < _UNDERFLOW)
        high -= int(rows[-1].sum() < _UNDERFLOW)
        work += hit.work + 50 * rows.size + 2e5
        if work > _MOST_WORK:
            raise too_large()
    return Distribution(0, chances)


class _Hit(NamedTuple):
    """The chances that a hit comes within the attempts, and that it is the last to."""

    comes: float
    is_last: float
    work: float


def _hits_within(when: Distribution, gap: Distribution, attempts: int) -> Iterator[_Hit]:
    """Each hit in turn, from one that comes at `when`.

    Those that are sure to be followed by another are passed in leaps, or the cost would grow
    faster than the attempts.
    """
    leaps = [gap]  # Over 1, 2, 4... gaps.
    while len(gap.chances) <= _LONGEST_GAP_TO_LEAP:
        room = attempts - when.numbers.stop
        if 2 * leaps[-1].numbers.stop <= room:
            leaps.append(leaps[-1].plus_directly(leaps[-1]))
        if not (fitting := [leap for leap in leaps if leap.numbers.stop <= room]):
            break
        leap, hits = fitting[-1], 2 ** (len(fitting) - 1)
        yield from repeat(_Hit(1.0, 0.0, len(when.chances) * len(leap.chances) / hits / 2), hits)
        when = when.plus_directly(leap)
    beyond = np.append(np.cumsum(gap.chances[::-1])[::-1], 0.0)
    while (comes := when.at_most(attempts)) > _UNFINISHED:
        when = Distribution(when.first, when.chances[: attempts + 1 - when.first])
        # It is the last hit if the gap after it outlasts the attempts.
        late = when.chances[-gap.numbers.stop :]
        left = attempts + 1 - gap.first - np.arange(-len(late), 0) - when.numbers.stop
        is_last = float(late @ beyond[np.clip(left, 0, len(beyond) - 1)])
        yield _Hit(comes, is_last, len(when.chances) * min(len(gap.chances) + 30, 300))
        when += gap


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
