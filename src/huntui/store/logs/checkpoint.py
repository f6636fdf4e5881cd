"""What is known of a log, kept in the cache to save reading it all."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec.structs import replace

from huntui import __version__
from huntui.hunt.folding import Folded
from huntui.store.files import Signature, replace_file
from huntui.store.logs.log_format import FORMAT, UNREADABLE
from huntui.store.logs.pages import Page

NEVER_READ = Signature(size=-1, modified_ns=0, inode=0)
_TAIL = 64


class Checkpoint(msgspec.Struct, frozen=True):
    """What the first `length` bytes of a log say, in the present format."""

    folded: Folded
    pages: tuple[Page, ...] = ()
    length: int = 0
    crc: int = 0
    tail: bytes = b""
    has_header: bool = False
    damaged_lines: int = 0
    events: int = 0
    vanished: int = 0  # Events that the file held at an earlier look, and no longer does.
    signature: Signature = NEVER_READ  # Of the whole file, when it was last read.
    has_unfinished_line: bool = False
    format: int = FORMAT  # That of the file.

    def advanced(self, data: bytes) -> "Checkpoint":
        """The checkpoint with these bytes counted as read."""
        return replace(
            self,
            length=self.length + len(data),
            crc=zlib.crc32(data, self.crc),
            tail=(self.tail + data[-_TAIL:])[-_TAIL:],
        )

    def is_start_of(self, file: BinaryIO) -> bool:
        """Whether the file begins with the bytes that were read."""
        return self.crc_in(file) == self.crc

    def crc_in(self, file: BinaryIO) -> int | None:
        """The checksum of as many bytes of this file as were read; None if it has fewer."""
        crc, left = 0, self.length
        file.seek(0)
        while left and (chunk := file.read(min(left, 1 << 20))):
            crc, left = zlib.crc32(chunk, crc), left - len(chunk)
        return None if left else crc


def save_checkpoint(path: Path, checkpoint: Checkpoint) -> None:
    with suppress(OSError):  # Without it the next start is only slower.
        data = msgspec.json.encode(checkpoint)
        replace_file(path, _seal(data) + data, durable=False)


def load_checkpoint(path: Path, blank: Checkpoint) -> Checkpoint:
    """The saved checkpoint, if it is sound and of the same hunt and idle time; else the blank."""
    with suppress(OSError, *UNREADABLE):
        seal, newline, data = path.read_bytes().partition(b"\n")
        if seal + newline == _seal(data):
            checkpoint = msgspec.json.decode(data, type=Checkpoint)
            saved, wanted = checkpoint.folded, blank.folded
            if saved.idle_seconds == wanted.idle_seconds and saved.hunt.id == wanted.hunt.id:
                return checkpoint
    return blank


def _seal(data: bytes) -> bytes:
    """The seal on a checkpoint's bytes.

    A checkpoint is trusted only if it is whole, and was made by this version's fold.
    """
    return f"{__version__} {zlib.crc32(data)}\n".encode()
