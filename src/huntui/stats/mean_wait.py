"""The mean wait for the next find, quickly enough to ask it of every state along a hunt."""

from functools import lru_cache
from math import exp, expm1, fsum, inf

from huntui.stats.forecast import attempts_until
from huntui.stats.model.curve import Curve, log_of_none
from huntui.stats.model.outcomes import HitOutcomes
from huntui.stats.model.rule import Chances, Deck, Rule
from huntui.stats.model.state import (
    START,
    State,
    attempts_to_promised_find,
    earliest_alike,
    live_milestones,
    position,
)
from huntui.stats.solvers.climb import chain_waits
from huntui.stats.solvers.next_find import BoundedWait

_LONGEST_STEPPED = 500  # Past this many attempts, the Markov chain's leaps are quicker.
_SURE_HIT = Curve.of([(0, 1.0)], "pity")


def mean_wait(rule: Rule, state: State = START) -> float:
    """The mean attempts until the next find or spark; infinite if it may never come."""
    if isinstance(rule, Deck):
        targets = rule.targets - state.finds
        return (max(rule.size - state.pulls, targets) + 1) / (targets + 1) if targets > 0 else inf
    return _mean_wait(rule, earliest_alike(rule, state))


@lru_cache(maxsize=4096)
def _mean_wait(rule: Chances, state: State) -> float:
    if rule.can_break:
        waits = chain_waits(rule)
        return waits[state.streak] if waits else attempts_until(rule, 1, state).mean
    curve, start = rule.curve, position(rule, state)
    share = rule.outcomes.situations[state.situation].share
    promised = attempts_to_promised_find(rule, state)
    if not (rule.has_pity or rule.outcomes.names):
        return _along(curve, start, share, rule.rolls, promised)
    if promised and promised <= _LONGEST_STEPPED:
        chances = BoundedWait(rule, state, promised).chances_by(range(promised))
        return fsum(1 - chance for chance in chances)
    has_milestone = any(each.due_in(state.pulls) for each in live_milestones(rule, state))
    if has_milestone or not (rule.has_pity or len(curve.steps) == 1):
        return attempts_until(rule, 1, state).mean
    # Each phase starts the curve again, and what a hit is does not depend on when it comes.
    first_hit = _along(curve, start)
    if share == 1:
        return first_hit
    return first_hit + (_mean_hits(rule.outcomes, state.situation) - 1) * _along(curve, 0)


@lru_cache(maxsize=256)
def _mean_hits(outcomes: HitOutcomes, situation: int) -> float:
    """The mean number of hits up to and including the find."""
    return attempts_until(Chances(_SURE_HIT, outcomes), 1, State(situation=situation)).mean


def _along(
    curve: Curve, start: int, share: float = 1, rolls: int = 1, most: int | None = None
) -> float:
    """The mean wait where nothing restarts the curve, cut off after `most` attempts."""

    def walk(first: int, attempts: int) -> tuple[float, float]:
        """The mean attempts made of these, and the logarithm of the share who still wait."""
        made, log_waiting = 0.0, 0.0
        for chance, length in curve.segments(first, attempts):
            log_of_miss = log_of_none(chance * share, rolls)
            made += exp(log_waiting) * _geometric_sum(log_of_miss, length)
            log_waiting += log_of_miss * length
        return made, log_waiting

    lead_in = 0 if curve.wraps_at else max(curve.settles_at - start, 0)
    made, log_waiting = walk(start, min(lead_in, most or lead_in))
    if log_waiting == -inf or (most and most <= lead_in):
        return made
    period = curve.wraps_at or 1
    lap, log_of_lap = walk(start + lead_in, period)
    if not most:
        return made + exp(log_waiting) * lap / -expm1(log_of_lap) if log_of_lap else inf
    laps, rest = divmod(most - lead_in, period)
    later = exp(log_of_lap) ** laps * walk(start + lead_in, rest)[0]
    return made + exp(log_waiting) * (lap * _geometric_sum(log_of_lap, laps) + later)


def _geometric_sum(log_ratio: float, terms: int) -> float:
    return expm1(log_ratio * terms) / expm1(log_ratio) if log_ratio and terms else terms
