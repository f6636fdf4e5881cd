"""Each hunt's markers, in a file of its own. What a marker's bytes mean is not known here."""

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from huntui.errors import StoreError
from huntui.store.files import Paths, read_file, replace_file, saving, signature_of, stems_in

ENDING = ".markers"


def markers_file(paths: Paths, hunt_id: str) -> Path:
    return paths.markers / f"{hunt_id}{ENDING}"


def read_markers(paths: Paths, hunt_id: str) -> list[bytes]:
    path = markers_file(paths, hunt_id)
    if not os.path.lexists(path):
        return []
    if (markers := markers_in(read_file(path))) is None:
        raise StoreError(
            f'The markers in {path} are damaged. Bring them back with "huntui doctor --restore", '
            'or remove them with "huntui teach --forget".'
        )
    return markers


def write_markers(paths: Paths, hunt_id: str, markers: Sequence[bytes]) -> None:
    """With no markers the file stays, so that a restore does not bring back what was forgotten."""
    with saving(paths.markers):
        data = zlib.compress(msgspec.msgpack.encode(list(markers)))
        replace_file(markers_file(paths, hunt_id), data)


def taught_hunts(paths: Paths) -> Iterator[str]:
    """The ids of the hunts that have markers, the latest to be taught first."""

    def when_taught(hunt_id: str) -> int:
        signature = signature_of(markers_file(paths, hunt_id))
        return signature.modified_ns if signature else 0

    for hunt_id in sorted(stems_in(paths.markers, ENDING), key=when_taught, reverse=True):
        with suppress(StoreError):
            if read_markers(paths, hunt_id):
                yield hunt_id


def markers_in(data: bytes) -> list[bytes] | None:
    """None if the file is damaged, which zlib's checksum tells."""
    try:
        return msgspec.msgpack.decode(zlib.decompress(data), type=list[bytes])
    except (zlib.error, msgspec.DecodeError):
        return None
