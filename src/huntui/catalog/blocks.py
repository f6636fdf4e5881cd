"""The building blocks of a game file. Each gives a chance from modifiers and a counter."""

from collections.abc import Iterable, Mapping
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from huntui.catalog.formulas import FORMULAS
from huntui.catalog.odds import OFF
from huntui.errors import InputError, naming, unknown
from huntui.stats.model.curve import MOST_STEPS, at_least_once
from huntui.stats.model.rates import parse_rate
from huntui.stats.model.rule import round_to_sure
from huntui.stats.model.state import COUNTERS

T = TypeVar("T")
Values = Mapping[str, str]  # Modifiers that are on, and the counter's position.
Needs = dict[str, set[int]]  # What a block reads; for a counter, where the chance changes.
Rolls = Annotated[int, Meta(ge=0, le=10_000)]


class _Block(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    def chance(self, values: Values) -> float:
        raise NotImplementedError

    def needs(self) -> Needs:
        raise NotImplementedError


class RollsOnBase(_Block, frozen=True, tag="rolls"):
    """One in `base`, rolled several times, and at least once."""

    base: Annotated[int, Meta(ge=1, le=10**15)]
    rolls: Rolls = 1
    extra: dict[str, Rolls | dict[str, Rolls]] = {}

    def chance(self, values: Values) -> float:
        rolls = self.rolls
        for name, extra in self.extra.items():
            value = values.get(name, OFF)
            if isinstance(extra, dict):
                rolls += _step(extra, value, 0)
            elif value != OFF:
                rolls += extra
        return at_least_once(1 / self.base, max(rolls, 1))

    def needs(self) -> Needs:
        return {
            name: _numbers(extra) if isinstance(extra, dict) else set()
            for name, extra in self.extra.items()
        }


class Steps(_Block, frozen=True, tag="steps"):
    """A rate for each value of `by`. A number holds until the next one listed."""

    by: str
    rates: "dict[str, Block]"

    def __post_init__(self) -> None:
        check_rates("rates", *self.rates.values())

    def chance(self, values: Values) -> float:
        return chance_of(_step(self.rates, values.get(self.by, OFF), "0"), values)

    def needs(self) -> Needs:
        return _merged({self.by: _numbers(self.rates)}, *map(needs_of, self.rates.values()))


class RateList(_Block, frozen=True, tag="table"):
    """A rate for each position from 0. The last one repeats."""

    by: str
    rates: "Annotated[list[Block], Meta(min_length=1)]"

    def __post_init__(self) -> None:
        check_rates("rates", *self.rates)

    def chance(self, values: Values) -> float:
        return chance_of(self.rates[min(_number(values, self.by), len(self.rates) - 1)], values)

    def needs(self) -> Needs:
        return _merged({self.by: set(range(len(self.rates)))}, *map(needs_of, self.rates))


class Ramp(_Block, frozen=True, tag="ramp"):
    """Soft pity: from each attempt listed, every attempt adds that much to the one before."""

    rate: str
    rises: Annotated[dict[str, str], Meta(min_length=1)]

    def __post_init__(self) -> None:
        if len(_numbers(self.rises) - {0}) < len(self.rises):
            raise InputError("The keys of rises are attempt numbers, from 1.")
        check_rates("rate", self.rate)
        check_rates("rises", *self.rises.values())

    def chance(self, values: Values) -> float:
        attempt, chance = _number(values, "pity") + 1, parse_rate(self.rate)
        for first in sorted(self.rises, key=int, reverse=True):
            if attempt >= int(first):
                chance += (attempt - int(first) + 1) * parse_rate(self.rises[first])
                attempt = int(first) - 1
        return round_to_sure(chance)

    def needs(self) -> Needs:
        starts = sorted((int(first) - 1, parse_rate(rise)) for first, rise in self.rises.items())
        ends = [start for start, _ in starts[1:]] + [starts[-1][0] + MOST_STEPS + 1]
        rising = (
            range(start, min(end, start + int(min(1 / rise, MOST_STEPS)) + 1))
            for (start, rise), end in zip(starts, ends, strict=True)
            if rise
        )
        return {"pity": {position for positions in rising for position in positions}}


class Mixture(_Block, frozen=True, tag="mixture"):
    """A `share` of attempts have one chance, and the rest another."""

    share: "Block"
    some: "Block"
    rest: "Block"

    def chance(self, values: Values) -> float:
        share = chance_of(self.share, values)
        return share * chance_of(self.some, values) + (1 - share) * chance_of(self.rest, values)

    def needs(self) -> Needs:
        return _merged(*map(needs_of, (self.share, self.some, self.rest)))


class Formula(_Block, frozen=True, tag="formula"):
    name: str

    def __post_init__(self) -> None:
        if self.name not in FORMULAS:
            raise unknown("formula", self.name, FORMULAS)

    def chance(self, values: Values) -> float:
        formula = FORMULAS[self.name]
        return formula.chance(*(_number(values, name) for name in formula.needs))

    def needs(self) -> Needs:
        return FORMULAS[self.name].needs


Block = str | RollsOnBase | Steps | RateList | Ramp | Mixture | Formula  # Text is a flat rate.


def check_rates(key: str, *blocks: Block | None) -> None:
    """Finds a mistyped rate as the file is read, when its key is still known."""
    with naming(key):
        for block in blocks:
            if isinstance(block, str):
                parse_rate(block)


def chance_of(block: Block, values: Values) -> float:
    return parse_rate(block) if isinstance(block, str) else block.chance(values)


def needs_of(block: Block) -> Needs:
    return {} if isinstance(block, str) else block.needs()


def counters_of(block: Block) -> list[str]:
    return [name for name in COUNTERS if name in needs_of(block)]


def _number(values: Values, name: str) -> int:
    """A counter or modifier as a number: off is 0, and any other word is 1."""
    value = values.get(name, OFF)
    if value.isdecimal():
        return int(value)
    return 0 if value == OFF else 1


def _numbers(keys: Iterable[str]) -> set[int]:
    return {int(key) for key in keys if key.isdecimal() and len(key) < 15}


def _step(steps: Mapping[str, T], value: str, otherwise: T) -> T:
    """The step listed for this value; for a number, the last one that it has reached."""
    if value in steps:
        return steps[value]
    if value == OFF or value.isdecimal():
        number = 0 if value == OFF else int(value)
        reached = [key for key in steps if _numbers([key]) and int(key) <= number]
        if reached:
            return steps[max(reached, key=int)]
    return otherwise


def _merged(*many: Needs) -> Needs:
    merged: Needs = {}
    for needs in many:
        for name, positions in needs.items():
            merged[name] = merged.get(name, set()) | positions
    return merged
