"""The kinds of argument that commands take."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import TypeVar

from huntui.errors import InputError
from huntui.reading import typed_hours, typed_path, whole_number

T = TypeVar("T")


def _argument(read: Callable[[str], T]) -> Callable[[str], T]:
    """argparse names the option in front of the refusal."""

    def convert(text: str) -> T:
        try:
            return read(text)
        except InputError as error:
            raise ArgumentTypeError(str(error).rstrip(".")) from None

    return convert


whole = _argument(lambda text: whole_number(text, "it"))
path = _argument(typed_path)
hours = _argument(typed_hours)


def given(text: str) -> str:
    if not text.strip():
        raise ArgumentTypeError("it is empty")
    return text.strip()


def seconds(text: str) -> float:
    if not (
        match := re.fullmatch(
            r"(?:(?:(\d{1,3}):)?(\d{1,4}):)?(\d{1,7}(\.\d*)?|\.\d+)", text.strip()
        )
    ):
        raise ArgumentTypeError("write a time in the video as 83.5 or 1:23.5")
    return int(match[1] or 0) * 3600 + int(match[2] or 0) * 60 + float(match[3])


def box(text: str) -> list[int]:
    if not re.fullmatch(r"\s*-?\d{1,9}(\s*,\s*-?\d{1,9}){3}\s*", text):
        raise ArgumentTypeError("write its left, top, width and height in pixels: 10,210,52,14")
    return [int(part) for part in text.split(",")]


def number(parser: ArgumentParser, flag: str, help: str, default: int | None = None) -> None:
    parser.add_argument(flag, type=whole, metavar="N", help=help, default=default)


def switch(parser: ArgumentParser, flag: str, help: str) -> None:
    parser.add_argument(flag, action="store_true", help=help)


def date(parser: ArgumentParser, flag: str, help: str) -> None:
    parser.add_argument(
        flag, type=given, metavar="DATE", help=f"{help}: 2024-03-02, or an ISO time"
    )
