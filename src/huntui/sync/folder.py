"""The shared folder: parcels of events, each written once under a name that is never used again.

A parcel is `huntui-sync/HUNT_ID/STAMP-CHECKSUM-RANDOM.jsonl`, in the form of a log. The stamp is
its earliest, and the checksum shows whether all of it has arrived. Users' pictures lie in
`huntui-sync/+pictures/`, under the names that the store gives them. Other files are left alone.
"""

import hashlib
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from huntui.store.files import is_hunt_id, new_id, reading, replace_file
from huntui.store.logs import log_format
from huntui.store.logs.log_format import Saved
from huntui.store.logs.migration import saved_in_bytes
from huntui.store.pictures import is_picture_name

_PARCEL = re.compile(r"\d+-(?P<checksum>[0-9a-f]{24})-.*\.jsonl")
_EVICTED = re.compile(r"\.(?P<name>.+)\.icloud")  # What iCloud leaves of a file to save room.


class SharedFolder:
    """The folder that machines share. Any failure of its methods is an OSError.

    It names a parcel as `HUNT_ID/FILE`.
    """

    def __init__(self, path: Path) -> None:
        self.path, self._root = path, path / "huntui-sync"
        self.pictures = self._root / "+pictures"  # No hunt can have this id.
        self.evicted: set[str] = set()  # The files seen so far that are there, but not downloaded.

    def parcels(self) -> dict[str, set[str]]:
        """Those of each hunt, whole or not, and downloaded or not."""
        if self._root.name not in _names_in(self.path):
            return {}
        parcels = {}
        with os.scandir(self._root) as entries:
            folders = [entry.name for entry in entries if entry.is_dir()]
        for hunt_id in filter(is_hunt_id, folders):
            names = self._files_in(self._root / hunt_id, _PARCEL.fullmatch)
            parcels[hunt_id] = {f"{hunt_id}/{name}" for name in names}
        return parcels

    def picture_names(self) -> set[str]:
        with reading(self.pictures), suppress(FileNotFoundError):
            return self._files_in(self.pictures, is_picture_name)
        return set()

    def _files_in(self, folder: Path, is_ours: Callable[[str], object]) -> set[str]:
        names = set(_names_in(folder))
        evicted = {found["name"] for found in map(_EVICTED.fullmatch, names) if found} - names
        self.evicted |= {f"{folder.name}/{name}" for name in filter(is_ours, evicted)}
        return set(filter(is_ours, names | evicted))

    def read(self, parcel: str) -> list[Saved] | None:
        """None until it is whole. Raises NewerFormatError."""
        if parcel in self.evicted:
            return None
        path = self._root / parcel
        data, name = path.read_bytes(), _PARCEL.fullmatch(path.name)
        if not name or name["checksum"] != _checksum(data):
            return None
        return list(saved_in_bytes(data, f"Part of the sync folder {self.path}"))

    def write(self, hunt_id: str, lines: bytes) -> str:
        """Gives the name of the new parcel."""
        data = log_format.HEADER + lines
        stamp = min(event.stamp for event in log_format.decode(lines).events)
        parcel = f"{hunt_id}/{stamp:016}-{_checksum(data)}-{new_id()[:8]}.jsonl"
        self._put(self._root / parcel, data)
        return parcel

    def write_picture(self, name: str, png: bytes) -> None:
        self._put(self.pictures / name, png)

    def _put(self, path: Path, data: bytes) -> None:
        self._root.mkdir(exist_ok=True)  # Without parents: the stick may have been pulled out.
        replace_file(path, data)


def _names_in(folder: Path) -> list[str]:
    return os.listdir(folder)  # noqa: PTH208 (ten times as quick as iterdir)


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
