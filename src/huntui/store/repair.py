"""Finds damage without trusting any cache, and mends it without discarding anything."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from huntui.errors import InputError, StoreError
from huntui.hunt.events import CREATION, Described, Event
from huntui.hunt.hunt import Hunt
from huntui.store import backups, log_format
from huntui.store.files import new_id, replace_file
from huntui.store.store import Store


def check(store: Store) -> int:
    """Reads every log whole, leaving what is wrong in the store's warnings. Gives how many."""
    ids, owners = store.ids(), dict[str, str]()
    for hunt_id in filter(store.readable, ids):
        store.log(hunt_id).replay()
        store.readable(hunt_id)
        for event in store.events(hunt_id):
            if event.id in owners:
                where = " and ".join(sorted({owners[event.id], hunt_id}))
                store.warn(f"The same events are saved twice, and so count twice, in {where}.")
            owners[event.id] = hunt_id
    store.tabs()
    for backup in backups.list_backups(store.paths):
        try:
            for hunt_id, log in backups.logs_in_backup(store.paths, backup.stem).items():
                is_there = hunt_id in ids and store.paths.log(hunt_id).read_bytes().startswith(log)
                if not is_there and _ids(log_format.events_in(log, str(backup))) - owners.keys():
                    store.warn(f"The backups hold more of the hunt {hunt_id} than its save does.")
        except (InputError, StoreError) as error:
            store.warn(str(error))
    return len(ids)


def mend(store: Store, days: Sequence[str]) -> list[str]:
    """Rewrites each log that is damaged, or lacks events that these backups hold.

    The caller has the lock. Gives a line for each thing done.
    """
    saved: dict[str, list[Event]] = {}
    own_files: dict[Path, bytes] = {}
    for day in days:
        try:
            for path, data in backups.read_backup(store.paths, day).items():
                if path.parent == store.paths.hunts:
                    saved[path.stem] = _joined(
                        saved.get(path.stem, []), log_format.events_in(data, day)
                    )
                else:
                    own_files[path] = data
        except (InputError, StoreError) as error:
            if len(days) == 1:
                raise
            store.warn(str(error))
    done = []
    for path in [path for path in own_files if not path.exists()]:
        replace_file(path, own_files[path])
        done.append(f"{path.name} is back.")
    for hunt_id in sorted({*store.ids(), *saved}):
        try:
            done += _mend_log(store, hunt_id, saved.get(hunt_id, []))
        except StoreError as error:
            store.warn(str(error))
    for draft in store.paths.hunts.glob(".*.tmp"):  # Left by a kill before a hunt came to be.
        draft.unlink()
    store.write_tabs(store.tabs())
    return done or ["There was nothing to mend."]


def _mend_log(store: Store, hunt_id: str, saved: list[Event]) -> list[str]:
    path, own = store.paths.log(hunt_id), _own_events(store, hunt_id)
    events = list({event.id: event for event in _joined(saved, own)}.values())
    before = 0
    if path.exists():
        log = store.log(hunt_id)
        log.replay()
        if events == own and not log.damage:
            return []
        before = log.history.hunt.total
        replace_file(store.paths.damaged / f"{hunt_id}.{new_id()[:6]}.jsonl", path.read_bytes())
    if not any(isinstance(event, Described) and event.name for event in events):
        name, now = Hunt.blank(hunt_id).name, datetime.now().astimezone()
        events.insert(0, Described(name, id=new_id(), at=now, part_of=CREATION))
    store.write_log(hunt_id, events)
    log = store.log(hunt_id)
    log.replay()
    hunt = log.history.hunt
    line = f'"{hunt.name}" is mended. Its total was {before:,}, and is {hunt.total:,}.'
    if hunt.total > before > 0:
        line += " If you had typed the lost ones in again, undo that."
    return [line]


def _own_events(store: Store, hunt_id: str) -> list[Event]:
    return store.events(hunt_id) if store.paths.log(hunt_id).exists() else []


def _joined(older: list[Event], newer: list[Event]) -> list[Event]:
    """Both in one, each event once. One that only `newer` has follows the same event as there."""
    known = _ids(older)
    following: dict[str | None, list[Event]] = {}
    last = None
    for event in newer:
        if event.id in known:
            last = event.id
        else:
            following.setdefault(last, []).append(event)
    # What comes after the last shared event is newer than all of `older`.
    newest = following.pop(last, [])
    joined = following.get(None, [])
    for event in older:
        joined += [event, *following.get(event.id, [])]
    return joined + newest


def _ids(events: list[Event]) -> set[str]:
    return {event.id for event in events}
