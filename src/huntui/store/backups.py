"""Dated copies of the store, made once a day."""

import io
import os
import zlib
from collections.abc import Container
from contextlib import suppress
from datetime import date
from itertools import pairwise
from pathlib import Path

from huntui.errors import InputError, StoreError, cause, unknown
from huntui.store.files import Paths, read_file, replace_file, stems_in
from huntui.store.merging import news_for
from huntui.store.migration import saved_in_bytes

KEPT = 7


def list_backups(paths: Paths) -> list[Path]:
    """Oldest first."""
    return sorted(paths.backups.glob("????-??-??.zip"))


def back_up(paths: Paths, today: date) -> list[str]:
    """Makes today's backup if there is none. Gives a warning for each thing that went wrong.

    It needs no lock: a log only grows, so any beginning of it is a sound log.
    """
    backup = paths.backups / f"{today.isoformat()}.zip"
    if os.path.isfile(backup):  # noqa: PTH113 (pathlib raises if the folder is closed to us)
        return []
    contents, unreadable = _read_store(paths)
    warnings = [f"{error} Today's backup goes without it." for error in unreadable.values()]
    if not any(data for path, data in contents.items() if path.parent == paths.hunts):
        return warnings
    try:
        replace_file(backup, _zipped(paths, contents))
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


def _read_store(paths: Paths) -> tuple[dict[Path, bytes], dict[Path, StoreError]]:
    """The files that belong in a backup; and the files or folders that cannot be read."""
    files = [path for path in (paths.settings, paths.tabs) if os.path.lexists(path)]
    contents, unreadable = {}, {}
    for folder, ending in ((paths.hunts, ".jsonl"), (paths.games, ".toml")):
        try:
            files += [folder / f"{stem}{ending}" for stem in stems_in(folder, ending)]
        except StoreError as error:
            unreadable[folder] = error
    for path in files:
        try:
            contents[path] = read_file(path)
        except StoreError as error:
            unreadable[path] = error
    return contents, unreadable


def _zipped(paths: Paths, contents: dict[Path, bytes]) -> bytes:
    import zipfile

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path, data in contents.items():
            archive.writestr(path.relative_to(paths.home).as_posix(), data)
    return buffer.getvalue()


def _is_superseded(paths: Paths, old: Path, newer: Path, unreadable: Container[Path]) -> bool:
    """Only a backup whose every log goes on in the next may go. So damage evicts nothing.

    Any other file may have been removed on purpose, unless it is there and cannot be read.
    """
    later = read_backup(paths, newer.stem)
    for path, data in read_backup(paths, old.stem).items():
        if path.parent == paths.hunts and not _goes_on(data, later.get(path, b"")):
            return False
        if path not in later and (path in unreadable or path.parent in unreadable):
            return False
    return True


def _goes_on(log: bytes, later: bytes) -> bool:
    """A log that was migrated or rewritten has other bytes, but the same events."""
    if later.startswith(log):
        return True
    return not news_for(saved_in_bytes(later, ""), saved_in_bytes(log, "")).unseen


def read_backup(paths: Paths, day: str) -> dict[Path, bytes]:
    """Each file in it, by where it belongs."""
    backups = {path.stem: path for path in list_backups(paths)}
    if day not in backups:
        raise unknown("backup from", day, backups)
    import zipfile

    folders = {"hunts": paths.hunts, "games": paths.games, "": paths.home}
    try:
        with zipfile.ZipFile(backups[day]) as archive:
            return {
                folders[Path(name).parent.name] / Path(name).name: archive.read(name)
                for name in archive.namelist()
                if Path(name).parent.name in folders and name.endswith((".jsonl", ".toml"))
            }
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise InputError(f"The backup {backups[day]} cannot be read: {error}.") from None


def logs_in_backup(paths: Paths, day: str) -> dict[str, bytes]:
    """Each hunt's log, by its id."""
    files = read_backup(paths, day).items()
    return {path.stem: data for path, data in files if path.parent == paths.hunts}
