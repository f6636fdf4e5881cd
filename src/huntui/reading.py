"""Reads what people type and edit: Unicode text, TOML, and whole numbers."""

import os
import re
import time
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from huntui.errors import InputError, cause, unknown

T = TypeVar("T")
_LARGEST_TOML = 1_000_000
_YES, _NO = ("on", "yes", "true"), ("off", "no", "false")


def unicode_text(data: bytes) -> str | None:
    """The text, if it is UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    if data.isascii() and b"\0" not in data:  # Spares each command the import below.
        return data.decode()
    import json

    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text


def read_toml(path: Path) -> dict[str, Any]:
    """The file's tables; none if there is no file."""
    data = toml_bytes(path)
    return toml_tables(toml_text(data)) if data else {}


def toml_bytes(path: Path) -> bytes:
    """Empty if there is no file."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_TOML + 1)
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise InputError(f"It cannot be read: {cause(error)}.") from None
    if len(data) > _LARGEST_TOML:
        raise InputError("It is larger than 1 MB.")
    return data


def toml_text(data: bytes) -> str:
    """Unicode, or the Windows-1252 that an old Notepad saves."""
    if (text := unicode_text(data)) is not None:
        return text
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("cp1252")
    raise InputError("It is not text in UTF-8 or UTF-16. Save it as UTF-8.")


def toml_tables(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(with_line_feeds(text))
    except RecursionError:
        raise InputError("It is nested too deeply.") from None
    except ValueError as error:
        raise InputError(f"It is not valid TOML: {error}.") from None


def with_line_feeds(text: str) -> str:
    """With every system's line ends as a plain line feed."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def checked(value: object, kind: type[T], key: str = "") -> T:
    """A TOML value as the type that it should have, or an error that names its key."""
    if isinstance(value, dict) and isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        fields = kind.__struct_encode_fields__
        for name in value.keys() - set(fields):
            raise unknown(
                "key", f"{key}.{name}".strip("."), (f"{key}.{f}".strip(".") for f in fields)
            )
    try:
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, RecursionError) as error:
        problem, _, inner = str(error).partition(" - at `$")
        where = f"{key}{inner.rstrip('`')}".strip(".")
        raise InputError(f"{where}: {problem}".removeprefix(": ").rstrip(".") + ".") from None


def typed_path(text: str) -> Path:
    """Dragging a file into a terminal wraps it in quotes, and Windows leaves `~` to the program."""
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1]
    if not text:
        raise InputError("Give the name of a file.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib raises on ~typo)


def folded(text: str) -> str:
    """Without case or accents, so that "flabebe" finds Flabébé."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def whole_number(text: str, what: str) -> int:
    """A whole number, with or without thousands separators: 1234, 1,234, 1.234, 1 234, 1e6."""
    digits = text.strip().replace("−", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}([,.'’_\s])\d{3}(\1\d{3})*", digits):
        digits = re.sub(r"[^-\d]", "", digits)
    if match := re.fullmatch(r"([-+]?\d{1,30})(?:[eE]\+?(\d{1,2}))?", digits):
        return int(match[1]) * int(10 ** int(match[2] or 0))
    raise InputError(f'{what} must be a whole number, not "{text[:40]}".')


def typed_hours(text: str) -> float:
    """Hours as 41.5, 41,5, 1,200, 41:30 or 41 h 30."""
    typed = text.strip().lower()
    if match := re.fullmatch(r"(\d{1,9})\s*[:h]\s*([0-5]\d)\s*(m|min)?", typed):
        return int(match[1]) + int(match[2]) / 60
    typed = typed.removesuffix("h").strip()
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", typed):
        typed = typed.replace(",", "")
    if not re.fullmatch(r"\d{1,9}([.,]\d*)?|[.,]\d+", typed):
        raise InputError(f'"{text[:40]}" is no number of hours. Write 41.5 or 41:30.')
    return float(typed.replace(",", "."))


def typed_moment(text: str, now: datetime) -> datetime:
    """An ISO time; or a day, which is its local noon: 2024-03-02, "today" or "yesterday"."""
    moment = _any_moment(text, now)
    if moment > now + timedelta(days=1) or text.strip().lower() == "tomorrow":
        raise InputError(f"The date {text.strip()} has not come yet.")
    return moment


def typed_day(text: str, now: datetime) -> date:
    """The local day of what `typed_moment` reads, which here may lie ahead, or be "tomorrow".

    A day and a month alone, such as "4 Feb", are the next such day.
    """
    for year in (now.year, now.year + 1):
        for form in ("%d %b", "%d %B", "%b %d", "%B %d"):
            with suppress(ValueError):
                day = date(*time.strptime(f"{text.strip()} {year}", f"{form} %Y")[:3])
                if day >= now.date():
                    return day
    try:
        return _any_moment(text, now).astimezone().date()
    except (OverflowError, OSError):
        raise InputError(f'The date "{text[:40]}" is too far off.') from None


def _any_moment(text: str, now: datetime) -> datetime:
    ahead = {"yesterday": -1, "today": 0, "tomorrow": 1}.get(text.strip().lower())
    typed = text.strip() if ahead is None else str(now.date() + timedelta(days=ahead))
    try:
        moment = datetime.fromisoformat(typed)
        if len(typed) <= len("2024-03-02"):
            moment = moment.replace(hour=12)
        moment = moment if moment.tzinfo else moment.astimezone()
    except (ValueError, OverflowError, OSError):
        raise InputError(
            f'There is no such date as "{text[:40]}". Write it as 2024-03-02.'
        ) from None
    return moment


def named_values(texts: Iterable[str]) -> dict[str, str]:
    """From words like `charm` and `sparkling=3`. A name alone is "on"."""
    values: dict[str, str] = {}
    for text in texts:
        name, equals, value = (part.strip().lower() for part in text.partition("="))
        value = value if equals else "on"
        if values.setdefault(name, value) != value:
            raise InputError(f"{name} is given twice, as {values[name]} and as {value}.")
    return values


def named_numbers(texts: Iterable[str]) -> dict[str, int]:
    """From words like `pity=70`, or `guaranteed` alone."""
    values = named_values(texts)
    if values.get("guaranteed") in (*_YES, *_NO):
        values["guaranteed"] = str(int(values["guaranteed"] in _YES))
    return {name: whole_number(value, name) for name, value in values.items()}
