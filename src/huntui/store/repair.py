"""Finds damage without trusting any cache, and mends it without discarding anything."""

from collections.abc import Sequence

from huntui.errors import InputError, StoreError
from huntui.hunt.events import Event
from huntui.store import backups, log_format
from huntui.store.files import new_id, replace_file
from huntui.store.store import Store
from huntui.wording import counted


def check(store: Store) -> int:
    """Reads every log whole, leaving what is wrong in the store's warnings. Gives how many."""
    ids = store.ids()
    for hunt_id in filter(store.readable, ids):
        store.log(hunt_id).replay()
        store.readable(hunt_id)
    store.tabs()
    for backup in backups.list_backups(store.paths)[-1:]:
        try:
            for hunt_id, log in backups.logs_in_backup(store.paths, backup.stem).items():
                if _ids(log_format.events_in(log, str(backup))) - _ids(_own_events(store, hunt_id)):
                    store.warn(f"The backup of {backup.stem} holds more of the hunt {hunt_id}.")
        except (InputError, StoreError) as error:
            store.warn(str(error))
    return len(ids)


def mend(store: Store, days: Sequence[str]) -> list[str]:
    """Rewrites each log that is damaged, or lacks events that these backups hold.

    The caller has the lock. Gives a line for each thing done.
    """
    saved: dict[str, list[Event]] = {}
    for day in days:
        try:
            logs = backups.logs_in_backup(store.paths, day)
        except InputError as error:
            if len(days) == 1:
                raise
            store.warn(str(error))
            continue
        for hunt_id, log in logs.items():
            try:
                saved[hunt_id] = _joined(saved.get(hunt_id, []), log_format.events_in(log, day))
            except StoreError as error:
                store.warn(str(error))
    done = []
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
    events = _joined(saved, own)
    recovered = len(_ids(events) - _ids(own))
    if path.exists():
        log = store.log(hunt_id)
        log.replay()
        if not events or not (recovered or log.damage):
            return []
        replace_file(store.paths.damaged / f"{hunt_id}.{new_id()[:6]}.jsonl", path.read_bytes())
    store.write_log(hunt_id, events)
    name = store.log(hunt_id).history.hunt.name
    return [f'"{name}" is mended, with {counted(recovered, "event")} from the backups.']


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
