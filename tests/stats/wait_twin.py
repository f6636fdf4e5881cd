"""One hunter's steps and mean waits under a `Twin`, in exact fractions."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from math import lcm, prod


def steps(twin, state, rerolled=False):
    """Each way that an attempt can go: its chance, the kinds to mark, and the state after it."""
    streak, situation, pulls, finds = state
    pull, size = pulls + 1, len(twin.chances)
    due = [m for m in twin.milestones if pull == m[0] or (m[2] and pull % m[0] == 0)]
    at = pulls if twin.follows == "pulls" else streak
    hit = twin.chances[at % size if twin.wraps else min(at, size - 1)]
    outcomes = twin.by_situation[situation]
    roll = [(1 - hit, None, situation)]
    roll += [(hit * chance, "find" if is_find else "phase", to) for chance, is_find, to in outcomes]
    rolls = [roll] * twin.rolls
    if any(m[1] == "find" and not (m[3] and finds) for m in due):
        rolls[0] = [(1, "find", outcomes[0][2])]
    for results in product(*rolls):
        if not (chance := prod(each[0] for each in results)):
            continue
        kinds, then = [each[1] for each in results if each[1]], results[0][2]
        live = [m[1] for m in due if not (m[3] and (finds or "find" in kinds))]
        moved = 0 if kinds and twin.follows == "pity" else streak + (not rerolled)
        kinds += ["spark"] * live.count("spark")
        found = finds + len(kinds) - kinds.count("phase")
        yield chance, kinds, (moved, 1 if "guarantee" in live else then, pull, found)


def ends_the_wait(kinds):
    return "find" in kinds or "spark" in kinds


def _folded(twin, state):
    streak, situation, pulls, finds = state
    size = len(twin.chances)
    streak = streak % size if twin.wraps else min(streak, size - 1)
    lead_in = [m[0] for m in twin.milestones if not m[2]]
    periods = [m[0] for m in twin.milestones if m[2] and not (m[3] and finds)]
    if twin.follows == "pulls":
        streak, lead_in, periods = 0, [*lead_in, size], [*periods, size]
    while pulls >= max(lead_in, default=0) + lcm(*periods):
        pulls -= lcm(*periods)
    return streak, situation, pulls, min(finds, 1)


@cache
def mean(twin, state, rerolled=False):
    """Solves m = 1 + Pm by taking out one state after another. None if it is infinite."""
    first = _folded(twin, state)
    moves, costs, todo = {}, {}, [first]
    while todo:
        if (here := todo.pop()) not in moves:
            moves[here], costs[here] = defaultdict(Fraction), Fraction(1)
            for chance, kinds, then in steps(twin, here, rerolled):
                if not ends_the_wait(kinds):
                    moves[here][_folded(twin, then)] += chance
            todo += moves[here]
    for gone in reversed(list(moves)):
        row = moves.pop(gone)
        if not (leaves := 1 - row.pop(gone, 0)):
            return None
        for here, other in moves.items():
            if share := other.pop(gone, 0) / Fraction(leaves):
                costs[here] += share * costs[gone]
                for then, chance in row.items():
                    other[then] += share * chance
    return costs[first] / leaves
