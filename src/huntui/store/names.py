"""An index of hunts' names, so that finding one does not read them all."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from huntui.hunt.hunt import Hunt
from huntui.store.files import Paths, Signature, replace_file, signature_of
from huntui.store.logs.log_format import UNREADABLE


class Listing(msgspec.Struct, frozen=True, array_like=True):
    """What the index knows of one hunt, as of this signature of its log."""

    name: str
    deleted: bool
    created: float
    signature: Signature | None


def read_index(
    paths: Paths, ids: list[str], read: Callable[[str], Hunt | None]
) -> dict[str, Listing]:
    """A listing for each readable hunt. Those whose log has changed are read again."""
    path = paths.cache / "names.json"
    saved: dict[str, Listing] = {}
    with suppress(OSError, *UNREADABLE):
        saved = msgspec.json.decode(path.read_bytes(), type=dict[str, Listing])
    index = {}
    for hunt_id in ids:
        now = signature_of(paths.log(hunt_id))
        if hunt_id in saved and saved[hunt_id].signature == now:
            index[hunt_id] = saved[hunt_id]
        elif hunt := read(hunt_id):
            created = hunt.created.timestamp() if hunt.created else 0
            index[hunt_id] = Listing(hunt.name, hunt.deleted, created, now)
    if index != saved:
        with suppress(OSError):
            replace_file(path, msgspec.json.encode(index), durable=False)
    return index
