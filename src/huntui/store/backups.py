"""Dated copies of the store, made once a day."""

import os
import zlib
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from functools import partial
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO, cast

from huntui.errors import InputError, StoreError, cause, unknown
from huntui.store.copies import beginning_in, copies_among, worth_taking
from huntui.store.files import Paths, begins_with, copy_rest, reading, replacing, stems_in
from huntui.store.logs.merging import fingerprints, is_among
from huntui.store.logs.migration import saved_in
from huntui.store.pictures import MOST_BYTES, is_picture_name, is_sound, pictures_in
from huntui.store.sources import markers

Opener = Callable[[], BinaryIO]
KEPT = 7
_ENDINGS = (".jsonl", ".toml")


def list_backups(paths: Paths) -> list[Path]:
    """The backups' paths, oldest first."""
    return sorted(paths.backups.glob("????-??-??.zip"))


def back_up(paths: Paths, today: date) -> list[str]:
    """Makes today's backup if there is none. Gives a warning for each thing that went wrong.

    It needs no lock: a log only grows, so any beginning of it is a sound log.
    """
    backup = paths.backups / f"{today.isoformat()}.zip"
    if os.path.isfile(backup):  # noqa: PTH113 (pathlib raises if the folder is closed to us)
        return []
    has_content, unreadable = _files_of(paths)
    warnings = [f"{error} Today's backup goes without it." for error in unreadable.values()]
    if not any(has_content[path] for path in has_content if path.parent == paths.hunts):
        return warnings
    try:
        _write_zip(paths, list(has_content), backup)
    except OSError as error:
        return [*warnings, f"Today's backup was not made: {cause(error)}: {backup}"]
    earlier = [path for path in list_backups(paths) if path != backup]
    for old, newer in list(pairwise(earlier))[: max(len(earlier) + 1 - KEPT, 0)]:
        with suppress(
            InputError, StoreError, OSError
        ):  # It stays, and doctor reports it if it is damaged.
            if _is_superseded(paths, old, newer, unreadable.keys()):
                old.unlink()
    return warnings


def _files_of(paths: Paths) -> tuple[dict[Path, bool], dict[Path, StoreError]]:
    """Whether each file that belongs in a backup holds anything; and what cannot be read."""
    files = [path for path in (paths.settings, paths.tabs) if os.path.lexists(path)]
    has_content, unreadable = {}, {}
    endings = {paths.hunts: ".jsonl", paths.games: ".toml", paths.markers: markers.ENDING}
    for folder, ending in endings.items():
        try:
            files += [folder / f"{stem}{ending}" for stem in stems_in(folder, ending)]
        except StoreError as error:
            unreadable[folder] = error
    try:
        files += [paths.pictures / name for name in sorted(pictures_in(paths.pictures))]
    except StoreError as error:
        unreadable[paths.pictures] = error
    for path in files:
        try:
            with reading(path), path.open("rb") as file:
                has_content[path] = bool(file.read(1))
        except StoreError as error:
            unreadable[path] = error
    return has_content, unreadable


def _write_zip(paths: Paths, files: list[Path], backup: Path) -> None:
    import zipfile
    from tempfile import TemporaryFile

    with (
        replacing(backup) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for path in files:
            # Packing is slow, and Windows cannot migrate a log while it is open.
            with TemporaryFile(dir=paths.backups) as copy:
                with path.open("rb") as file:
                    copy_rest(file, copy)
                copy.seek(0)
                name = path.relative_to(paths.home).as_posix()
                with archive.open(name, "w", force_zip64=True) as packed:
                    copy_rest(copy, packed)


def _is_superseded(paths: Paths, old: Path, newer: Path, unreadable: Container[Path]) -> bool:
    """Whether an old backup may go, as its every log goes on in the next. Damage evicts nothing.

    Its pictures and markers must be whole in the next too. Any other file may have been removed on
    purpose, unless it is there and cannot be read.
    """
    with opened_backup(paths, old.stem) as files, opened_backup(paths, newer.stem) as later:
        copies = copies_in(paths, files)
        for path, opener in files.items():
            if path in copies and path not in later:
                if not _is_taken_in(opener, later.get(copies[path], BytesIO)):
                    return False
            elif path.parent == paths.hunts and not _goes_on(opener, later.get(path, BytesIO)):
                return False
            if _is_lost(paths, path, opener, later.get(path, BytesIO)):
                return False
            if path not in later and (path in unreadable or path.parent in unreadable):
                return False
    return True


def is_whole(paths: Paths, path: Path, data: bytes) -> bool:
    """False for a damaged picture or file of markers. Other files have no checksum."""
    if path.parent == paths.markers:
        return markers.markers_in(data) is not None
    return path.parent != paths.pictures or is_sound(path.name, data)


def _is_lost(paths: Paths, path: Path, open_old: Opener, open_later: Opener) -> bool:
    def holds_it(opener: Opener) -> bool:
        with opener() as file:
            return is_whole(paths, path, file.read(MOST_BYTES + 1))

    has_checksum = path.parent in (paths.pictures, paths.markers)
    return has_checksum and not holds_it(open_later) and holds_it(open_old)


def _goes_on(open_log: Opener, open_later: Opener) -> bool:
    """Whether the later log holds all that this one does.

    A log that was migrated or rewritten has other bytes, but the same events.
    """
    with open_log() as log, open_later() as later:
        return begins_with(later, log) or is_among(
            fingerprints(saved_in(log, "")), fingerprints(saved_in(later, ""))
        )


def _is_taken_in(open_copy: Opener, open_log: Opener) -> bool:
    with open_copy() as copy, open_log() as log:
        return is_among(
            fingerprints(worth_taking(saved_in(copy, ""))), fingerprints(saved_in(log, ""))
        )


def copies_in(paths: Paths, files: Mapping[Path, Opener]) -> dict[Path, Path]:
    """The second copies of logs in a backup, each with its hunt's log."""
    logs = {path.stem: opener for path, opener in files.items() if path.parent == paths.hunts}
    copies = copies_among(logs, lambda name: beginning_in(logs[name]))
    return {paths.log(name): paths.log(hunt_id) for name, hunt_id in copies.items()}


@contextmanager
def opened_backup(paths: Paths, day: str) -> Iterator[dict[Path, Opener]]:
    """What opens each file in a backup, by where the file belongs. Damage is an InputError."""
    backups = {path.stem: path for path in list_backups(paths)}
    if day not in backups:
        raise unknown("backup from", day, backups)
    import zipfile

    try:
        with zipfile.ZipFile(backups[day]) as archive:
            yield {
                path: cast(Opener, partial(archive.open, name))
                for name in archive.namelist()
                if (path := _place_of(paths, Path(name)))
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise InputError(f"The backup {backups[day]} cannot be read: {error}.") from None


def _place_of(paths: Paths, packed: Path) -> Path | None:
    """Where a file of a backup belongs, if anywhere."""
    if packed.parent.name == "pictures" and is_picture_name(packed.name):
        return paths.pictures / packed.name
    if packed.parent.name == "markers" and packed.suffix == markers.ENDING:
        return paths.markers / packed.name
    folder = {"hunts": paths.hunts, "games": paths.games, "": paths.home}.get(packed.parent.name)
    return folder / packed.name if folder and packed.suffix in _ENDINGS else None


def read_backup(paths: Paths, day: str) -> dict[Path, bytes]:
    """The bytes of each file in a backup, by where the file belongs."""
    contents = {}
    with opened_backup(paths, day) as files:
        for path, opener in files.items():
            with opener() as file:
                contents[path] = file.read()
    return contents
