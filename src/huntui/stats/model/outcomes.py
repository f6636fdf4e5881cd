"""What a hit turns out to be, and what the game remembers afterwards."""

from math import fsum, isclose
from typing import Self

from msgspec import Struct, field

from huntui.errors import InputError

MOST_SITUATIONS = 64


class Outcome(Struct, frozen=True, array_like=True):
    chance: float
    is_find: bool
    leads_to: int


class Situation(Struct, frozen=True, array_like=True):
    """One thing that the game can remember, such as a guarantee, and what a hit is then."""

    values: tuple[int, ...]
    outcomes: tuple[Outcome, ...]

    @property
    def share(self) -> float:
        """The chance that a hit is the find."""
        if all(outcome.is_find or not outcome.chance for outcome in self.outcomes):
            return 1.0
        return fsum(outcome.chance for outcome in self.outcomes if outcome.is_find)


class HitOutcomes(Struct, frozen=True, cache_hash=True):
    """A situation for each set of values of `names`. A new player starts in the first."""

    names: tuple[str, ...]
    situations: tuple[Situation, ...] = field(name="rows")

    def __post_init__(self) -> None:
        if (
            not 0
            < len(self.situations)
            == len({situation.values for situation in self.situations})
            <= MOST_SITUATIONS
        ):
            raise InputError(f"Outcomes have 1 to {MOST_SITUATIONS} states, each listed once.")
        for situation in self.situations:
            chances = [outcome.chance for outcome in situation.outcomes]
            if min(chances, default=0) < 0 or not isclose(fsum(chances), 1, abs_tol=1e-12):
                raise InputError("The chances of a state's outcomes must add up to 100%.")
            leads_inside = all(
                0 <= each.leads_to < len(self.situations) for each in situation.outcomes
            )
            if len(situation.values) != len(self.names) or not leads_inside:
                raise InputError("An outcome leads to a state that is not listed.")

    @classmethod
    def featured(cls, share: float, *, guarantee_after_loss: bool = True) -> Self:
        """A 50/50 and its like: while `guaranteed`, the next hit is the find."""
        lost = Outcome(1 - share, False, 1 if guarantee_after_loss else 0)
        sure = Situation((1,), (Outcome(1.0, True, 0),))
        return cls(("guaranteed",), (Situation((0,), (Outcome(share, True, 0), lost)), sure))

    def shared(self, share: float) -> "HitOutcomes":
        """These outcomes when only a share of their finds are the target."""
        if share == 1:
            return self

        def split(situation: Situation) -> Situation:
            finds = [each for each in situation.outcomes if each.is_find]
            return Situation(
                situation.values,
                (
                    *(Outcome(each.chance * share, True, each.leads_to) for each in finds),
                    *(each for each in situation.outcomes if not each.is_find),
                    *(Outcome(each.chance * (1 - share), False, each.leads_to) for each in finds),
                ),
            )

        return HitOutcomes(self.names, tuple(map(split, self.situations)))

    def values(self, situation: int) -> dict[str, int]:
        return dict(zip(self.names, self.situations[situation].values, strict=True))

    def situation_of(self, values: dict[str, int]) -> int | None:
        wanted = tuple(values[name] for name in self.names)
        return next(
            (
                index
                for index, situation in enumerate(self.situations)
                if situation.values == wanted
            ),
            None,
        )

    def after_hit(self, situation: int, is_find: bool) -> int:
        """Where a recorded hit leads: to the first such outcome listed, if there is one."""
        outcomes = self.situations[situation].outcomes
        return next((each.leads_to for each in outcomes if each.is_find == is_find), situation)

    def guaranteed(self, situation: int) -> int:
        granted = self.situation_of(self.values(situation) | {"guaranteed": 1})
        return situation if granted is None else granted


EVERY_HIT = HitOutcomes((), (Situation((), (Outcome(1.0, True, 0),)),))
