"""How each banner stands in a hunt that goes from one to another.

Each banner keeps its own pity and guarantee while a hunt is on another.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from huntui.catalog.odds import Odds
from huntui.stats.model.state import START, State, carried, with_values


class Standing(NamedTuple):
    """A state, with what led to it."""

    odds: Odds
    state: State = START
    told: Mapping[str, int] = {}  # What a break or a typed state has set since its last attempt.
    follows: int | None = None  # That attempt; None if there was none.

    def typed(self, values: Mapping[str, int]) -> "Standing":
        state = with_values(self.odds.rule, self.state, values)
        return self._replace(state=state, told={**self.told, **values})

    def under(self, odds: Odds) -> "Standing":
        """The standing under other odds. A state typed along with them is meant for them."""
        if odds is self.odds:
            return self
        state = carried(self.state, self.odds.rule, odds.rule)
        return self._replace(odds=odds, state=state).typed(self.told)


class Banners:
    """How each preset stood when the hunt last left it."""

    def __init__(self) -> None:
        self._left: dict[str, Standing] = {}  # The latest comes last.

    def leave(self, standing: Standing) -> None:
        preset = standing.odds.recipe.preset
        self._left.pop(preset, None)
        self._left[preset] = standing

    def enter(self, odds: Odds, banner: Sequence[str]) -> Standing:
        """The standing on a banner: as the last of its presets was left, or else fresh."""
        for preset in reversed(self._left):
            if preset in banner:
                return self._left[preset].under(odds)
        # Odds of one's own name no banner, and may well have described this one.
        latest, standing = next(reversed(self._left.items()))
        return Standing(odds) if latest else standing.under(odds)
