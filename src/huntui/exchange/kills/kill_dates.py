"""Dates as Java writes them: `Mar 1, 2026, 1:02:03 PM`, in the machine's language."""

import re
from collections.abc import Sequence
from datetime import datetime, time
from functools import lru_cache

from huntui.exchange.kills.kill import bare
from huntui.exchange.tables.dates import Dates

# How each month's name starts, once `bare`. The longest start wins: marraskuu is November.
_MONTHS = (
    "jan ene gen sty tammi oca янв",
    "feb fev lut helmi sub фев",
    "mar mrt mrz maalis мар",
    "apr avr abr kwi huhti nis апр",
    "may mai mei maj mag touko мая маи",
    "jun juin giu cze kesa haz июн",
    "jul juil lug lip heina tem июл",
    "aug aou ago sie elo agu авг",
    "sep set wrz syys eyl сен",
    "oct okt ott out paz loka eki окт",
    "nov lis marras kas ноя",
    "dec dez des dic gru joulu ara дек",
)
_MORNING = tuple(map(bare, ("am", "vorm", "fm", "ap", "öö", "manhã", "上午", "午前", "오전")))
_AFTERNOON = tuple(map(bare, ("pm", "nachm", "em", "ip", "ös", "tarde", "下午", "午後", "오후")))
_CLOCK = r"(?P<hour>\d\d?)[:.](?P<minute>\d\d)[:.](?P<second>\d\d)(?P<half>\D*)"
_SHAPES = (
    re.compile(r"(?P<month>\d{0,2}[^\d\s]+|\d\d?)\s(?P<day>\d\d?),\s(?P<year>\d{4})\D+" + _CLOCK),
    re.compile(r"(?P<day>\d\d?)\.?\s(de\s)?(?P<month>[^\d\s]+)\D+(?P<year>\d{4})\D+" + _CLOCK),
    re.compile(
        r"(?P<year>\d{4})\D+(?P<month>\d\d?)\D+(?P<day>\d\d?)(?P<half>\D+)"
        r"(?P<hour>\d\d?):(?P<minute>\d\d):(?P<second>\d\d)"
    ),
)
_YEARS = range(2000, 2200)


def local_times(texts: Sequence[str]) -> list[datetime | None]:
    """None for each that is missing or cannot be read: a kill counts without its date."""
    others = Dates(texts)

    def read(text: str) -> datetime | None:
        try:
            return _in_java_shape(text) or others.read(text, time(12))
        except (ValueError, OverflowError, OSError):
            return None

    return [read(text) if text else None for text in texts]


def _in_java_shape(text: str) -> datetime | None:
    match = next(filter(None, (shape.fullmatch(text[:100]) for shape in _SHAPES)), None)
    if not match or not (month := _month(match["month"])) or int(match["year"]) not in _YEARS:
        return None
    hour, half = int(match["hour"]), bare(match["half"])
    if half.endswith(_MORNING + _AFTERNOON) and hour <= 12:
        hour = hour % 12 + (12 if half.endswith(_AFTERNOON) else 0)
    year, day, minute, second = map(int, match.group("year", "day", "minute", "second"))
    return datetime(year, month, day, hour, minute, second).astimezone()


@lru_cache(maxsize=64)
def _month(word: str) -> int:
    if number := re.match(r"\d+", word):
        return int(number[0])
    starts = ((start, n) for n, names in enumerate(_MONTHS, 1) for start in names.split())
    fitting = [(len(start), n) for start, n in starts if bare(word).startswith(start)]
    return max(fitting, default=(0, 0))[1]
