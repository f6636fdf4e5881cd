"""Whether a result depends on the one before it: the runs test of Wald and Wolfowitz."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from huntui.stats.solvers.distributions import Floats


class Followers(NamedTuple):
    """What came straight after results of one kind."""

    hits: int
    results: int

    @property
    def hit_rate(self) -> float | None:
        return self.hits / self.results if self.results else None


class Order(NamedTuple):
    after_hit: Followers
    after_miss: Followers
    streaks: int  # Unbroken rows of hits, and of misses.
    expected_streaks: float
    most_misses: int  # In a row.
    p_value: float
    least_p_value: float  # That any order of these results could have.


def order_of(results: Sequence[bool]) -> Order:
    """Compares at least one result with every other order of the same hits and misses."""
    is_hit = np.array(results, dtype=bool)
    hits, before, after = int(is_hit.sum()), is_hit[:-1], is_hit[1:]
    misses, streaks = len(is_hit) - hits, 1 + int((before != after).sum())
    chances = _chances_of_streaks(hits, misses)
    tail = min(chances[: streaks + 1].sum(), chances[streaks:].sum())
    return Order(
        Followers(int(after[before].sum()), int(before.sum())),
        Followers(int(after[~before].sum()), int((~before).sum())),
        streaks,
        1 + 2 * hits * misses / len(is_hit),
        int(np.diff(np.flatnonzero(is_hit), prepend=-1, append=len(is_hit)).max()) - 1,
        min(2 * float(tail), 1.0),
        min(2 * float(min(chances[2], chances[-1] or chances[-2])), 1.0) if hits * misses else 1.0,
    )


def _chances_of_streaks(hits: int, misses: int) -> Floats:
    """The share of all orders that have each number of streaks, from 0."""
    if not (hits and misses):
        return np.array([0.0, 1.0])
    parts = np.arange(1.0, min(hits, misses) + 2)
    of_hits, of_misses = _log_splits(hits, parts), _log_splits(misses, parts)
    # Hits and misses take turns, so they have as many streaks each, or one has one more.
    log_ways = np.full(2 * len(parts), -np.inf)
    log_ways[2::2] = np.log(2) + of_hits[:-1] + of_misses[:-1]
    log_ways[3::2] = np.logaddexp(of_hits[1:] + of_misses[:-1], of_hits[:-1] + of_misses[1:])
    ways: Floats = np.exp(log_ways - log_ways.max())
    return ways / float(ways.sum())


def _log_splits(results: int, parts: Floats) -> Floats:
    """The logarithm of the ways to cut so many results into so many streaks."""
    ways: Floats = gammaln(results) - gammaln(parts) - gammaln(results - parts + 1)
    return ways
