"""The attempts until every target of a drop table is held.

The slots and each item are independent, so their chances multiply. That of the slots is found by
inclusion-exclusion over the targets still short. Sets of them with the same rate in all share one
term, which makes 25 terms of the 16,777,216 sets of Barrows.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal, localcontext
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from math import ceil, copysign, exp, fsum, log, log1p, prod, sqrt
from typing import NamedTuple

from huntui.errors import TooLargeError
from huntui.stats.model.bounds import TIE, least_attempts, uncertain
from huntui.stats.model.table import Copies, DropTable

MOST_TERMS = 5_000
_FINE_DIGITS, _ROUGH_DIGITS = 120, 20
MOST_CANCELLED = 1e4  # Floats may lose four of their sixteen digits.
_LOG_OF_ZERO = -1e300  # Finite, so that its zeroth power is 1.
_SAMPLES = 16


class _Term(NamedTuple):
    sign: float
    log_factor: float
    taken: int
    log_miss: float


class Roll:
    """Targets that exclude each other, as (rate, copies), and the chance of having them all.

    In N rolls it is the sum of: factor x N!/(N - j)! x (1 - rate)^(N - j), for each term.
    """

    def __init__(self, targets: Sequence[tuple[float, int]], rolls: int) -> None:
        self.per_attempt = rolls
        self.least_attempts = ceil(sum(copies for _, copies in targets) / rolls)
        self._lost_digits = len(targets) // 3  # The terms' sizes add up to 2^targets at most.
        with localcontext(prec=_FINE_DIGITS + self._lost_digits):
            self._terms = _terms_of(targets)
        self._most_taken = max(taken for _, taken in self._terms)
        with localcontext(prec=_ROUGH_DIGITS):
            self.logs = [
                _Term(
                    -1.0 if factor < 0 else 1.0,
                    _log_of(abs(factor)),
                    taken,
                    log1p(-float(rate)) if float(rate) < 1 else _LOG_OF_ZERO,
                )
                for (rate, taken), factor in self._terms.items()
                if factor
            ]

    def chance_by(self, attempts: int, is_rough: bool) -> float:
        """A rough chance is right to ten places. Otherwise one above 1e-100 keeps its digits."""
        if attempts < self.least_attempts:
            return 0.0
        rolls = attempts * self.per_attempt
        orders = list(accumulate((log(rolls - j) for j in range(self._most_taken)), initial=0.0))
        terms = [
            copysign(exp(log_factor + orders[taken] + (rolls - taken) * log_miss), sign)
            for sign, log_factor, taken, log_miss in self.logs
        ]
        chance = fsum(terms)
        if sum(map(abs, terms)) > MOST_CANCELLED * (1 if is_rough else chance):
            chance = self._in_decimals(rolls, _ROUGH_DIGITS if is_rough else _FINE_DIGITS)
        return min(max(chance, 0.0), 1.0)

    def _in_decimals(self, rolls: int, digits: int) -> float:
        with localcontext(prec=digits + self._lost_digits + len(str(rolls))):
            orders = [Decimal(1)]
            for taken in range(self._most_taken):
                orders.append(orders[-1] * (rolls - taken))
            return float(
                sum(
                    factor * orders[taken] * (1 - rate) ** (rolls - taken)
                    for (rate, taken), factor in self._terms.items()
                )
            )


def _log_of(value: Decimal) -> float:
    """Even of one too small for a float."""
    power = value.adjusted()
    return log(value.scaleb(-power)) + power * log(10)


def _terms_of(targets: Sequence[tuple[float, int]]) -> dict[tuple[Decimal, int], Decimal]:
    """A factor for each set of targets still short: by their rate in all, and the copies held."""
    terms = {(Decimal(0), 0): Decimal(1)}
    for rate, copies in targets:
        chance, more = Decimal(repr(rate)), defaultdict(Decimal, terms)
        for (rate_so_far, taken), factor in terms.items():
            for have in range(copies):
                more[rate_so_far + chance, taken + have] -= factor
                factor *= chance / (have + 1)
            if len(more) > MOST_TERMS or len(terms) * copies > 50 * MOST_TERMS:
                raise TooLargeError(
                    "These targets are too many to work out exactly. "
                    "Want fewer copies, or fewer slots of different rates."
                )
        terms = more
    return terms


class Completion:
    """The wait for so many more copies of each of these drops."""

    def __init__(self, table: DropTable, needed: Copies) -> None:
        copies = {name: count for name, count in needed if count > 0}
        slots = [(slot.rate, copies[slot.name]) for slot in table.slots if slot.name in copies]
        items = [(item.rate, copies[item.name]) for item in table.items if item.name in copies]
        if sum(copies.values()) > MOST_TERMS:
            raise TooLargeError(f"The wait is worked out for {MOST_TERMS:,} copies at most.")
        self.rolls = [Roll(slots, table.rolls), *(Roll([item], 1) for item in items)]
        self.least_attempts = max(roll.least_attempts for roll in self.rolls)
        is_sure = all(rate == 1 for rate, _ in slots + items)
        self.most_attempts = self.least_attempts if is_sure else None
        self._rough_chance = lru_cache(maxsize=4096)(self._roughly)

    def chance_by(self, attempts: int) -> float:
        """The chance of holding them all within so many attempts."""
        if attempts < self.least_attempts:
            return 0.0
        if self.most_attempts is not None:
            return 1.0
        return uncertain(prod(roll.chance_by(attempts, is_rough=False) for roll in self.rolls))

    def chances_by(self, attempts: Iterable[int]) -> Iterator[float]:
        """For a chart: quicker, and right to ten places."""
        return map(self._rough_chance, attempts)

    def quantile(self, chance: float) -> int | None:
        """The attempts by which this share of hunters hold them all. None past the most counted."""
        return least_attempts(lambda attempts: self._rough_chance(attempts) >= chance * (1 - TIE))

    @cached_property
    def mean(self) -> float:
        """The chance of still waiting, added up over all attempts."""
        return self._sum_while_waiting(lambda _: 1)

    @cached_property
    def stddev(self) -> float:
        square = self._sum_while_waiting(lambda attempts: 2 * attempts + 1)
        return sqrt(max(square - self.mean**2, 0))

    def _sum_while_waiting(self, weight: Callable[[int], int]) -> float:
        def value(attempts: int) -> float:
            return weight(attempts) * (1 - self._rough_chance(attempts))

        # In spans that double, or wide steps would miss what a common drop does at the start.
        ends = [0, _SAMPLES]
        while self._rough_chance(2 * ends[-1]) < 1e-12:  # Nobody is done this soon.
            ends[-1] *= 2
        while 1 - self._rough_chance(ends[-1]) > 1e-13:
            ends.append(2 * ends[-1])
        error = ends[-1] * weight(ends[-1]) * 1e-12
        spans = (_trapezoids(value, start, end - start, error) for start, end in pairwise(ends))
        return fsum(spans) + value(0) / 2

    def _roughly(self, attempts: int) -> float:
        return prod(roll.chance_by(attempts, is_rough=True) for roll in self.rolls)


@lru_cache(maxsize=32)
def completion(table: DropTable, needed: Copies) -> Completion:
    return Completion(table, needed)


def _trapezoids(value: Callable[[int], float], start: int, width: int, error: float) -> float:
    """The sum of a curve at whole numbers, with its two ends halved.

    A wait can be billions long, so where the curve is smooth the sums at wider steps are
    extrapolated to a step of 1, as in Romberg's method. The width is a power of two.
    """

    def at_step(step: int) -> float:
        inner = fsum(map(value, range(start + step, start + width, step)))
        return step * (inner + (value(start) + value(start + width)) / 2)

    if width <= _SAMPLES:
        return at_step(1)
    steps = [width >> halvings for halvings in range(_SAMPLES.bit_length())]
    sums = [at_step(step) for step in steps]
    for order in range(1, len(steps)):
        before = sums[-1]
        sums = [
            fine + (fine - coarse) * (narrow**2 - 1) / (wide**2 - narrow**2)
            for coarse, fine, wide, narrow in zip(
                sums, sums[1:], steps, steps[order:], strict=False
            )
        ]
    if abs(sums[0] - before) <= error:
        return sums[0]
    half = width // 2
    return _trapezoids(value, start, half, error) + _trapezoids(value, start + half, half, error)
