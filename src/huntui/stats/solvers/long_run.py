"""Finds per attempt for someone who never stops."""

from functools import lru_cache
from math import fsum, lcm

from huntui.stats.model.rule import Deck, Rule, check_rule
from huntui.stats.model.state import START
from huntui.stats.solvers.climb import chain_waits
from huntui.stats.solvers.steady_state import rate_by_chance


def long_run_rate(rule: Rule) -> float:
    """The finds per attempt of a hunter who never stops.

    Sparks count. A chain reaches its last step in the end, and a deck is refilled when empty.
    """
    check_rule(rule)
    return _long_run_rate(rule)


@lru_cache(maxsize=64)
def _long_run_rate(rule: Rule) -> float:
    if isinstance(rule, Deck):
        return rule.targets / rule.size
    lasting = [each for each in rule.milestones if each.repeats and not each.cancelled_by_find]
    if any(each.gives != "spark" for each in lasting):
        from huntui.stats.solvers.markov_chain import expected_by_markov_chain

        # Such milestones alter hits and outcomes, so read the rate off two distant rounds.
        rounds = lcm(*(each.at for each in lasting), rule.curve.wraps_at or 1) << 24
        early, late = (expected_by_markov_chain(rule, START, n * rounds) for n in (1, 2))
        return (late - early) / rounds
    return rate_by_chance(rule) + fsum(1 / each.at for each in lasting)


def is_quick(rule: Rule) -> bool:
    """Whether the next find's figures take about a millisecond, so that a press can wait."""
    if isinstance(rule, Deck):
        return rule.size <= 500
    if rule.can_break:
        waits = chain_waits(rule)
        return rule.streaks <= 100 and waits is not None and waits[0] <= 400
    if not (rule.has_pity or rule.outcomes.names):
        return len(rule.curve.steps) <= 200
    return rule.curve.settles_at <= 300 and rate_by_chance(rule) >= 1 / 400
