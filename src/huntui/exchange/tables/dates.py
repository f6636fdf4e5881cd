"""Reads dates as people and spreadsheets write them. One that could be two is refused."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cached_property

from huntui.errors import InputError
from huntui.exchange.tables.cells import quoted, words_of

_MONTH_NAMES = (
    "january januar janvier enero",
    "february februar fevrier febrero",
    "march marz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august aout agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember decembre diciembre",
)
_YEARS = range(1971, 2200)
_SPREADSHEET_DAY_0 = datetime.fromisoformat("1899-12-30")
_CLOCK = re.compile(
    r"(?<![\d:])T?(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.?m\.?)?"
    r"\s*(Z|UTC|GMT)?([-+]\d\d:?\d\d)?$",
    re.IGNORECASE,
)
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\d)")


class Dates:
    """The dates of one column, where a 24/03/2024 shows how to read 03/04/2024."""

    def __init__(self, column: Iterable[str], zone: tzinfo | None = None) -> None:
        """`zone` serves where the text gives none. Without one, it is this machine's."""
        self._column, self._zone = column, zone

    def read(self, text: str, at: time = time(0)) -> datetime:
        """`at` stands in for a missing time of day."""
        try:
            moment = self._moment(text, at)
        except InputError:
            raise
        except (ValueError, OverflowError):
            moment = None
        if not moment or moment.year not in _YEARS:
            raise InputError(f"{quoted(text)} is not a date. Write it like 2024-03-24.")
        if moment.tzinfo:
            return moment
        # Several times as quick as `replace`.
        return (
            datetime.combine(moment, moment.time(), self._zone)
            if self._zone
            else moment.astimezone()
        )

    def _moment(self, text: str, at: time) -> datetime:
        if text[13:14] == ":":
            with suppress(ValueError):  # Nearly every pull, so it comes first.
                return datetime.fromisoformat(text)
        text = text[:100].strip().lstrip("'")
        if re.fullmatch(r"\d{5}([.,]\d+)?", text):
            days, seconds = divmod(round(float(text.replace(",", ".")) * 86400), 86400)
            moment = _SPREADSHEET_DAY_0 + timedelta(days, seconds)
            return moment if seconds else datetime.combine(moment, at)
        if clock := _CLOCK.search(text):
            text, at = text[: clock.start()].rstrip(", "), _time_of_day(clock)
        return datetime.combine(self._day(text), at)

    def _day(self, text: str) -> date:
        if match := re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text) or re.fullmatch(
            r"(\d{4})[-/. 年]+(\d\d?)[-/. 月]+(\d\d?)[.日]?", text
        ):
            return date(*map(int, match.groups()))
        if match := _YEAR_LAST.fullmatch(text):
            first, second = int(match[1]), int(match[3])
            day, month = (first, second) if self._is_day_first(match) else (second, first)
            return date(_year(match[4]), month, day)
        [month] = {month for word in words_of(text) for month in _months_called(word)}
        day_text, year_text = sorted(re.findall(r"\d+", text), key=len)
        return date(_year(year_text), month, int(day_text))

    def _is_day_first(self, match: re.Match[str]) -> bool:
        first, second = int(match[1]), int(match[3])
        if first == second or max(first, second) > 12:
            return first >= second
        # Nobody who writes dates with full stops puts the month first, unless the column does.
        orders = self._orders or ({True} if match[2] == "." else set())
        if len(orders) != 1:
            raise InputError(
                f"{quoted(match[0])} could have the day or the month first. "
                "Write it like 2024-03-24."
            )
        return True in orders

    @cached_property
    def _orders(self) -> set[bool]:
        """Whether the day is first, in each date that leaves no doubt."""
        pairs = ((int(m[1]), int(m[3])) for m in map(_YEAR_LAST.match, self._column) if m)
        return {first > second for first, second in pairs if max(first, second) > 12}


def _time_of_day(clock: re.Match[str]) -> time:
    hour, minute, second, half, utc, offset = clock.groups()
    hours = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour)
    return time.fromisoformat(f"{hours:02}:{minute}:{second or '00'}{offset or 'Z' * bool(utc)}")


def _year(digits: str) -> int:
    if len(digits) != 2:
        return int(digits)
    return int(digits) + (1900 if int(digits) >= 90 else 2000)


def _months_called(word: str) -> list[int]:
    return [
        month
        for month, names in enumerate(_MONTH_NAMES, 1)
        if len(word) >= 3 and f" {word}" in f" {names}"
    ]
