"""Reads savings and incomes as players write them: "16k primos + 30", "90 Primogems/day"."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from huntui.catalog.library import Catalog
from huntui.catalog.odds import Odds
from huntui.errors import InputError
from huntui.reading import folded, typed_hours, whole_number

Unit = Literal["attempts", "currency", "hours"]

_HOURS, _MINUTES = ("h", "hr", "hrs", "hour", "hours"), ("min", "mins", "minute", "minutes")
_DAYS_IN = {"d": 1, "day": 1, "w": 7, "wk": 7, "week": 7, "mo": 30, "month": 30}
_ADVERBS = {"daily": "/day", "weekly": "/week", "monthly": "/month"}
_LONGEST = 200


class Amount(NamedTuple):
    size: Fraction
    unit: Unit


class Words(NamedTuple):
    """What a budget may call attempts and the currency. The first of each is the game's own."""

    attempts: tuple[str, ...]
    currency: tuple[str, ...]

    @classmethod
    def of(cls, odds: Odds, presets: Sequence[str], catalog: Catalog) -> "Words":
        attempts, currency = [odds.attempts, odds.attempt], [odds.currency]
        for preset in filter(None, presets):
            with suppress(InputError):  # The preset may be gone; the saved words still serve.
                game, _ = catalog.preset(preset)
                attempts += game.attempt_aliases
                currency += game.currency_aliases
        return cls((*attempts, "attempts"), (*currency, "currency") if odds.cost else ())

    def unit(self, typed: str) -> Unit:
        """A whole word wins over the start of one."""
        words: list[tuple[str, Unit]] = [(folded(word), "attempts") for word in self.attempts]
        words += [(folded(word), "currency") for word in self.currency]
        fitting = [unit for word, unit in words if word == typed]
        # The games' own words come first, so that no alias takes a short form from them.
        for names in (self.attempts[:1], self.currency[:1], self.attempts, self.currency):
            if any(folded(name).startswith(typed) for name in names):
                fitting.append("attempts" if names[0] == self.attempts[0] else "currency")
        if not fitting:
            units = ", ".join([self.attempts[0], *self.currency[:1]])
            raise InputError(f'An amount here is in {units} or hours, not "{typed[:40]}".')
        return fitting[0]


def typed_savings(text: str, words: Words) -> list[Amount]:
    return [_amount(term, words, "attempts", is_whole=True) for term in _terms(text)]


def typed_income(text: str, words: Words, savings: Sequence[Amount] = ()) -> list[Amount]:
    """What comes in each day. A term with no period takes that of the next.

    Beside savings in a currency, a number alone is that currency, unless another term names it.
    """
    amounts = _daily(text, words, "attempts")
    saved, coming = ({each.unit for each in part} for part in (savings, amounts))
    return _daily(text, words, "currency") if "currency" in saved - coming else amounts


def _daily(text: str, words: Words, unnamed: Unit) -> list[Amount]:
    amounts, days = [], 0
    for term in reversed(_terms(text)):
        for adverb, period in _ADVERBS.items():
            term = term.replace(adverb, period)
        term, *periods = re.split(r"/|\s(?:a|per|each|every)\s", term, maxsplit=1)
        days = _days_in(periods[0].strip()) if periods else days
        size, unit = _amount(term.strip(), words, unnamed, is_whole=False)
        if not days:
            raise InputError(f'Say how often it comes, as in "{term}/day" or "{term}/week".')
        amounts.append(Amount(size / days, unit))
    if sum(size for size, unit in amounts if unit == "hours") > 24:
        raise InputError("A day has only 24 hours.")
    return amounts


def typed_pace(text: str) -> Fraction:
    """Attempts an hour: 120, or 120/h."""
    figure = re.sub(r"\s*(/|an |per )\s*h(r|our)?$", "", folded(text).strip()[:_LONGEST])
    with suppress(InputError):
        if 0 < (pace := _figure(figure, is_whole=False)) <= 10**9:
            return pace
    raise InputError(f'Write the attempts in an hour, such as 120, not "{text[:40]}".')


def _terms(text: str) -> list[str]:
    if len(text) > _LONGEST:
        raise InputError(f"It is longer than {_LONGEST} characters.")
    text = " ".join(folded(text).split()).removeprefix("+")
    terms = [term.strip() for term in re.split(r"(?<!\de)\+", text)] if text else []
    if not all(terms):
        raise InputError("A + needs an amount on each side.")
    return terms


def _days_in(period: str) -> int:
    match = re.fullmatch(r"([1-9]\d{0,3})? ?([a-z]+?)s?", period)
    if not match or match[2] not in _DAYS_IN:
        raise InputError(f'It comes each day, week, month or so many days, not "{period[:40]}".')
    return int(match[1] or 1) * _DAYS_IN[match[2]]


def _amount(term: str, words: Words, unnamed: Unit, *, is_whole: bool) -> Amount:
    if term.startswith(("-", "−")):
        raise InputError("An amount cannot be below 0.")
    if re.fullmatch(r"\d+ ?[:h] ?\d\d ?(m|min)?", term):
        return Amount(Fraction(typed_hours(term)).limit_denominator(60), "hours")
    match = re.fullmatch(r"([\d.,'’_ ]*\d(?:e\+?\d+)?(?: ?k\b)?) ?([^\W\d].*)?", term)
    if not match:
        raise InputError(f'"{term[:40]}" is no amount. Write 300, 1.5k or 300 {words.attempts[0]}.')
    figure, word = match[1], match[2] or ""
    if word in _HOURS or word in _MINUTES:
        return Amount(_figure(figure, is_whole=False) / (1 if word in _HOURS else 60), "hours")
    return Amount(_figure(figure, is_whole=is_whole), words.unit(word) if word else unnamed)


def _figure(text: str, *, is_whole: bool) -> Fraction:
    """1.500 is fifteen hundred, as everywhere; but 1.500k and 0.125 are decimals."""
    digits, scale = text.removesuffix("k").strip(), 1000 if text.endswith("k") else 1
    is_decimal = re.fullmatch(r"\d{0,12}[.,]\d{1,2}|0[.,]\d{1,9}", digits) or (
        scale > 1 and re.fullmatch(r"\d{1,12}\.\d{3}", digits)
    )
    if is_decimal and (scale > 1 or not is_whole):
        return Fraction(digits.replace(",", ".")) * scale
    return Fraction(whole_number(digits, "An amount") * scale)
