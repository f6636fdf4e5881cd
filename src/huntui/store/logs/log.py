"""One hunt's append-only log."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from msgspec.structs import replace

from huntui.hunt.events import Event, Redo, Undo, place_of
from huntui.hunt.folding import Events, Folded
from huntui.store.files import Paths, Signature, copy_rest, reading, replacing, signature
from huntui.store.logs import log_format
from huntui.store.logs.checkpoint import NEVER_READ, Checkpoint, load_checkpoint, save_checkpoint
from huntui.store.logs.log_format import Saved
from huntui.store.logs.migration import in_present_format, saved_in
from huntui.store.logs.pages import PagedEvents, with_page
from huntui.wording import counted

_WRITER_AT_WORK = 0.02


class Log:
    """One hunt's log file, and what has been read from it."""

    def __init__(self, paths: Paths, hunt_id: str, idle_seconds: float) -> None:
        self.path, self._originals = paths.log(hunt_id), paths.originals
        self._cache = paths.cache / f"{hunt_id}.checkpoint"
        self._converted = paths.cache / f"{hunt_id}.converted"
        self._blank = Checkpoint(Folded.blank(hunt_id, idle_seconds))
        self._saved = self._known = load_checkpoint(self._cache, self._blank)
        self._is_checked = False  # Whether this process has compared `_known` with the file.
        self._is_proven = True  # If not, whoever loads our checkpoint checks it byte for byte.

    @property
    def folded(self) -> Folded:
        return self._known.folded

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
        if not faults and known.folded.hunt.created is None:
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
        self._read(trusting=True)
        vanished = before.vanished + max(before.events - self._known.events, 0)
        self._known, self._is_checked = replace(self._known, vanished=vanished), True
        return True

    def replay(self) -> None:
        """Reads the whole file again, trusting nothing."""
        with reading(self.path):
            self._read(trusting=False)

    @contextmanager
    def events(self) -> Iterator[Events]:
        """The events that were there at the last look."""
        with reading(self.path), self._opened() as file:
            yield PagedEvents(file, self._known.pages)

    def saved(self) -> Iterator[Saved]:
        """Every readable event with its text, undone or not, in the order of the file."""
        with reading(self.path), self._opened() as file:
            yield from saved_in(file, str(self.path))

    def migrate(self) -> None:
        """Saves the log in the present format, if it is not. The caller has the lock.

        An older huntui then refuses the log, and so cannot misread what is added to it.
        """
        if self._known.format < log_format.FORMAT:
            self._keep_original()
            # The old file is closed before the rename, which Windows would refuse.
            with replacing(self.path) as new, self._opened() as converted:
                header = log_format.read_header(converted, str(self.path))[1]
                new.write(log_format.HEADER if header else b"")
                converted.seek(header)
                copy_rest(converted, new)
            if self._known.format > 1 and header == len(log_format.HEADER):
                # Only a digit has changed, so a long log need not be decoded again.
                with self.path.open("rb") as file:
                    self._known = replace(self._known, crc=self._known.crc_in(file) or 0)
            self.catch_up()

    def rewrite(self, texts: Iterable[bytes]) -> None:
        """Replaces the log, and keeps it as it was. The caller has the lock."""
        self._keep_original()
        with replacing(self.path) as file:
            file.write(log_format.HEADER)
            file.writelines(text + b"\n" for text in texts)
        self.replay()

    def _keep_original(self) -> None:
        """Keeps a copy of the log as it is.

        It is named by its content, so that a write which keeps failing leaves only one copy.
        """
        import hashlib

        with self.path.open("rb") as original:
            digest = hashlib.file_digest(original, "sha256").hexdigest()
        kept = self._originals / f"{self.path.stem}.{digest[:6]}.jsonl"
        with replacing(kept) as copy, self.path.open("rb") as original:
            copy_rest(original, copy)

    def append(self, lines: bytes) -> None:
        """Hands the lines to the operating system. The caller has the lock, and has caught up."""
        self.migrate()
        known = self._known
        is_unended = known.has_unfinished_line or known.tail[-1:] not in (b"", b"\n")
        line_break = b"\n" if is_unended else b""
        # Not mode "a", which would quietly begin a new file if this one were gone.
        with self.path.open("r+b", buffering=0) as file:
            end = file.seek(0, os.SEEK_END)
            data = memoryview(line_break + lines)
            try:
                while data:
                    data = data[file.write(data) :]
            except OSError:
                # Only our own failed write is ever cut, so that "not saved" is true.
                with suppress(OSError):
                    file.truncate(end)
                raise
        is_proven = self._is_proven
        self.catch_up()
        self._is_proven = is_proven

    def cut_to(self, size: int) -> None:
        """Takes back what the caller has just appended, under the same hold of the lock."""
        vanished = self._known.vanished
        os.truncate(self.path, size)
        self.catch_up()
        self._known = replace(self._known, vanished=vanished)

    def sync(self) -> None:
        with self.path.open("r+b") as file:
            os.fsync(file.fileno())

    def save_checkpoint(self) -> None:
        known = self._known
        if known is not self._saved:
            sealed = known if self._is_proven else replace(known, signature=NEVER_READ)
            save_checkpoint(self._cache, sealed)
            self._saved = known

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        """The log in the present format."""
        path = self._converted if self._is_conversion_kept() else self.path
        with path.open("rb") as saved, in_present_format(saved, str(self.path)) as file:
            yield file

    def _is_conversion_kept(self) -> bool:
        known = self._known
        if known.format == 1 and signature(self.path.stat()) == known.signature:
            with suppress(OSError), self._converted.open("rb") as file:
                return known.is_start_of(file) and not file.read(1)
        return False

    def _keep_conversion(self, converted: BinaryIO) -> None:
        """Keeps the converted log for later.

        Converting is slow, and the first write would have to do it again, under the lock.
        """
        with suppress(OSError), replacing(self._converted, durable=False) as copy:
            converted.seek(0)
            copy_rest(converted, copy)

    def _read(self, *, trusting: bool) -> None:
        with self.path.open("rb") as saved:
            now = signature(os.fstat(saved.fileno()))
            version = log_format.read_header(saved, str(self.path))[0]
            with in_present_format(saved, str(self.path)) as file:
                holds = trusting and self._still_holds(file, now)
                size = now.size if file is saved else file.seek(0, os.SEEK_END)
                known = self._read_on(file, size, self._known if holds else self._blank)
                if file is not saved:
                    self._keep_conversion(file)
                elif self._known.format == 1:
                    with suppress(OSError):
                        self._converted.unlink()
                self._known = replace(known, signature=now, format=version)

    def _still_holds(self, file: BinaryIO, now: Signature) -> bool:
        """Whether the file still begins with the bytes that are known."""
        known = self._known
        if not known.has_header:
            return False
        has_grown = now.inode == known.signature.inode and now.size > known.signature.size
        self._is_proven = known.format == 1 or not (self._is_checked and has_grown)
        if not self._is_proven:  # It has only grown, as far as a glance can tell.
            file.seek(known.length - len(known.tail))
            return file.read(len(known.tail)) == known.tail
        return known.is_start_of(file)

    def _read_on(self, file: BinaryIO, size: int, known: Checkpoint) -> Checkpoint:
        if not known.length and (header := log_format.read_header(file, str(self.path))[1]):
            file.seek(0)
            known = replace(known.advanced(file.read(header)), has_header=True)
        before = known.folded
        folded: Folded | None = before
        oldest, targets = (before.latest[0] + 1, ""), set[str]()
        for data in log_format.chunks(file, known.length, size):
            events, damaged, length = log_format.decode(data)
            known = replace(
                known.advanced(data[:length]),
                pages=with_page(known.pages, known.length, known.length + length, events),
                damaged_lines=known.damaged_lines + damaged,
                events=known.events + len(events),
            )
            if folded and (extended := folded.extended(events)):
                before = folded = extended
                oldest = (before.latest[0] + 1, "")
            elif events:
                folded = None
                oldest = min(oldest, *map(place_of, events))
                targets |= _targets(events)
        folded = folded or before.replayed(PagedEvents(file, known.pages), oldest, targets)
        return replace(known, folded=folded, has_unfinished_line=known.length < size)


def _targets(events: list[Event]) -> set[str]:
    return {event.target for event in events if isinstance(event, (Undo, Redo))}
