"""One hunt's append-only log, and the checkpoint that saves reading it all."""

import os
import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec.structs import replace

from huntui import __version__
from huntui.hunt.events import Event
from huntui.hunt.history import History, ReplayNeededError
from huntui.store import log_format
from huntui.store.files import Signature, reading, replace_file, signature
from huntui.wording import counted

_TAIL = 64
_WRITER_AT_WORK = 0.02
_NEVER_READ = Signature(size=-1, modified_ns=0, inode=0)


class Checkpoint(msgspec.Struct, frozen=True):
    """What the first `length` bytes of a log say."""

    history: History
    length: int = 0
    crc: int = 0
    tail: bytes = b""
    has_header: bool = False
    damaged_lines: int = 0
    events: int = 0
    vanished: int = 0  # Events that the file held at an earlier look, and no longer does.
    signature: Signature = _NEVER_READ  # Of the whole file, when it was last read.

    @property
    def has_unfinished_line(self) -> bool:
        return self.signature.size > self.length


class Log:
    def __init__(self, path: Path, cache: Path, idle_seconds: float) -> None:
        self.path = path
        self._cache = cache / f"{path.stem}.checkpoint"
        self._blank = Checkpoint(History.blank(path.stem, idle_seconds))
        self._saved = self._known = self._load_checkpoint()
        self._is_checked = False  # Whether this process has compared `_known` with the file.
        self._is_proven = True  # If not, whoever loads our checkpoint checks it byte for byte.

    @property
    def history(self) -> History:
        return self._known.history

    @property
    def damage(self) -> str:
        """What is wrong with the file, if anything."""
        known = self._known
        if known.signature.size == 0:
            return "it is empty"
        lines = known.damaged_lines + (1 if known.has_unfinished_line else 0)
        faults = [] if known.has_header else ["its first line is missing or damaged"]
        faults += [f"{counted(lines, 'line')} could not be read"] if lines else []
        if not faults and known.vanished:
            faults.append(f"it has lost {counted(known.vanished, 'event')}")
        if not faults and known.history.hunt.created is None:
            faults.append("its beginning is missing")
        return " and ".join(faults)

    def catch_up(self) -> None:
        """Reads what was written since the last look."""
        if self._read_if_changed() and self._known.has_unfinished_line:
            time.sleep(_WRITER_AT_WORK)  # An unfinished line is damage only if it stays so.
            self._read_if_changed()

    def _read_if_changed(self) -> bool:
        before = self._known
        if signature(self.path.stat()) == before.signature:
            self._is_checked = True
            return False
        with self.path.open("rb") as file:
            try:
                self._read_on(file, before if self._still_holds(file) else self._blank)
            except ReplayNeededError:
                self._read_on(file, self._blank)
        vanished = before.vanished + max(before.events - self._known.events, 0)
        self._known, self._is_checked = replace(self._known, vanished=vanished), True
        return True

    def replay(self) -> None:
        """Reads the whole file again, trusting nothing."""
        with reading(self.path), self.path.open("rb") as file:
            self._read_on(file, self._blank)

    def append(self, events: Sequence[Event]) -> None:
        """Hands the events to the operating system. The caller has the lock, and has caught up."""
        known = self._known
        is_unended = known.has_unfinished_line or known.tail[-1:] not in (b"", b"\n")
        line_break = b"\n" if is_unended else b""
        # Not mode "a", which would quietly begin a new file if this one were gone.
        with self.path.open("r+b", buffering=0) as file:
            end = file.seek(0, os.SEEK_END)
            data = memoryview(line_break + log_format.encode(events))
            try:
                while data:
                    data = data[file.write(data) :]
            except OSError:
                # The one cut ever made: our own failed write, so that "not saved" is true.
                with suppress(OSError):
                    file.truncate(end)
                raise
        is_proven = self._is_proven
        self.catch_up()
        self._is_proven = is_proven

    def sync(self) -> None:
        with self.path.open("r+b") as file:
            os.fsync(file.fileno())

    def save_checkpoint(self) -> None:
        known = self._known
        if known is not self._saved:
            with suppress(OSError):  # Without it the next start is only slower.
                sealed = known if self._is_proven else replace(known, signature=_NEVER_READ)
                data = msgspec.json.encode(sealed)
                replace_file(self._cache, _seal(data) + data, durable=False)
            self._saved = known

    def _load_checkpoint(self) -> Checkpoint:
        with suppress(OSError, *log_format.UNREADABLE):
            seal, newline, data = self._cache.read_bytes().partition(b"\n")
            if seal + newline == _seal(data):
                checkpoint = msgspec.json.decode(data, type=Checkpoint)
                history, blank = checkpoint.history, self._blank.history
                if (history.idle_seconds, history.hunt.id) == (blank.idle_seconds, blank.hunt.id):
                    return checkpoint
        return self._blank

    def _still_holds(self, file: BinaryIO) -> bool:
        """Whether the file still begins with the bytes that are known."""
        known, now = self._known, signature(os.fstat(file.fileno()))
        if not known.has_header:
            return False
        self._is_proven = not (
            self._is_checked
            and now.inode == known.signature.inode
            and now.size > known.signature.size
        )
        if not self._is_proven:  # It has only grown, as far as a glance can tell.
            file.seek(known.length - len(known.tail))
            return file.read(len(known.tail)) == known.tail
        crc, left = 0, known.length
        while left and (chunk := file.read(min(left, 1 << 20))):
            crc, left = zlib.crc32(chunk, crc), left - len(chunk)
        return not left and crc == known.crc

    def _read_on(self, file: BinaryIO, known: Checkpoint) -> None:
        now = signature(os.fstat(file.fileno()))
        file.seek(known.length)
        data = file.read(max(now.size - known.length, 0))
        header = 0 if known.length else log_format.header_length(data, str(self.path))
        lines = log_format.decode(data[header:])
        data = data[: header + lines.length]
        self._known = Checkpoint(
            known.history.after(lines.events),
            known.length + len(data),
            zlib.crc32(data, known.crc),
            (known.tail + data[-_TAIL:])[-_TAIL:],
            known.has_header or bool(header),
            known.damaged_lines + lines.damaged,
            known.events + len(lines.events),
            known.vanished,
            now,
        )


def _seal(data: bytes) -> bytes:
    """A checkpoint is trusted only if it is whole, and was made by this version's fold."""
    return f"{__version__} {zlib.crc32(data)}\n".encode()
