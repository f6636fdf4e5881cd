"""The maths of a hunt, as an immutable value."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import force_setattr, replace

from huntui.errors import InputError
from huntui.stats.model.checks import checked_chance, checked_whole
from huntui.stats.model.curve import LONGEST_CURVE, MOST_STEPS, Curve
from huntui.stats.model.outcomes import EVERY_HIT, HitOutcomes

LARGEST_DECK = 1_000_000
MOST_ROLLS = 100
LONGEST_RISKY_CHAIN = 1_000
MOST_ATTEMPTS = 10**12


class Milestone(Struct, frozen=True, omit_defaults=True):
    """What attempt number `at` gives: an extra find, a sure find, or a guarantee after it."""

    at: int
    gives: Literal["spark", "find", "guarantee"]
    repeats: bool = False
    cancelled_by_find: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.at <= MOST_ATTEMPTS:
            raise InputError(f"A spark or milestone lies between 1 and {MOST_ATTEMPTS:,}.")

    def due_in(self, pulls: int) -> int | None:
        """How many attempts from now the next one comes."""
        if self.repeats:
            return self.at - pulls % self.at
        return self.at - pulls if pulls < self.at else None

    def times_due(self, pulls: int, attempts: int) -> int:
        """How often it comes in so many attempts, after `pulls` were made."""
        if self.repeats:
            return (pulls + attempts) // self.at - pulls // self.at
        return 1 if pulls < self.at <= pulls + attempts else 0


class Deck(Struct, frozen=True, tag="deck"):
    """Targets among cards that are drawn without replacement."""

    targets: int
    size: int

    def __post_init__(self) -> None:
        force_setattr(self, "targets", checked_whole(self.targets, "A deck's targets"))
        force_setattr(self, "size", checked_whole(self.size, "A deck's size"))
        if self.targets > self.size or not 1 <= self.size <= LARGEST_DECK:
            raise InputError(
                f"A deck holds 1 to {LARGEST_DECK:,} cards, and no more targets than cards."
            )


class Chances(Struct, frozen=True, tag="chances", omit_defaults=True, cache_hash=True):
    """A curve gives the hits, outcomes say which are finds, and milestones add their own."""

    curve: Curve
    outcomes: HitOutcomes = field(default=EVERY_HIT, name="table")
    milestones: tuple[Milestone, ...] = ()
    rolls: int = field(default=1, name="draws")  # The chances at a hit that one attempt holds.
    # The chance that a chain outlasts an attempt with no hit, short of the curve's last step.
    # None is not stated, and then only the hunter breaks it.
    holds: float | None = None

    def __post_init__(self) -> None:
        # These messages say "draws", as that is the key in a game file.
        if not 1 <= self.rolls <= MOST_ROLLS:
            raise InputError(f"An attempt holds 1 to {MOST_ROLLS} draws.")
        if self.rolls > 1 and (self.has_pity or self.outcomes.names):
            raise InputError("Several draws an attempt cannot go with pity or a guarantee.")
        grants = any(milestone.gives == "guarantee" for milestone in self.milestones)
        if grants and "guaranteed" not in self.outcomes.names:
            raise InputError('A milestone that gives a guarantee needs a "guaranteed" state.')
        if self.holds is not None and (self.curve.follows != "chain" or not 0 <= self.holds <= 1):
            raise InputError("Holds is a chance from 0% to 100%, and only for odds with a chain.")
        if self.can_break and (self.rolls > 1 or self.streaks > LONGEST_RISKY_CHAIN):
            raise InputError(
                "A chain that can break takes one draw an attempt, and a curve of at most "
                f"{LONGEST_RISKY_CHAIN:,} attempts."
            )

    @property
    def has_pity(self) -> bool:
        return self.curve.follows == "pity"

    @property
    def chance_to_hold(self) -> float:
        return 1.0 if self.holds is None else self.holds

    @property
    def can_break(self) -> bool:
        """Whether luck alone can send the chain back to 0."""
        return self.chance_to_hold < 1 and self.curve.settles_at > 0

    @property
    def streaks_differ(self) -> bool:
        """Whether hunters who set out together come to be at different places on the curve."""
        return self.has_pity or self.can_break

    @property
    def streaks(self) -> int:
        """How many such places must be told apart."""
        return (self.curve.wraps_at or self.curve.settles_at + 1) if self.streaks_differ else 1

    def place_of(self, streak: int) -> int:
        """Which of them this pity or chain is."""
        return streak % self.streaks if self.curve.wraps_at else min(streak, self.streaks - 1)

    @property
    def is_independent(self) -> bool:
        """Whether no attempt's luck changes the odds of a later one."""
        return not (self.streaks_differ or self.outcomes.names or self.milestones)

    @property
    def flat_chance(self) -> float | None:
        """The chance that a roll is the find, if it never changes."""
        if self.is_independent and len(self.curve.steps) == 1:
            return self.curve.at(0) * self.outcomes.situations[0].share
        return None


Rule = Chances | Deck


def check_rule(rule: object) -> None:
    if not isinstance(rule, Chances | Deck):
        raise InputError(f"A rule comes from make_rule or Deck, and {rule!r} is not one.")


def make_rule(
    rate: float,
    *,
    soft_pity: tuple[int, float] | None = None,
    hard_pity: int | None = None,
    share: float = 1.0,
    featured: float | None = None,
    spark: int | None = None,
) -> Chances:
    """A rule from the options of the same names on the command line.

    `rate`, `share` and `featured` are chances from 0 to 1. `soft_pity` is the first attempt with
    better odds, and the chance that each one adds. `hard_pity` and `spark` are attempt numbers.
    """
    rate, share = checked_chance(rate, "A rate"), checked_chance(share, "A share")
    if featured is not None:
        featured = checked_chance(featured, "The featured share")
    if spark is not None:
        spark = checked_whole(spark, "A spark", 1, MOST_ATTEMPTS)
    if hard_pity is not None:
        hard_pity = checked_whole(hard_pity, "A hard pity", 1, LONGEST_CURVE)
    if soft_pity is not None:
        soft_pity = _checked_soft_pity(soft_pity, rate, hard_pity)
    follows: Literal["pity"] | None = "pity" if soft_pity or hard_pity else None
    curve = Curve.of(_ramp(rate, soft_pity), follows, cap=hard_pity)
    outcomes = EVERY_HIT if featured is None else HitOutcomes.featured(featured)
    milestones = () if spark is None else (Milestone(spark, "spark", repeats=True),)
    return Chances(curve, outcomes.shared(share), milestones)


def _checked_soft_pity(
    soft_pity: tuple[int, float], rate: float, hard_pity: int | None
) -> tuple[int, float]:
    try:
        first, rise = soft_pity
    except (TypeError, ValueError):
        raise InputError("Soft pity is a pair: its first attempt, and the rise.") from None
    first = checked_whole(first, "The start of soft pity", 1)
    rise = checked_chance(rise, "The rise of soft pity")
    if not rise:
        raise InputError("Soft pity adds more than 0% an attempt.")
    if hard_pity and first > hard_pity:
        raise InputError(f"Soft pity at {first} starts after the hard pity at {hard_pity}.")
    # A rise too small to change the rate adds no step, so the curve's own limit would never end it.
    if not hard_pity and round_to_sure(rate + MOST_STEPS * rise) < 1:
        raise InputError(f"Soft pity must reach 100% or a hard pity in {MOST_STEPS:,} steps.")
    return first, rise


def _ramp(rate: float, soft_pity: tuple[int, float] | None) -> Iterator[tuple[int, float]]:
    if not soft_pity or soft_pity[0] > 1:
        yield 0, rate
    if soft_pity:
        first, rise = soft_pity
        for rises in count(1):
            yield first - 2 + rises, round_to_sure(rate + rises * rise)


def round_to_sure(chance: float) -> float:
    """Ten rises of 10% are certain, whatever binary fractions make of their sum."""
    return 1.0 if chance > 1 - 1e-14 else chance


def is_flat(rule: Rule) -> bool:
    return isinstance(rule, Chances) and rule.flat_chance is not None


def can_break(rule: Rule) -> bool:
    return isinstance(rule, Chances) and rule.can_break


@lru_cache(maxsize=64)
def unbroken(rule: Rule) -> Rule:
    """The rule for attempts already made, whose breaks are known and so are no risk."""
    return replace(rule, holds=None) if isinstance(rule, Chances) else rule


def hard_pity(rule: Rule) -> int | None:
    return rule.curve.cap if isinstance(rule, Chances) else None


def milestones_of(rule: Rule) -> tuple[Milestone, ...]:
    return rule.milestones if isinstance(rule, Chances) else ()
