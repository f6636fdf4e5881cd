"""What a hit turns out to be, and what the game remembers afterwards."""

from math import fsum, isclose
from typing import Self

from msgspec import Struct

from huntui.errors import InputError

MOST_ROWS = 64


class Outcome(Struct, frozen=True, array_like=True):
    chance: float
    is_find: bool
    next_row: int


class Row(Struct, frozen=True, array_like=True):
    values: tuple[int, ...]
    outcomes: tuple[Outcome, ...]

    @property
    def share(self) -> float:
        """The chance that a hit is the find."""
        if all(outcome.is_find or not outcome.chance for outcome in self.outcomes):
            return 1.0
        return fsum(outcome.chance for outcome in self.outcomes if outcome.is_find)


class OutcomeTable(Struct, frozen=True, cache_hash=True):
    """A row for each set of values of `names`. A new player starts in the first."""

    names: tuple[str, ...]
    rows: tuple[Row, ...]

    def __post_init__(self) -> None:
        if not 0 < len(self.rows) == len({row.values for row in self.rows}) <= MOST_ROWS:
            raise InputError(f"An outcome table has 1 to {MOST_ROWS} states, each listed once.")
        for row in self.rows:
            chances = [outcome.chance for outcome in row.outcomes]
            if min(chances, default=0) < 0 or not isclose(fsum(chances), 1, abs_tol=1e-12):
                raise InputError("The chances of a state's outcomes must add up to 100%.")
            leads_inside = all(0 <= each.next_row < len(self.rows) for each in row.outcomes)
            if len(row.values) != len(self.names) or not leads_inside:
                raise InputError("An outcome leads to a state that the table lacks.")

    @classmethod
    def featured(cls, share: float, *, guarantee_after_loss: bool = True) -> Self:
        """A 50/50 and its like: while `guaranteed`, the next hit is the find."""
        lost = Outcome(1 - share, False, int(guarantee_after_loss))
        sure = Row((1,), (Outcome(1.0, True, 0),))
        return cls(("guaranteed",), (Row((0,), (Outcome(share, True, 0), lost)), sure))

    def shared(self, share: float) -> "OutcomeTable":
        """This table when only a share of its finds are the target."""
        if share == 1:
            return self

        def split(row: Row) -> Row:
            finds = [each for each in row.outcomes if each.is_find]
            return Row(
                row.values,
                (
                    *(Outcome(each.chance * share, True, each.next_row) for each in finds),
                    *(each for each in row.outcomes if not each.is_find),
                    *(Outcome(each.chance * (1 - share), False, each.next_row) for each in finds),
                ),
            )

        return OutcomeTable(self.names, tuple(map(split, self.rows)))

    def values(self, row: int) -> dict[str, int]:
        return dict(zip(self.names, self.rows[row].values, strict=True))

    def row_of(self, values: dict[str, int]) -> int | None:
        wanted = tuple(values[name] for name in self.names)
        return next((index for index, row in enumerate(self.rows) if row.values == wanted), None)

    def after_hit(self, row: int, is_find: bool) -> int:
        """Where a recorded hit leads: to the first such outcome listed, if there is one."""
        outcomes = self.rows[row].outcomes
        return next((each.next_row for each in outcomes if each.is_find == is_find), row)

    def guaranteed(self, row: int) -> int:
        granted = self.row_of(self.values(row) | {"guaranteed": 1})
        return row if granted is None else granted


EVERY_HIT = OutcomeTable((), (Row((), (Outcome(1.0, True, 0),)),))
