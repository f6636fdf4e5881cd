"""Reads dates as people and spreadsheets write them. One that could be two is refused."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache, cached_property
from typing import TYPE_CHECKING

from huntui.errors import InputError
from huntui.exchange.tables.cells import quoted, words_of
from huntui.exchange.tables.date_words import date_words
from huntui.reading import folded

if TYPE_CHECKING:
    from dateutil.parser import parser

_LANGUAGES = ("en", "de", "fr", "es")
_YEARS = range(1971, 2200)
_SPREADSHEET_DAY_0 = datetime.fromisoformat("1899-12-30")
_ISO_COLON = len("2024-03-24 12")
_YEAR_FIRST = re.compile(r"(\d{4})[-/. 年년]+(\d\d?)[-/. 月월]+(\d\d?)(?![\d:])[.日일]?")
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])\.?")
_DAY_AND_YEAR = re.compile(r"([012]?\d|3[01]) (\d{4}|\d\d)|\d{4} \d\d?")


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
        if len(text) > _ISO_COLON and text[_ISO_COLON] == ":":
            with suppress(ValueError):  # Nearly every pull, so it comes first.
                return datetime.fromisoformat(text)
        text = text[:100].strip().lstrip("'")
        if re.fullmatch(r"\d{5}([.,]\d+)?", text):
            days, seconds = divmod(round(float(text.replace(",", ".")) * 86400), 86400)
            moment = _SPREADSHEET_DAY_0 + timedelta(days, seconds)
            return moment if seconds else datetime.combine(moment, at)
        # Only whole dates reach the parser, as it would fill in whatever is missing.
        if match := _YEAR_FIRST.match(text):
            return _parsed(_with_slashes(match), at)
        if match := _YEAR_LAST.match(text):
            return _parsed(_with_slashes(match), at, is_day_first=self._is_day_first(match))
        if re.match(r"\d{8}(?!\d)", text):
            return _parsed(text, at)
        if _is_day_month_and_year(text):
            return _parsed(folded(text).upper(), at, skips_words=True)
        raise ValueError(text)

    def _is_day_first(self, match: re.Match[str]) -> bool:
        first, second = int(match[1]), int(match[3])
        if max(first, second) > 31:
            raise ValueError(match[0])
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


def _with_slashes(day: re.Match[str]) -> str:
    """The whole text, with its day in a form that the parser knows."""
    return "/".join(re.findall(r"\d+", day[0])) + " " + day.string[day.end() :]


def _is_day_month_and_year(text: str) -> bool:
    """Whether it has a month's name, a day and a year, before any time of day."""
    day = re.split(r"\d+:\d\d", text)[0]
    has_month = any(map(_parser().info.month, words_of(day)))
    return has_month and bool(_DAY_AND_YEAR.fullmatch(" ".join(re.findall(r"\d+", day))))


def _parsed(
    text: str, at: time, *, is_day_first: bool = False, skips_words: bool = False
) -> datetime:
    text = re.sub(r"(?i)(UTC|GMT)(?=[-+])", "", text)  # The parser takes UTC+8 for 8 hours behind.
    text = re.sub(r"(?i)(?<![\d:])((1[3-9]|2\d):[\d:]+) ?PM", r"\1", text)  # It refuses 21:05 PM.
    text = re.sub(r"(?i)([AP])\.M\.?", r"\1M", text)  # It takes the M of A.M. for a zone.
    default = datetime.combine(date.min, at)
    moment = _parser().parse(text, default, tzinfos=_zone, dayfirst=is_day_first, fuzzy=skips_words)
    return moment.replace(microsecond=0)  # The pulls of one second belong together.


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    if name:  # CST, for one, is both Chicago's and China's.
        raise ValueError(name)
    return None


@cache
def _parser() -> "parser":
    from dateutil.parser import parser, parserinfo

    class InFourLanguages(parserinfo):
        def month(self, name: str) -> int | None:
            could_be = len(name) > 2 and name.isalpha()  # A date of digits need not wait for CLDR.
            return date_words(*_LANGUAGES).month(name) if could_be else None

    return parser(InFourLanguages())
