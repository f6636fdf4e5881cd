"""How figures and users' text are written, wherever they are shown."""

import math
import re

# Control characters, line separators, direction overrides and lone surrogates.
UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def plain(text: str) -> str:
    """A user's text on one line, unable to steer the terminal."""
    if text.isprintable():
        return text
    return re.sub(UNPRINTABLE, lambda match: " " if match[0] in "\t\r\n" else "\ufffd", text)


def percent(chance: float | None, places: int = 2) -> str:
    """A chance as a percentage. Only what is certain reads 0% or 100%."""
    if chance is None:
        return "unknown"
    if chance in (0, 1):
        return f"{chance:.0%}"
    least = 10.0 ** -(places + 2)
    if chance < least:
        return f"<{least:.{places}%}"
    if chance > 1 - least:
        return f">{1 - least:.{places}%}"
    return f"{chance:.{places}%}"


def number(value: float, places: int = 1) -> str:
    """A figure with separators, and no trailing zeros."""
    if value >= 1e15:
        return f"{value:.3g}"
    text = f"{value:,.{places}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def one_in(chance: float) -> str:
    """A chance as players quote it: "1 in 4,096" when rare, a percentage when not."""
    if chance <= 0:
        return "impossible"
    if chance >= 1:
        return "certain"
    if chance > 0.1:
        return percent(chance, 1)
    if chance < 1e-300:
        return "under 1 in 1e+300"
    return f"1 in {number(1 / chance, 1 if chance > 0.01 else 0)}"


def duration(seconds: float) -> str:
    """A length of time, to the precision that matters at its size."""
    if not math.isfinite(seconds):
        return "forever"
    if seconds < 60:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    if hours >= 100:
        return f"{number(hours)} h"
    return f"{hours} h {minutes:02}" if hours else f"{minutes} min"


def counted(amount: float, singular: str, plural: str = "") -> str:
    """An amount and its noun: "1 egg", "1,200 eggs"."""
    return f"{number(amount)} {singular if amount == 1 else plural or singular + 's'}"


def fine_percent(chance: float) -> str:
    """A rate to five significant digits: "1.4347%"."""
    return f"{chance * 100:.5g}%" if not 0.9999 < chance < 1 else percent(chance)


def p_value(chance: float) -> str:
    return f"{chance:.3g}" if chance > 1e-30 else "under 1e-30"
