"""Something small about every hunt, kept in the cache so that only changed logs are read again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

import msgspec

from huntui import __version__
from huntui.store.files import Paths, Signature, replace_file, signature_of
from huntui.store.logs.log_format import UNREADABLE

T = TypeVar("T")


class _Saved(msgspec.Struct, Generic[T]):
    version: str
    by_hunt: dict[str, tuple[Signature | None, T]]  # Each as of this signature of its log.


def summaries(
    paths: Paths,
    name: str,
    shape: type[T],
    ids: Sequence[str],
    make: Callable[[str, T | None], T | None],
) -> dict[str, T]:
    """A summary of each hunt, by its id. `make` is also given the outdated one, if there is one.

    It gives None for a hunt that cannot be read, which is left out.
    """
    path, known = paths.cache / f"{name}.json", {}
    with suppress(OSError, *UNREADABLE):
        saved = msgspec.json.decode(path.read_bytes(), type=_Saved[shape])  # type: ignore[valid-type]
        known = saved.by_hunt if saved.version == __version__ else {}
    signatures = {hunt_id: signature_of(paths.log(hunt_id)) for hunt_id in ids}
    fresh = {each: known[each] for each in known if known[each][0] == signatures.get(each, ())}
    try:
        for hunt_id in ids:
            outdated = known[hunt_id][1] if hunt_id in known else None
            if hunt_id not in fresh and (summary := make(hunt_id, outdated)) is not None:
                fresh[hunt_id] = (signatures[hunt_id], summary)
    finally:  # A reading that is cut short need not begin again.
        if fresh != known:
            with suppress(OSError):
                replace_file(path, msgspec.json.encode(_Saved(__version__, fresh)), durable=False)
    return {hunt_id: fresh[hunt_id][1] for hunt_id in ids if hunt_id in fresh}
