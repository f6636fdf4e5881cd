"""What is certain: the fewest and the most finds that attempts can give."""

from collections.abc import Callable
from functools import lru_cache
from itertools import takewhile
from math import inf, nextafter

from huntui.stats.model.outcomes import HitOutcomes
from huntui.stats.model.rule import Chances, Deck, Rule
from huntui.stats.model.state import State, live_milestones, position

TIE = 2e-14  # A chance this close to a quantile's has reached it; the rest is rounding.
_NEVER = 10**130  # Far beyond any quantile of the smallest rate.


def uncertain(chance: float) -> float:
    """Keeps a chance that rounding took to 0 or 1 from reading as a certainty."""
    return min(max(chance, nextafter(0, 1)), nextafter(1, 0))


def least_attempts(enough: Callable[[int], bool], limit: int = _NEVER) -> int | None:
    """The least number for which a condition holds, given that it holds for all larger ones."""
    if enough(0):
        return 0
    low, high = 0, 1
    while not enough(high):
        if high >= limit:
            return None
        low, high = high, min(high * 2, limit)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high


def most_finds(rule: Rule, state: State, attempts: int) -> int:
    """The most finds that so many attempts can give from this state."""
    if isinstance(rule, Deck):
        return min(attempts, max(rule.targets - state.finds, 0))
    starts = [position(rule, state), *([0] if rule.can_break else [])]
    can_hit = rule.has_pity or any(
        p for start in starts for p, _ in rule.curve.segments(start, attempts)
    )
    can_find = can_hit and any(situation.share for situation in rule.outcomes.situations)
    promised = sum(
        each.times_due(state.pulls, attempts)
        for each in live_milestones(rule, state)
        if each.gives == "spark" or (each.gives == "find" and not can_find)
    )
    return promised + (attempts * rule.rolls if can_find else 0)


def is_sure(rule: Rule, state: State, attempts: int, finds: int) -> bool:
    """Whether the unluckiest hunter has this many finds by then, going by the published cap."""
    if isinstance(rule, Deck):
        targets = max(rule.targets - state.finds, 0)
        blanks = max(rule.size - state.pulls - targets, 0)
        return min(max(attempts - blanks, 0), targets) >= finds
    promised = 0
    for milestone in live_milestones(rule, state):
        times = milestone.times_due(state.pulls, attempts)
        if milestone.gives == "guarantee":
            due = milestone.due_in(state.pulls) or attempts
            times = 1 if _guarantee_pays_within(rule, attempts - due) else 0
        if milestone.gives == "spark" and not milestone.cancelled_by_find:
            finds -= times
        else:
            promised = max(promised, min(times, 1) if milestone.cancelled_by_find else times)
    if promised >= finds:
        return True
    return _sure_hits(rule, state, attempts) >= _most_hits_needed(
        rule.outcomes, state.situation, finds
    )


def _guarantee_pays_within(rule: Chances, attempts: int) -> bool:
    """Whether so many attempts after a guarantee is granted must give a find."""
    outcomes, cap = rule.outcomes, rule.curve.cap
    if not cap or attempts < cap:
        return False
    granted = map(outcomes.guaranteed, range(len(outcomes.situations)))
    return all(outcomes.situations[each].share == 1 for each in granted)


def _sure_hits(rule: Chances, state: State, attempts: int) -> int:
    curve = rule.curve
    if rule.can_break:  # After its first miss, the chain may be anywhere.
        segments = curve.segments(state.streak, min(attempts, curve.wraps_at or attempts))
        return sum(length for _, length in takewhile(lambda each: each[0] == 1, segments))
    if not rule.has_pity:
        segments = curve.segments(position(rule, state), attempts)
        return rule.rolls * sum(length for chance, length in segments if chance == 1)
    if not curve.cap:
        return 0
    if curve.at(0) == 1:
        return attempts
    return (attempts + min(state.streak, curve.cap - 1)) // curve.cap


@lru_cache(maxsize=64)  # A search for the most attempts asks the same at each step.
def _most_hits_needed(outcomes: HitOutcomes, situation: int, finds: int) -> float:
    if len(outcomes.situations) == 1:
        return finds if outcomes.situations[0].share == 1 else inf
    fewest_finds, hits = {situation: 0}, 0
    while min(fewest_finds.values()) < finds:
        if hits > len(outcomes.situations) * (min(fewest_finds.values()) + 1):
            return inf  # Only a loop of phases takes this long.
        reached: dict[int, int] = {}
        for index, found in fewest_finds.items():
            for outcome in outcomes.situations[index].outcomes:
                if outcome.chance:
                    then = found + 1 if outcome.is_find else found
                    reached[outcome.leads_to] = min(then, reached.get(outcome.leads_to, then))
        fewest_finds, hits = reached, hits + 1
    return hits


def most_attempts(rule: Rule, state: State) -> int | None:
    """The most attempts that the next find can take."""
    limit = 10**7
    if not is_sure(rule, state, limit, 1):
        return None
    return least_attempts(lambda attempts: is_sure(rule, state, attempts, 1), limit)
