"""Checks on the numbers that a caller gives. `what` begins the sentence of a refusal."""

from math import inf
from numbers import Real

from huntui.errors import InputError


def checked_chance(value: float, what: str) -> float:
    """The value as a float, if it is a number from 0 to 1."""
    if not (_is_number(value) and 0 <= value <= 1):
        raise InputError(f"{what} is a chance from 0 to 1, such as 1 / 4096, not {value!r}.")
    return float(value)


def checked_whole(value: float, what: str, least: int = 0, most: float = inf) -> int:
    """The value as an int, if it is a whole number in the range. 1e6 is one."""
    if not _is_number(value) or not -inf < value < inf or int(value) != value:
        raise InputError(f"{what} must be a whole number, not {value!r}.")
    if not least <= value <= most:
        bounds = f"{least:,} or more" if most == inf else f"from {least:,} to {most:,}"
        raise InputError(f"{what} must be {bounds}.")
    return int(value)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Real)  # The plain types first, as `Real` is slow.
