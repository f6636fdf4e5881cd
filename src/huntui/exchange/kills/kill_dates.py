"""Dates as Java writes them: `Mar 1, 2026, 1:02:03 PM`, in the machine's language."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, time

from huntui.exchange.kills.kill import bare
from huntui.exchange.tables.date_words import DateWords, date_words
from huntui.exchange.tables.dates import Dates

# Where several read a whole log, the first is taken. Only a whole log shows one of the rarer.
_COMMON = "en de fr es pt nl it pl fi sv nb da tr ru zh ja ko"
_RARER = "hr hu cs sk sl sr_Latn sr ro bg uk be el et lv lt is ca eu gl ga cy sq mk id ms fil vi af"
_CLOCK = r"(?P<hour>\d\d?)[:.](?P<minute>\d\d)[:.](?P<second>\d\d)(?P<half>\D*)"
_SHAPES = (
    re.compile(r"(?P<month>\d{0,2}[^\d\s]+|\d\d?)\s(?P<day>\d\d?),\s(?P<year>\d{4})\D+" + _CLOCK),
    re.compile(r"(?P<day>\d\d?)\.?\s(de\s)?(?P<month>[^\d\s]+)\D+(?P<year>\d{4})\D+" + _CLOCK),
    re.compile(
        r"(?P<year>\d{4})\D+(?P<month>\d\d?)\D+(?P<day>\d\d?)(?P<half>\D+)"
        r"(?P<hour>\d\d?):(?P<minute>\d\d):(?P<second>\d\d)"
    ),
)
_NUMBERS = ("year", "day", "hour", "minute", "second")
_YEARS = range(2000, 2200)

_Meanings = Mapping[str, int | None]


def local_times(texts: Sequence[str]) -> list[datetime | None]:
    """None for each that is missing or cannot be read: a kill counts without its date."""
    matches, others = list(map(_java_shape, texts)), Dates(texts)
    months, halves = _meanings(
        {match["month"] for match in matches if match},
        {match["half"] for match in matches if match},
    )

    def read(text: str, match: re.Match[str] | None) -> datetime | None:
        try:
            if match and (month := months[match["month"]]) and int(match["year"]) in _YEARS:
                return _moment(match, month, halves[match["half"]])
            return others.read(text, time(12)) if text else None
        except (ValueError, OverflowError, OSError):
            return None

    return list(map(read, texts, matches))


def _java_shape(text: str) -> re.Match[str] | None:
    return next(filter(None, (shape.fullmatch(text[:100]) for shape in _SHAPES)), None)


def _moment(match: re.Match[str], month: int, half: int | None) -> datetime:
    year, day, hour, minute, second = map(int, match.group(*_NUMBERS))
    if half is not None and hour <= 12:
        hour = hour % 12 + half
    return datetime(year, month, day, hour, minute, second).astimezone()


def _meanings(months: set[str], halves: set[str]) -> tuple[_Meanings, _Meanings]:
    """What a log's words mean in the language that reads them all.

    One word cannot tell: `lip` is July in Polish, and June in Croatian. If no language reads them
    all, each word is read in the best of the common ones that has it.
    """
    numbers = {word: int(digits[0]) for word in months if (digits := re.match(r"\d+", word))}
    names, named_halves = months - numbers.keys(), set(filter(bare, halves))

    def unread(words: DateWords) -> int:
        return [*map(words.month, names), *map(words.half, named_halves)].count(None)

    every = map(date_words, f"{_COMMON} {_RARER}".split())
    if not (names or named_halves):
        languages = []
    elif whole := next((words for words in every if not unread(words)), None):
        languages = [whole]
    else:
        languages = sorted(map(date_words, _COMMON.split()), key=unread)
    return (
        {name: _month(name, languages) for name in names} | numbers,
        {half: _first(words.half(half) for words in languages) for half in halves},
    )


def _month(name: str, languages: Sequence[DateWords]) -> int | None:
    """A name that none has is known by its beginning, as Java's names are older than ours."""
    cuts = (name[:length] for length in range(len(name), 0, -1))
    return _first(words.month(cut) for cut in cuts for words in languages)


def _first(meanings: Iterable[int | None]) -> int | None:
    return next((each for each in meanings if each is not None), None)
