"""Opens a log of any released format. Only format 1 is converted: later ones add to format 2."""

import io
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO, cast

from huntui.store.logs import log_format
from huntui.store.logs.log_format import Saved

_IN_MEMORY = 1 << 24
_UNREADABLE_LINE = b"This line could not be read in format 1.\n"


@contextmanager
def in_present_format(file: BinaryIO, what: str) -> Iterator[BinaryIO]:
    """The file itself, or a converted copy of it. Damage carries over as damage."""
    version, header = log_format.read_header(file, what)
    if version > 1:
        yield file
        return
    from tempfile import SpooledTemporaryFile

    with SpooledTemporaryFile(_IN_MEMORY) as spooled:
        copy = cast(BinaryIO, spooled)
        _convert(file, header, copy)
        yield copy


def saved_in(file: BinaryIO, what: str) -> Iterator[Saved]:
    """Every readable event of a log, in the order of its file."""
    with in_present_format(file, what) as log:
        header = log_format.read_header(log, what)[1]
        for data in log_format.chunks(log, header, log.seek(0, os.SEEK_END)):
            yield from log_format.decode_saved(data).events


def saved_in_bytes(log: bytes, what: str) -> Iterator[Saved]:
    return saved_in(io.BytesIO(log), what)


def is_in_format_1(log: bytes, what: str) -> bool:
    return log_format.read_header(io.BytesIO(log), what)[0] == 1


def saved_in_copies(logs: Sequence[bytes]) -> list[Saved]:
    """The events of several copies of one format-1 log, given oldest first.

    They are joined before they are converted, as a lost line moves every mark after it.
    """
    from huntui.store.logs import format_1

    events: list[format_1.OldEvent] = []
    for log in logs:
        events = format_1.joined(events, format_1.decode(log).events)
    return list(map(Saved.of, format_1.converted(lambda: events)))


def _convert(old: BinaryIO, header: int, new: BinaryIO) -> None:
    from huntui.store.logs import format_1

    size, damaged = old.seek(0, os.SEEK_END), 0

    def read() -> Iterator[format_1.OldEvent]:
        nonlocal damaged
        damaged = 0
        for data in log_format.chunks(old, header, size):
            lines = format_1.decode(data)
            damaged += lines.damaged + (1 if lines.length < len(data) else 0)
            yield from lines.events

    if header:
        new.write(log_format.HEADER)
    events = format_1.converted(read)
    while some := list(islice(events, 1000)):
        new.write(log_format.encode(some))
    new.write(_UNREADABLE_LINE * damaged)
