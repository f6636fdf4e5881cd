"""The attempts that savings and an income buy, day by day."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from fractions import Fraction
from math import floor, fsum, isfinite
from typing import NamedTuple

from msgspec.structs import replace

from huntui.catalog.library import Catalog
from huntui.catalog.odds import Odds
from huntui.errors import InputError, naming
from huntui.hunt.chances import state_now
from huntui.reading import typed_day, whole_number
from huntui.reports.plan.amounts import Amount, Unit, Words, typed_income, typed_pace, typed_savings
from huntui.reports.plan.goals import Outlook
from huntui.stats.model.bounds import least_attempts
from huntui.stats.model.rule import MOST_ATTEMPTS

MOST_DAYS = 36_500


class Typed(NamedTuple):
    """A budget as it was typed. Empty is not given."""

    savings: str = ""
    income: str = ""
    days: str = ""
    by: str = ""
    pace: str = ""
    history: tuple[str, str] | None = None  # A row on how remembered savings came to this.


@dataclass(frozen=True)
class Budget:
    odds: Odds  # For its words and prices, which hold for every goal.
    made: int  # Attempts so far, which bring the next free one nearer.
    pace: Fraction | None
    savings: Sequence[Amount]
    income: Sequence[Amount]  # For one day.
    today: date
    days: int | None  # Until the deadline.

    @property
    def has_income(self) -> bool:
        return any(amount.size for amount in self.income)

    @property
    def attempts(self) -> int | None:
        """All of it; None if nothing was given, or if an income has no end."""
        if self.days is None and self.income:
            return None
        return self.on_day(self.days or 0) if self.savings or self.income else None

    def amount_by(self, unit: Unit, day: int) -> Fraction:
        saved = sum((each.size for each in self.savings if each.unit == unit), Fraction())
        return saved + day * sum(each.size for each in self.income if each.unit == unit)

    def on_day(self, day: int) -> int:
        """Everything is added up before it is rounded down, so no change is lost."""
        attempts = self.amount_by("attempts", day) + self.amount_by("hours", day) * (self.pace or 0)
        if not (currency := self.amount_by("currency", day)):
            return floor(attempts)
        paid = currency / Fraction(str(self.odds.cost))
        free = self.odds.with_free(floor(paid), self.made) - floor(paid)
        return floor(attempts + paid) + free

    def day_of(self, attempts: int) -> int | None:
        """The first day with so many; None if that is over `MOST_DAYS` away."""
        return least_attempts(lambda day: self.on_day(day) >= attempts, MOST_DAYS)

    def date_of(self, day: int) -> date:
        return self.today + timedelta(days=day)


def read_budget(typed: Typed, outlook: Outlook, catalog: Catalog, now: datetime) -> Budget:
    """Each refusal begins with the name of the part that is wrong."""
    hunts = [goal.hunt for goal in outlook.goals]
    odds = _common([catalog.at_todays_prices(hunt.odds) for hunt in hunts])
    words = Words.of(odds, [hunt.odds.recipe.preset for hunt in hunts], catalog)
    with naming("Pace"):
        pace = typed_pace(typed.pace) if typed.pace.strip() else _measured_pace(outlook)
    with naming("Budget"):
        savings = typed_savings(typed.savings, words)
    with naming("Income"):
        income = typed_income(typed.income, words, savings)
    with naming("Deadline"):
        days = _days(typed, now)
    if not pace and any(amount.unit == "hours" for amount in (*savings, *income)):
        raise InputError(
            f"Pace: A budget in hours needs a pace. Give the {odds.attempts} in an hour, "
            "or press for a while to measure it.",
            options="--pace N",
        )
    made = state_now(hunts[0]).pulls if len(hunts) == 1 and odds.free_every else 0
    budget = Budget(odds, made, pace, savings, income, now.date(), days)
    for part, day in (("Budget", 0), ("Income", days or 1)):
        if budget.on_day(day) > MOST_ATTEMPTS:
            raise InputError(f"{part}: A budget is from 0 to {MOST_ATTEMPTS:,} {odds.attempts}.")
    return budget


def _days(typed: Typed, now: datetime) -> int | None:
    if typed.days.strip():
        days = whole_number(typed.days, "The days")
    elif typed.by.strip():
        day = typed_day(typed.by, now)
        if (days := (day - now.date()).days) < 0:
            raise InputError(f"{day} has passed.")
    else:
        return None
    if not 0 <= days <= MOST_DAYS:
        raise InputError(f"It lies from 0 to {MOST_DAYS:,} days ahead.")
    return days


def _common(each: Sequence[Odds]) -> Odds:
    """The first, less the words and prices that the others do not share."""
    odds = each[0]
    if len({other.attempts for other in each}) > 1:
        odds = replace(odds, attempt="attempt", attempts="attempts")
    if len({(other.currency, other.cost) for other in each}) > 1:
        odds = replace(odds, currency="", cost=0)
    return replace(odds, free_every=0) if len({o.free_every for o in each}) > 1 else odds


def _measured_pace(outlook: Outlook) -> Fraction | None:
    paces = [pace for goal in outlook.goals if (pace := goal.hunt.activity.pace)]
    if len(paces) < len(outlook.goals):
        return None
    # Hunts differ in pace, so each weighs in by the attempts that it is expected to take.
    means = [wait.mean for wait in outlook.waits]
    hours = fsum(mean / pace for mean, pace in zip(means, paces, strict=True))
    pace = fsum(means) / hours if hours and isfinite(hours) else paces[0]
    return Fraction(pace).limit_denominator(10**6)  # Or 120 an hour may come to 119.
