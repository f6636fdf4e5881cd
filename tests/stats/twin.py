"""The same maths by brute force, in exact fractions. It shares no code with huntui."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Twin:
    chances: tuple  # By position. The last repeats, unless it wraps.
    follows: str | None
    wraps: bool
    by_situation: tuple  # Its outcomes: (chance, is a find, leads to). Number 1 is "guaranteed".
    milestones: tuple  # (at, gives, repeats, cancelled by a find)
    rolls: int = 1
    holds: Fraction = Fraction(1)

    def play(self, attempts, streak=0, situation=0, pulls=0):
        """The distribution of the finds after each attempt, from none."""
        worlds = {(streak, situation, 0): Fraction(1)}
        history = [{0: Fraction(1)}]
        for pull in range(pulls + 1, pulls + attempts + 1):
            due = [m for m in self.milestones if pull == m[0] or (m[2] and pull % m[0] == 0)]
            for roll in range(self.rolls):
                worlds = self._roll(worlds, pull, due if roll == 0 else [], roll == self.rolls - 1)
            for gift in ("spark", "guarantee"):
                for milestone in (m for m in due if m[1] == gift):
                    worlds = self._give(worlds, milestone)
            finds = defaultdict(Fraction)
            for (_, _, found), chance in worlds.items():
                finds[found] += chance
            history.append(finds)
        return history

    def _roll(self, worlds, pull, due, is_last):
        after = defaultdict(Fraction)
        for (streak, situation, found), weight in worlds.items():
            at = pull - 1 if self.follows == "pulls" else streak
            size = len(self.chances)
            hit = self.chances[at % size if self.wraps else min(at, size - 1)]
            on_miss = streak + is_last
            on_hit = 0 if self.follows == "pity" else on_miss
            if any(m[1] == "find" and not (m[3] and found) for m in due):
                then = next(
                    (to for _, is_find, to in self.by_situation[situation] if is_find), situation
                )
                after[on_hit, then, found + 1] += weight
                continue
            holds = self.holds if (at % size if self.wraps else at) < size - 1 else 1
            after[on_miss, situation, found] += weight * (1 - hit) * holds
            after[0, situation, found] += weight * (1 - hit) * (1 - holds)
            for chance, is_find, then in self.by_situation[situation]:
                after[on_hit, then, found + is_find] += weight * hit * chance
        return {world: weight for world, weight in after.items() if weight}

    @staticmethod
    def _give(worlds, milestone):
        after = defaultdict(Fraction)
        for (streak, situation, found), weight in worlds.items():
            if milestone[3] and found:
                after[streak, situation, found] += weight
            elif milestone[1] == "spark":
                after[streak, situation, found + 1] += weight
            else:
                after[streak, 1, found] += weight
        return after


def at_least(finds, wanted):
    return sum((chance for found, chance in finds.items() if found >= wanted), Fraction(0))
