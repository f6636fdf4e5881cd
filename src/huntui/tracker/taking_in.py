"""Joins second copies of logs to their hunts."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from huntui.errors import StoreError
from huntui.store.copies import Copy
from huntui.store.logs.log_format import Saved
from huntui.store.store import Store
from huntui.wording import counted

Merge = Callable[[str, Iterable[Saved]], int]
_PATIENCE = 1.0


def take_in_copies(store: Store, merge: Merge) -> None:
    with suppress(StoreError):  # Whoever reads the hunts is told that they cannot be listed.
        for name, hunt_id in store.copies().items():
            try:
                with store.locked(_PATIENCE):
                    _take_in(store, merge, name, hunt_id)
            except StoreError as error:
                store.warn(f"{name}.jsonl is a copy of a hunt, and must wait. {error}")


def _take_in(store: Store, merge: Merge, name: str, hunt_id: str) -> None:
    if name in store.copies():  # Another program may have been quicker.
        copy, log = Copy(store.paths, name), store.log(hunt_id)
        store.write_tabs(store.tabs())  # They may name the copy.
        if new := merge(hunt_id, copy.events_beyond(log.saved())):
            log.sync()
            taken = f'"{log.folded.hunt.name}" has taken in {counted(new, "event")}'
            store.warn(f"{taken} from its copy {copy.path.name}.")
        copy.set_aside()
