"""A log as bytes: a header line, then one JSON event a line."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from huntui.errors import StoreError
from huntui.hunt.events import Event

FORMAT = 1
HEADER = b'{"huntui":"hunt","format":%d}\n' % FORMAT
UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError, OverflowError)

_decoder: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)
_encoder = msgspec.json.Encoder()


class NewerFormatError(StoreError):
    """The save is from a later huntui, and is left untouched."""


class _Header(msgspec.Struct):
    format: int


class Lines(NamedTuple):
    events: list[Event]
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


def header_length(data: bytes, what: str) -> int:
    """0 if the log does not begin with a sound header."""
    end = data.find(b"\n") + 1 or len(data)
    try:
        header = msgspec.json.decode(data[:end].removeprefix(b"\xef\xbb\xbf"), type=_Header)
    except UNREADABLE:
        return 0
    check_format(header.format, what)
    return end


def decode(data: bytes) -> Lines:
    """All that is readable."""
    events: list[Event] = []
    damaged = 0
    *lines, last = data.split(b"\n")
    for line in lines:
        try:
            events.append(_decoder.decode(line))
        except UNREADABLE:
            if line.strip():
                damaged += 1
            events += _salvage(line)
    if unended := _salvage(last):
        is_whole = (
            len(unended) == 1 and last.strip().startswith(b"{") and last.strip().endswith(b"}")
        )
        return Lines(events + unended, damaged if is_whole else damaged + 1, len(data))
    return Lines(events, damaged, len(data) - len(last))


def _salvage(line: bytes) -> list[Event]:
    """A whole event may lie beside the NULs of a power cut, or have lost its line break."""
    events = []
    for piece in re.split(rb'\0+|(?=\{"kind":)', line) if line else ():
        try:
            events.append(_decoder.decode(piece[: piece.rfind(b"}") + 1]))
        except UNREADABLE:
            continue
    return events


def events_in(log: bytes, what: str) -> list[Event]:
    return decode(log[header_length(log, what) :]).events
