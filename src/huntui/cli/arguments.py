"""The kinds of argument that commands take."""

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


def number(parser: ArgumentParser, flag: str, help: str, default: int | None = None) -> None:
    parser.add_argument(flag, type=whole, metavar="N", help=help, default=default)


def switch(parser: ArgumentParser, flag: str, help: str) -> None:
    parser.add_argument(flag, action="store_true", help=help)


def date(parser: ArgumentParser, flag: str, help: str) -> None:
    parser.add_argument(
        flag, type=given, metavar="DATE", help=f"{help}: 2024-03-02, or an ISO time"
    )
