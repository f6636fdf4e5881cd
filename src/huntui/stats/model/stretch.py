"""The unit in which attempts are scored, when rules or states differ along the way."""

from collections.abc import Sequence

from msgspec import Struct

from huntui.stats.model.rule import Chances, Rule
from huntui.stats.model.state import State, find_chances_along


class Stretch(Struct, frozen=True):
    """Attempts in a situation under one rule, from a known state."""

    rule: Rule
    state: State  # Before its first attempt.
    attempts: int
    rerolled: bool = False

    @property
    def is_independent(self) -> bool:
        return isinstance(self.rule, Chances) and self.rule.is_independent


def independent_rolls(stretches: Sequence[Stretch]) -> dict[float, int]:
    """The rolls at each chance, over those stretches in which no roll affects another."""
    rolls: dict[float, int] = {}
    for stretch in stretches:
        if isinstance(stretch.rule, Chances) and stretch.is_independent:
            for chance, attempts in find_chances_along(
                stretch.rule, stretch.state, stretch.attempts, stretch.rerolled
            ):
                rolls[chance] = rolls.get(chance, 0) + attempts * stretch.rule.rolls
    return rolls
