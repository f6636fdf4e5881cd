"""Reads a length of time as people and spreadsheets write it."""

import re

from huntui.exchange.tables.cells import words_of

_SECONDS = {
    **dict.fromkeys(("d", "day", "days"), 86_400),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "std", "stunden", "heures", "horas"), 3600),
    **dict.fromkeys(("m", "mn", "min", "mins", "minute", "minutes", "minuten", "minutos"), 60),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
}
# A separator before three digits may part thousands, so only a full stop is read there.
_NUMBER = r"(?:\d{1,9}(?:\.\d+|,\d\d?|,\d{4,})?|\.\d+)"
_PART = re.compile(rf"({_NUMBER}) ?([a-z]+)\.?(?:,? (?:and )?)?")
# Days come before the clock when a workbook holds a duration, or shows one as a date in 1900.
_CLOCK = re.compile(
    r"(?:(\d{1,5}) ?(?:days?|d),? |1900-01-(\d\d) )?(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?"
    r"(?: ?(?:h|hrs?|hours))?"
)


def unit_in(heading: str) -> int | None:
    """The seconds in the unit that it names. "Time (h:mm)" names none: that is a clock."""
    units = {_SECONDS[word] for word in words_of(heading) if word in _SECONDS}
    if "mm:ss" in heading.lower() and "h:" not in heading.lower():
        return 60
    return units.pop() if len(units) == 1 else None


def is_short_clock(text: str) -> bool:
    """Such as 12:30, which does not say what its parts are."""
    return bool(re.fullmatch(r"\d+:\d\d", text))


def hours_in(text: str, unit: int | None = None) -> float | None:
    """None if it is no sure length. Days alone are not: they are of the calendar, not of play."""
    text = " ".join(text[:100].lower().lstrip("'").split())
    if re.fullmatch(_NUMBER, text):
        return _number(text) * unit / 3600 if unit and unit <= 3600 else None
    if clock := _CLOCK.fullmatch(text):
        days, hours = int(clock[1] or clock[2] or 0), int(clock[3]) + int(clock[4]) / 60
        if unit == 60 and is_short_clock(text):
            return hours / 60
        return days * 24 + hours + _number(clock[5] or "0") / 3600
    text = re.sub(r"^(\d+ ?h ?[0-5]\d)$", r"\1m", text)  # 12h30
    parts = [(_number(amount), _SECONDS.get(word, 0)) for amount, word in _PART.findall(text)]
    if not parts or _PART.sub("", text) or not 0 < min(each for _, each in parts) <= 3600:
        return None
    return sum(amount * each for amount, each in parts) / 3600


def _number(text: str) -> float:
    return float(text.replace(",", "."))
