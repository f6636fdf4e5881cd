"""Reads a chance the way people write one."""

import re
from fractions import Fraction
from functools import lru_cache

from huntui.errors import InputError

SMALLEST_RATE = Fraction(1, 10**100)
_LONGEST_TEXT = 200
_MOST_BITS = 20_000
_EXAMPLES = "Write it like 1/4096, 1 in 4096, 0.6% or 0.006."

_NUMBER = r"(?:\d{1,3}(?: \d{3}\b)+(?:[.,]\d+)?|[\d.,]+)(?:e[-+]?\d{1,3})?"
_TOKEN = re.compile(rf"{_NUMBER}(?: ?%)?|\S")
_SPELLINGS = {"out of": "/", "in": "/", ":": "/", "÷": "/", "**": "^", "×": "*", "x": "*"}


def parse_rate(text: str) -> float:
    """The chance meant by `1/4096`, `1 in 4,096`, `4096`, `0.6%`, `(1/6)^4` and the like."""
    if not isinstance(text, str):
        raise InputError(f'A rate to be read is text, such as "1/4096", not {text!r}.')
    return _parsed(text)


@lru_cache(maxsize=256)
def _parsed(text: str) -> float:
    try:
        return float(_chance(text))
    except ZeroDivisionError:
        reason = f"it divides by zero. {_EXAMPLES}"
    except InputError as error:
        reason = str(error)
    raise InputError(f'"{text[:_LONGEST_TEXT]}" is not a rate: {reason}')


def _chance(text: str) -> Fraction:
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"it is longer than {_LONGEST_TEXT} characters.")
    spelt = " ".join(text.lower().split())
    for spelling, operator in _SPELLINGS.items():
        spelt = spelt.replace(spelling, operator)
    tokens = _TOKEN.findall(spelt)
    is_bare_number = len(tokens) == 1 and "%" not in spelt
    value = _Arithmetic(tokens).whole()
    if is_bare_number and value > 1:
        value = 1 / value
    if not 0 <= value <= 1:
        raise InputError("a chance lies between 0% and 100%.")
    if 0 < value < SMALLEST_RATE:
        raise InputError("the smallest rate above zero is 1e-100.")
    return value


def _number(token: str) -> Fraction:
    is_percent = token.endswith("%")
    digits = token.rstrip("%").replace(" ", "")
    if not is_percent and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        whole = digits.replace(".", "")
        raise InputError(f"{digits} could mean {whole} or a decimal. Write {whole} or {digits}0.")
    if not is_percent and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        digits = digits.replace(",", "")
    try:
        return Fraction(digits.replace(",", ".")) / (100 if is_percent else 1)
    except ValueError:
        raise InputError(f"a number is missing or misspelt. {_EXAMPLES}") from None


class _Arithmetic:
    """Sums, products, whole powers and brackets, in exact fractions."""

    def __init__(self, tokens: list[str]) -> None:
        self._tokens = tokens[::-1]

    def whole(self) -> Fraction:
        value = self._sum()
        if self._tokens:
            raise InputError(f'"{self._tokens[-1]}" is out of place. {_EXAMPLES}')
        return value

    def _take(self, *operators: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in operators else None

    def _sum(self) -> Fraction:
        value = self._product()
        while operator := self._take("+", "-"):
            value += self._product() if operator == "+" else -self._product()
        return value

    def _product(self) -> Fraction:
        value = self._power()
        while operator := self._take("*", "/"):
            value *= self._power() if operator == "*" else 1 / self._power()
        return value

    def _power(self) -> Fraction:
        if self._take("-"):
            return -self._power()
        base = self._atom()
        if not self._take("^"):
            return base
        exponent = self._power()
        if exponent.denominator != 1:
            raise InputError("a power must be a whole number.")
        if abs(exponent) * max(abs(base.numerator), base.denominator).bit_length() > _MOST_BITS:
            raise InputError("its power is too large.")
        return base**exponent.numerator

    def _atom(self) -> Fraction:
        if not self._take("("):
            return _number(self._tokens.pop() if self._tokens else "")
        value = self._sum()
        if not self._take(")"):
            raise InputError("a bracket is not closed.")
        return value
