"""The chance of a hit, by position."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import expm1, inf, log1p
from operator import itemgetter
from typing import Literal, Self

from msgspec import Struct

from huntui.errors import InputError

Counter = Literal["pity", "chain", "pulls"]
LONGEST_CURVE = 2_000_000
MOST_STEPS = 10_000


def log_of_none(chance: float, tries: float = 1) -> float:
    """The logarithm of the chance that every try fails: 1 - p loses the digits of a tiny p."""
    if chance >= 1:
        return -inf if tries else 0.0
    return tries * log1p(-chance)


def at_least_once(chance: float, tries: float) -> float:
    return chance if tries == 1 else abs(expm1(log_of_none(chance, tries)))


class Curve(Struct, frozen=True, tag="curve", omit_defaults=True, cache_hash=True):
    """Each step is a position and the chance from there on; the last repeats unless it wraps.

    The position is the counter that the curve `follows`: a hit resets `pity`, a break resets
    `chain`, and nothing resets `pulls`. `cap` is the published hard pity.
    """

    steps: tuple[tuple[int, float], ...]
    follows: Counter | None = None
    wraps_at: int | None = None
    cap: int | None = None

    def __post_init__(self) -> None:
        starts = [start for start, _ in self.steps]
        if not starts or starts[0] != 0 or any(a >= b for a, b in pairwise(starts)):
            raise InputError("A curve's positions must start at 0 and rise.")
        if len(starts) > MOST_STEPS or max(starts[-1], self.cap or 0) > LONGEST_CURVE:
            raise InputError(
                f"A curve may have {MOST_STEPS:,} steps over {LONGEST_CURVE:,} attempts at most."
            )
        if not all(0 <= chance <= 1 for _, chance in self.steps):
            raise InputError("A chance lies between 0% and 100%.")
        if len(starts) > 1 and not self.follows:
            raise InputError("Odds that change need a counter to follow: pity, chain or pulls.")
        if self.wraps_at is not None and (self.follows == "pity" or self.wraps_at <= starts[-1]):
            raise InputError("A curve can wrap only after its last step, and never with pity.")
        if self.cap is not None and (self.follows != "pity" or self.at(self.cap - 1) < 1):
            raise InputError("A hard pity needs a pity curve that is sure by then.")

    @classmethod
    def of(
        cls,
        steps: Iterable[tuple[int, float]],
        follows: Counter | None = None,
        *,
        wraps_at: int | None = None,
        cap: int | None = None,
    ) -> Self:
        """The shortest curve with these chances, made sure at `cap`."""
        kept: list[tuple[int, float]] = []
        for start, chance in steps:
            if (cap and start >= cap - 1) or len(kept) > MOST_STEPS:
                break
            if not kept or chance != kept[-1][1]:
                kept.append((start, min(chance, 1.0)))
            if chance >= 1 and follows == "pity":
                return cls(tuple(kept), follows, wraps_at, cap or start + 1)
        if cap:
            kept.append((cap - 1, 1.0))
        return cls(tuple(kept), follows, wraps_at, cap)

    @property
    def settles_at(self) -> int:
        """The position of the last step."""
        return self.steps[-1][0]

    def at(self, position: int) -> float:
        return self.segment_at(position)[0]

    def segment_at(self, position: int) -> tuple[float, int | None]:
        """The chance here, and for how many attempts it holds (None: for good)."""
        if self.wraps_at:
            position %= self.wraps_at
        after = bisect_right(self.steps, position, key=itemgetter(0))
        end = self.steps[after][0] if after < len(self.steps) else self.wraps_at
        return self.steps[after - 1][1], None if end is None else end - position

    def segments(self, position: int, attempts: int) -> Iterator[tuple[float, int]]:
        """Each chance met in so many attempts with no reset, and how often.

        Whole laps of a wrapping curve are gathered, so only one that does not wrap is in order.
        """
        if self.wraps_at and attempts > self.wraps_at:
            laps, attempts = divmod(attempts, self.wraps_at)
            yield from ((chance, laps * n) for chance, n in self.segments(0, self.wraps_at))
        while attempts > 0:
            chance, length = self.segment_at(position)
            length = min(length or attempts, attempts)
            yield chance, length
            position += length
            attempts -= length
