"""What is left today of a budget that was typed earlier."""

from collections.abc import Iterable, Sequence
from datetime import date
from fractions import Fraction
from math import floor
from typing import NamedTuple

from huntui.catalog.library import Catalog
from huntui.hunt.chances import state_now
from huntui.hunt.hunt import Hunt
from huntui.reports.plan.amounts import Amount, Unit, Words, typed_income, typed_savings
from huntui.wording import counted


class Since(NamedTuple):
    """What has happened since a budget was typed."""

    days: int
    attempts: int


class Remainder(NamedTuple):
    """Today's savings as they might be typed, and how they came about, if they have changed."""

    savings: str
    explanation: str = ""


def made_from(hunt: Hunt, first: date) -> int:
    """The attempts of that day and later. An older history that is imported later adds none."""
    return sum(attempts for day, attempts in hunt.activity.days.items() if day >= first)


def sharing_a_purse(hunt: Hunt, of_its_game: Iterable[Hunt]) -> list[Hunt]:
    """The hunts whose attempts are paid for from the same savings: one account's banners."""
    return [
        each
        for each in of_its_game
        if hunt.odds.is_banner
        and each.odds.is_banner
        and len({hunt.account, each.account} - {""}) < 2
    ]


def remainder(
    savings: str, income: str, since: Since, hunt: Hunt, catalog: Catalog, pace: Fraction | None
) -> Remainder:
    """The savings, plus the income, less the attempts. It is never below nothing."""
    odds = catalog.at_todays_prices(hunt.odds)
    words = Words.of(odds, [odds.recipe.preset], catalog)
    saved = typed_savings(savings, words)
    daily = typed_income(income, words, saved)
    # An hour that was not played is gone, so past hours only pay for past attempts.
    played = floor(since.days * _sum(daily, "hours") * (pace or 0))
    spent = max(since.attempts - played, 0)
    earned = [Amount(size * since.days, unit) for size, unit in daily if unit != "hours"]
    has_earned = any(each.size for each in earned)
    if not (has_earned or (spent and saved)):
        return Remainder(savings)
    attempts, currency, hours = (
        _sum([*saved, *earned], unit) for unit in ("attempts", "currency", "hours")
    )
    owed = max(spent - floor(attempts), 0)
    attempts -= spent - owed
    if currency:
        currency -= Fraction(str(odds.cost_of(owed, state_now(hunt).pulls - owed)))
    elif pace:
        hours -= owed / pace
    # The currency stays even at 0, as it tells what an income with no unit is.
    has_currency = any(each.unit == "currency" for each in (*saved, *earned))
    terms = [
        f"{max(floor(currency), 0):,} {odds.currency}" if has_currency else "",
        odds.counted(floor(attempts)) if attempts >= 1 else "",
        "{}h{:02}".format(*divmod(floor(hours * 60), 60)) if hours > 0 else "",
    ]
    steps = [
        savings or "nothing",
        f"less {odds.counted(spent)}" if spent else "",
        f"plus {counted(since.days, 'day')} of income" if has_earned else "",
    ]
    return Remainder(" + ".join(filter(None, terms)) or "0", ", ".join(filter(None, steps)))


def _sum(amounts: Sequence[Amount], unit: Unit) -> Fraction:
    return sum((each.size for each in amounts if each.unit == unit), Fraction())
