"""A log as bytes: a header line, then one JSON event a line."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO, Generic, NamedTuple, TypeVar, get_args

import msgspec

from huntui.errors import StoreError
from huntui.hunt.events import Event, Unknown

E = TypeVar("E")
FORMAT = 3
HEADER = b'{"huntui":"hunt","format":%d}\n' % FORMAT
UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError, OverflowError)
CHUNK = 1 << 15  # The bytes of a log that are decoded at a time. An undo decodes one or two.

_KINDS = {kind.__struct_config__.tag for kind in get_args(Event)}
_decoder: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)
_encoder = msgspec.json.Encoder()


class NewerFormatError(StoreError):
    """The save is from a later huntui, and is left untouched."""


class _Header(msgspec.Struct):
    format: int


class _AnyEvent(msgspec.Struct):
    kind: str
    id: str = ""
    stamp: int = 0
    part_of: str = ""


class Saved(NamedTuple):
    """An event with its text. The text is what travels, so that unknown parts survive."""

    event: Event
    text: bytes

    @classmethod
    def of(cls, event: Event) -> "Saved":
        return cls(event, _encoder.encode(event))


class Lines(NamedTuple, Generic[E]):
    """The events read from some bytes of a log, and how the reading went."""

    events: list[E]
    damaged: int  # Lines that could not be read, or only in part.
    length: int  # The bytes read. An unfinished last line is not: its writer may be at work.


def encode(events: Iterable[Event]) -> bytes:
    return _encoder.encode_lines(events)


def check_format(version: int, what: str) -> None:
    if version > FORMAT:
        raise NewerFormatError(
            f"{what} was saved by a newer huntui (format {version}; this one reads {FORMAT}). "
            "It is untouched. Upgrade huntui to open it."
        )


def read_header(file: BinaryIO, what: str) -> tuple[int, int]:
    """The log's format, and the length of its header: 0 if that is missing or damaged."""
    file.seek(0)
    line = file.readline(CHUNK)
    try:
        header = msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"), type=_Header)
    except UNREADABLE:
        start = line + file.read(CHUNK)
        is_unstamped = re.search(rb'"at":"[^"]*"[^\n]*}', start) and b'"stamp"' not in start
        return 1 if is_unstamped else FORMAT, 0
    check_format(header.format, what)
    return max(header.format, 1), len(line)


def chunks(file: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    """The bytes between two offsets, in whole lines."""
    while start < end:
        file.seek(start)
        data = file.read(min(CHUNK, end - start))
        if not data:
            return
        if not data.endswith(b"\n"):
            data += file.readline(end - start - len(data))
        start += len(data)
        yield data


def event_in(text: bytes) -> Event:
    """The event in a line. If there is none, it raises one of UNREADABLE."""
    try:
        return _decoder.decode(text)
    except msgspec.ValidationError:
        other = msgspec.json.decode(text, type=_AnyEvent)
        if other.kind in _KINDS:
            raise
        return Unknown(id=other.id, stamp=max(other.stamp, 0), part_of=other.part_of)


def decode(data: bytes) -> Lines[Event]:
    """All the events that are readable in these bytes."""
    return decode_with(_decoder, event_in, data)


def decode_saved(data: bytes) -> Lines[Saved]:
    return _line_by_line(lambda text: Saved(event_in(text), text.strip()), data)


def decode_with(
    decoder: "msgspec.json.Decoder[E]", read: Callable[[bytes], E], data: bytes
) -> Lines[E]:
    """The readable events in these bytes.

    The decoder takes sound lines in bulk. Failing that, `read` takes them one by one.
    """
    try:
        events = decoder.decode_lines(data)
    except UNREADABLE:
        return _line_by_line(read, data)
    if data.endswith(b"\n") and len(events) == data.count(b"\n"):
        return Lines(events, 0, len(data))
    return _line_by_line(read, data)


def _line_by_line(read: Callable[[bytes], E], data: bytes) -> Lines[E]:
    events: list[E] = []
    damaged = 0
    *lines, last = data.split(b"\n")
    for line in filter(bytes.strip, lines):
        try:
            events.append(read(line))
        except UNREADABLE:
            damaged += 1
            events += _salvage(read, line)
    if not (unended := _salvage(read, last)):
        return Lines(events, damaged, len(data) - len(last))
    is_whole = len(unended) == 1 and last.strip().startswith(b"{") and last.strip().endswith(b"}")
    return Lines(events + unended, damaged if is_whole else damaged + 1, len(data))


def _salvage(read: Callable[[bytes], E], line: bytes) -> list[E]:
    """The events that a damaged line still holds.

    A whole event may lie beside the NULs of a power cut, or have lost its line break.
    """
    events = []
    for piece in re.split(rb'\0+|(?=\{"kind":)', line) if line else ():
        try:
            event = read(piece[: piece.rfind(b"}") + 1])
        except UNREADABLE:
            continue
        events.append(event)
    return events


def joined(events: Iterable[Saved]) -> bytes:
    return b"".join([saved.text + b"\n" for saved in events])
