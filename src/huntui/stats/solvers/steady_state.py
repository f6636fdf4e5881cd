"""The rate at which a curve and its outcomes settle. Plain `math`, for the key path."""

from functools import lru_cache
from math import exp, fsum, inf
from operator import mul

from huntui.stats.model.curve import Curve, at_least_once, log_of_none
from huntui.stats.model.outcomes import HitOutcomes
from huntui.stats.model.rule import Chances
from huntui.stats.solvers.climb import lap_hit_rate


@lru_cache(maxsize=64)
def rate_by_chance(rule: Chances) -> float:
    """The long-run rate without milestones."""
    has_laps = rule.can_break and rule.curve.wraps_at
    hit_rate = lap_hit_rate(rule) if has_laps else _hit_rate(rule.curve)
    return rule.rolls * hit_rate * _find_share(rule.outcomes)


def _hit_rate(curve: Curve) -> float:
    if curve.wraps_at:
        return fsum(chance * n for chance, n in curve.segments(0, curve.wraps_at)) / curve.wraps_at
    last = curve.steps[-1][1]
    if curve.follows != "pity":
        return last
    mean_gap, log_waiting = 0.0, 0.0
    for chance, length in curve.segments(0, curve.settles_at):
        mean_gap += exp(log_waiting) * (
            at_least_once(chance, length) / chance if chance else length
        )
        log_waiting += log_of_none(chance, length)
    if log_waiting > -inf:
        mean_gap += exp(log_waiting) / last if last else inf
    return 1 / mean_gap


@lru_cache(maxsize=64)
def _find_share(outcomes: HitOutcomes) -> float:
    size = len(outcomes.situations)
    # Staying put half of the time keeps the same long-run shares, and cannot cycle.
    moves = [[0.5 if to == start else 0.0 for to in range(size)] for start in range(size)]
    for index, situation in enumerate(outcomes.situations):
        for outcome in situation.outcomes:
            moves[index][outcome.leads_to] += outcome.chance / 2
    for _ in range(64):
        columns = list(zip(*moves, strict=True))
        squared = [[fsum(map(mul, move, column)) for column in columns] for move in moves]
        before, moves = moves, [[each / fsum(move) for each in move] for move in squared]
        if all(abs(a - b) <= 1e-15 * b for a, b in zip(before[0], moves[0], strict=True)):
            break
    return fsum(
        weight * situation.share
        for weight, situation in zip(moves[0], outcomes.situations, strict=True)
    )
