"""Dated copies of the store, made once a day."""

import io
import zlib
from contextlib import suppress
from datetime import date
from itertools import pairwise
from pathlib import Path

from huntui.errors import InputError, unknown
from huntui.store.files import Paths, replace_file

KEPT = 7


def list_backups(paths: Paths) -> list[Path]:
    """Oldest first."""
    return sorted(paths.backups.glob("????-??-??.zip"))


def is_due(paths: Paths, today: date) -> bool:
    return not _path(paths, today).exists() and paths.hunts.exists()


def back_up(paths: Paths, today: date) -> None:
    """Needs no lock: a log only grows, so any beginning of it is a sound log."""
    import zipfile

    files = [*paths.hunts.glob("*.jsonl"), *paths.games.glob("*.toml"), paths.settings, paths.tabs]
    contents = {p.relative_to(paths.home).as_posix(): p.read_bytes() for p in files if p.is_file()}
    if not any(data for name, data in contents.items() if name.startswith("hunts/")):
        return
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    replace_file(_path(paths, today), buffer.getvalue())
    backups = [path for path in list_backups(paths) if path != _path(paths, today)]
    for old, newer in list(pairwise(backups))[: max(len(backups) + 1 - KEPT, 0)]:
        with suppress(InputError):
            if _is_within(logs_in_backup(paths, old.stem), logs_in_backup(paths, newer.stem)):
                old.unlink()


def _is_within(old: dict[str, bytes], newer: dict[str, bytes]) -> bool:
    """Only a backup whose every log goes on in the next may go. So damage evicts nothing."""
    return all(newer.get(hunt_id, b"").startswith(log) for hunt_id, log in old.items())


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
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError) as error:
        raise InputError(f"The backup {backups[day]} cannot be read: {error}.") from None


def logs_in_backup(paths: Paths, day: str) -> dict[str, bytes]:
    """Each hunt's log, by its id."""
    files = read_backup(paths, day).items()
    return {path.stem: data for path, data in files if path.parent == paths.hunts}


def _path(paths: Paths, day: date) -> Path:
    return paths.backups / f"{day.isoformat()}.zip"
