"""Reads what a log has gained since a bookmark, with no lock and without changing it."""

import hashlib
import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from huntui.store.files import reading
from huntui.store.logs import log_format
from huntui.store.logs.log_format import Saved
from huntui.store.logs.migration import in_present_format


class Bookmark(NamedTuple):
    """The first bytes of a log, in the present format, so that it outlasts a migration."""

    length: int = 0
    crc: int = 0


class RewrittenError(Exception):
    """The log no longer begins as the bookmark says."""


class LogTail:
    """The events after the bookmark. Once they are all read, `end` is the next bookmark."""

    def __init__(self, path: Path, start: Bookmark) -> None:
        self._path, self._start, self.end = path, start, start

    def __iter__(self) -> Iterator[Saved]:
        if not os.path.lexists(self._path):
            if self._start.length:
                raise RewrittenError
            return
        with (
            reading(self._path),
            self._path.open("rb") as saved,
            in_present_format(saved, str(self._path)) as file,
        ):
            header = log_format.read_header(file, str(self._path))[1]
            length, crc = read = _bookmark(file, self._start.length or header)
            if self._start.length and read != self._start:
                raise RewrittenError
            for data in log_format.chunks(file, length, file.seek(0, os.SEEK_END)):
                lines = log_format.decode_saved(data)
                length, crc = length + lines.length, zlib.crc32(data[: lines.length], crc)
                yield from lines.events
            self.end = Bookmark(length, crc)


def _bookmark(file: BinaryIO, length: int) -> Bookmark:
    read = crc = 0
    for data in log_format.chunks(file, 0, length):
        read, crc = read + len(data), zlib.crc32(data, crc)
    return Bookmark(read, crc)


def digest(saved: Saved) -> bytes:
    """Stands for an event's exact text in a fraction of the memory."""
    return hashlib.blake2b(saved.text, digest_size=12).digest()
