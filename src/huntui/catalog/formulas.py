"""Odds that fit no building block. A game file calls one by name."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from huntui.stats.model.curve import at_least_once


class NamedFormula(NamedTuple):
    chance: Callable[..., float]
    needs: dict[str, set[int]]  # Its arguments, in order; for a counter, where the chance changes.


def _dexnav(search_level: int, charm: int, chain: int) -> float:
    points = min(6 * search_level, 2 * search_level + 400, search_level + 600)
    check = ceil(points / 100) / 10_000
    checks = 1 + 2 * charm + {49: 5, 99: 10}.get(chain, 0)
    boost = 1.0 if (chain + 1) % 5 == 0 else 0.04
    forced = boost * at_least_once(check, checks + 4) + (1 - boost) * at_least_once(check, checks)
    return forced + (1 - forced) * at_least_once(1 / 4096, 1 + 2 * charm)


FORMULAS = {
    "dexnav": NamedFormula(
        _dexnav, {"search-level": set(), "charm": set(), "chain": set(range(100))}
    ),
}
