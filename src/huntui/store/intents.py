"""Appends to several logs, on all or on none. The caller has the lock.

The lines are first written down in one file. While that is there, the change is as good as made.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import msgspec

from huntui.errors import StoreError
from huntui.store.files import Paths, replace_file
from huntui.store.logs import log_format
from huntui.store.logs.log import Log
from huntui.store.logs.merging import news_for


class Logs(Protocol):
    """What appending to several logs needs of the store."""

    paths: Paths

    def ids(self) -> list[str]: ...
    def log(self, hunt_id: str) -> Log: ...
    def append(self, log: Log, lines: bytes) -> None: ...
    def warn(self, message: str) -> None: ...


def append_to_all(store: Logs, lines: Mapping[str, bytes]) -> None:
    """Appends each log's lines. If it raises an OSError or a StoreError, no log has them."""
    complete(store)  # There is room for one intent, and an earlier one must not be lost.
    logs = {hunt_id: store.log(hunt_id) for hunt_id in lines}
    for log in logs.values():
        log.migrate()
    sizes = {log: log.path.stat().st_size for log in logs.values()}
    texts = {hunt_id: each.decode() for hunt_id, each in lines.items()}
    replace_file(store.paths.intent, msgspec.json.encode(texts), durable=False)
    try:
        for hunt_id, log in logs.items():
            store.append(log, lines[hunt_id])
    except (OSError, StoreError):
        if _is_taken_back(sizes, store.paths.intent):
            raise
        store.warn("A change to several hunts is kept, and will reach them once it can be saved.")
    else:
        with suppress(OSError):  # It is saved, and completing it again adds nothing.
            store.paths.intent.unlink()


def _is_taken_back(sizes: Mapping[Log, int], intent: Path) -> bool:
    try:
        for log, size in sizes.items():
            if log.path.stat().st_size > size:
                log.cut_to(size)
        intent.unlink()
    except (OSError, StoreError):
        return False
    return True


def complete(store: Logs) -> None:
    """Gives each log what it lacks of a change that was cut short, if there is one."""
    try:
        texts = msgspec.json.decode(store.paths.intent.read_bytes(), type=dict[str, str])
    except FileNotFoundError:
        return
    except log_format.UNREADABLE:
        texts = {}
        store.warn("A power cut may have left the last linked press on only some of its hunts.")
    for hunt_id in texts.keys() & store.ids():
        log, events = store.log(hunt_id), log_format.decode_saved(texts[hunt_id].encode()).events
        if unseen := news_for(log.saved(), events).unseen:
            store.append(log, log_format.joined(unseen))
    store.paths.intent.unlink()
