"""Finds damage without trusting any cache, and mends it without discarding anything."""

import glob
import io
import os
from array import array
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import numpy as np

from huntui.errors import InputError, StoreError
from huntui.hunt.events import CREATION, Described, place_of
from huntui.hunt.hunt import Hunt
from huntui.store import backups
from huntui.store.copies import worth_taking
from huntui.store.files import begins_with, new_id, read_file, reading, replace_file
from huntui.store.logs import log_format
from huntui.store.logs.log_format import Saved
from huntui.store.logs.merging import each_once, fingerprints, is_among, key_of
from huntui.store.logs.migration import is_in_format_1, saved_in, saved_in_bytes, saved_in_copies
from huntui.store.pictures import read_picture
from huntui.store.sources.markers import read_markers
from huntui.store.store import Store


def check(store: Store) -> int:
    """Reads every log whole, leaving what is wrong in the store's warnings. Gives how many."""
    ids, logs = store.ids(), dict[str, "array[int]"]()
    for hunt_id in ids:
        try:
            log = store.log(hunt_id)
            log.replay()
            logs[hunt_id] = fingerprints(log.saved())
        except StoreError as error:
            store.warn(str(error))
        else:
            if hunt := store.readable(hunt_id):
                _check_picture(store, hunt)
                if not hunt.deleted and (fault := _fault_in_markers(store, hunt_id)):
                    store.warn(fault)
    here = array("q", chain.from_iterable(logs.values()))
    for owners in _sharing_events(logs, here):
        store.warn(f"The same events are saved twice, in {' and '.join(owners)}.")
    store.tabs()
    for backup in backups.list_backups(store.paths):
        try:
            _check_backup(store, backup, logs, here)
        except (InputError, StoreError) as error:
            store.warn(str(error))
    return len(ids)


def _check_picture(store: Store, hunt: Hunt) -> None:
    if hunt.picture and not hunt.deleted and not _has_picture(store, hunt.picture):
        store.warn(
            f'The picture of "{hunt.name}" is missing or damaged. '
            "If no backup or sync brings it back, set it again, or remove it."
        )


def _fault_in_markers(store: Store, hunt_id: str) -> str:
    try:
        read_markers(store.paths, hunt_id)
    except StoreError as error:
        return str(error)
    return ""


def _has_picture(store: Store, name: str) -> bool:
    with suppress(StoreError):
        return read_picture(store.paths.pictures, name) is not None
    return False


def _sharing_events(logs: Mapping[str, "array[int]"], every: "array[int]") -> list[list[str]]:
    """Each pair of hunts that hold the same event, and each hunt that holds one twice."""
    ids, order = list(logs), np.argsort(every, kind="stable")
    ends = np.cumsum([len(events) for events in logs.values()])
    twice = np.flatnonzero(np.diff(np.asarray(every)[order]) == 0)
    firsts, seconds = (ends.searchsorted(order[each], "right") for each in (twice, twice + 1))
    pairs = sorted(set(zip(firsts, seconds, strict=True)))
    return [sorted({ids[first], ids[second]}) for first, second in pairs]


def _check_backup(store: Store, backup: Path, readable: Container[str], here: "array[int]") -> None:
    with backups.opened_backup(store.paths, backup.stem) as files:
        copies = backups.copies_in(store.paths, files)
        for path, opener in files.items():
            with opener() as old:
                if path.parent != store.paths.hunts:
                    old.read()  # Damage shows only on reading.
                elif path in copies:
                    if not is_among(fingerprints(worth_taking(saved_in(old, str(backup)))), here):
                        _warn_of_more(store, copies[path])
                elif path.stem not in readable and _is_file(path):
                    store.warn(
                        f"{path} may hold more than the backups, so it is never replaced. "
                        "Make it readable, or move it away and restore."
                    )
                elif path.stem in readable and _begins_with(path, old):
                    continue
                elif not is_among(fingerprints(saved_in(old, str(backup))), here):
                    _warn_of_more(store, path)


def _warn_of_more(store: Store, log: Path) -> None:
    store.warn(f"The backups hold more of the hunt {log.stem} than its save does.")


def _begins_with(path: Path, start: BinaryIO) -> bool:
    with reading(path), path.open("rb") as file:
        return begins_with(file, start)


def mend(store: Store, days: Sequence[str]) -> list[str]:
    """Rewrites each log that is damaged, or lacks events that these backups hold.

    The caller has the lock. Gives a line for each thing done.
    """
    saved: dict[str, list[bytes]] = {}
    own_files: dict[Path, bytes] = {}
    for day in days:
        try:
            files = backups.read_backup(store.paths, day)
            openers = {path: partial(io.BytesIO, data) for path, data in files.items()}
            owners = backups.copies_in(store.paths, openers)
            for path, data in files.items():
                if path in owners:
                    lines = log_format.joined(worth_taking(saved_in_bytes(data, day)))
                    saved.setdefault(owners[path].stem, []).insert(0, log_format.HEADER + lines)
                elif path.parent == store.paths.hunts:
                    log_format.read_header(io.BytesIO(data), day)  # Refuses a newer format.
                    copies = saved.get(path.stem, [])
                    saved[path.stem] = [*(c for c in copies if not data.startswith(c)), data]
                elif backups.is_whole(store.paths, path, data):
                    own_files[path] = data
        except (InputError, StoreError) as error:
            if len(days) == 1:
                raise
            store.warn(str(error))
    done = []
    for path in [path for path in own_files if _is_wanted_back(store, path)]:
        done += _clear_place(store, path)
        replace_file(path, own_files[path])
        done.append(f"{path.name} is back.")
    for hunt_id in sorted({*store.ids(), *saved}):
        try:
            if hunt_id in saved:
                done += _clear_place(store, store.paths.log(hunt_id))
            done += _mend_log(store, hunt_id, saved.get(hunt_id, []))
        except StoreError as error:
            store.warn(str(error))
    for draft in store.paths.hunts.glob(".*.tmp"):  # Left by a kill before a hunt came to be.
        with suppress(OSError):
            draft.unlink()
    done += _clear_place(store, store.paths.tabs)
    store.write_tabs(store.tabs())
    return done or ["There was nothing to mend."]


def _is_wanted_back(store: Store, path: Path) -> bool:
    """Whether a file should be restored from a backup.

    A file of the user's that differs may have been edited, but a picture never changes.
    """
    if path.parent == store.paths.pictures:
        return not _has_picture(store, path.name)
    if path.parent == store.paths.markers and _fault_in_markers(store, path.stem):
        return True
    return not _is_file(path)


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (pathlib raises where it cannot tell)


def _clear_place(store: Store, path: Path) -> list[str]:
    """Sets aside a folder or a dangling link that stands where a file belongs."""
    if _is_file(path) or not os.path.lexists(path):
        return []
    kept = _place_in_damaged(store, path)
    kept.parent.mkdir(exist_ok=True)
    path.rename(kept)
    return [f"{path.name} was not a file. It is now {kept}."]


def _place_in_damaged(store: Store, path: Path) -> Path:
    return store.paths.damaged / f"{path.stem}.{new_id()[:6]}{path.suffix}"


def _united(store: Store, hunt_id: str, own: list[Saved], backed_up: list[bytes]) -> list[Saved]:
    """The log's own events, and those that only its backups hold."""
    path, events, old = store.paths.log(hunt_id), each_once(own), list[bytes]()
    has_repeats = len(events) < len(own)
    for log in reversed(backed_up):
        if is_in_format_1(log, hunt_id):
            old.insert(0, log)
            continue
        for saved in saved_in_bytes(log, hunt_id):
            events.setdefault(key_of(saved), saved)
    originals = store.paths.originals.glob(f"{glob.escape(hunt_id)}.??????.jsonl")
    later = map(read_file, filter(_is_file, [*(originals if old or has_repeats else ()), path]))
    whole = each_once(saved_in_copies(old + [log for log in later if is_in_format_1(log, hunt_id)]))
    # What was converted from a log with lines lost or repeated is converted again.
    if has_repeats or not whole.keys() <= events.keys():
        events |= whole
    return list(events.values())


def _mend_log(store: Store, hunt_id: str, backed_up: list[bytes]) -> list[str]:
    path, before = store.paths.log(hunt_id), 0
    own = list(store.log(hunt_id).saved()) if os.path.lexists(path) else []
    events = _united(store, hunt_id, own, backed_up)
    if path.exists():
        log = store.log(hunt_id)
        log.replay()
        if events == own and not log.damage:
            return []
        before = log.folded.hunt.total
        replace_file(_place_in_damaged(store, path), read_file(path))
    events.sort(key=lambda saved: place_of(saved.event))
    if not any(isinstance(event, Described) and event.name for event, _ in events):
        name, now = Hunt.blank(hunt_id).name, datetime.now().astimezone()
        # With the stamp 0, any name that turns up later outranks it.
        events.insert(0, Saved.of(Described(name, id=new_id(), at=now, part_of=CREATION)))
    store.write_log(hunt_id, log_format.joined(events))
    log = store.log(hunt_id)
    log.replay()
    hunt = log.folded.hunt
    line = f'"{hunt.name}" is mended. Its total was {before:,}, and is {hunt.total:,}.'
    if hunt.total > before > 0:
        line += " If you had typed the lost ones in again, undo that."
    return [line]
