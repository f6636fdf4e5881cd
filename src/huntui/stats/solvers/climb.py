"""The climb of a streak that differs between hunters: a pity, or a chain that can break."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import fsum
from operator import mul
from typing import NamedTuple

from huntui.stats.model.rule import Chances


class Climb(NamedTuple):
    """For each streak, the chances of the three things that an attempt can do."""

    hits: Sequence[float]
    misses: Sequence[float]  # No hit, and the streak grows.
    breaks: Sequence[float]  # No hit, and the chain goes back to 0.
    after_top: int  # Where the longest streak grows to: it stays, or the curve wraps.


@lru_cache(maxsize=8)  # Each press takes one more step on the same curve.
def climb_of(rule: Chances) -> Climb:
    curve, holds = rule.curve, rule.chance_to_hold
    hits = [chance for chance, length in curve.segments(0, rule.streaks) for _ in range(length)]
    held = [holds] * curve.settles_at + [1.0] * (rule.streaks - curve.settles_at)
    return Climb(
        hits,
        [(1 - hit) * each for hit, each in zip(hits, held, strict=False)],
        [(1 - hit) * (1 - each) for hit, each in zip(hits, held, strict=False)],
        0 if rule.can_break and curve.wraps_at else rule.streaks - 1,
    )


def lap_hit_rate(rule: Chances) -> float:
    """The hits per attempt of a chain that starts over at each break, and where it wraps."""
    climb = climb_of(rule)
    reached = list(accumulate((1 - each for each in climb.breaks[:-1]), mul, initial=1.0))
    return fsum(map(mul, reached, climb.hits)) / fsum(reached)


@lru_cache(maxsize=16)
def chain_waits(rule: Chances) -> list[float] | None:
    """The mean wait from each length of a chain that can break. None if this method is unfit."""
    climb, share = climb_of(rule), rule.outcomes.situations[0].share
    at_top = climb.hits[-1] * share
    if rule.outcomes.names or rule.milestones or rule.curve.wraps_at or not at_top:
        return None
    # From the top down: the mean attempts until a find or a break, and the chance of the find.
    runs = [(1 / at_top, 1.0)]
    for hit, miss in zip(climb.hits[-2::-1], climb.misses[-2::-1], strict=True):
        (attempts, found), grows = runs[-1], miss + hit * (1 - share)
        runs.append((1 + grows * attempts, hit * share + grows * found))
    if not runs[-1][1]:
        return None
    afresh = runs[-1][0] / runs[-1][1]
    return [attempts + (1 - found) * afresh for attempts, found in reversed(runs)]
