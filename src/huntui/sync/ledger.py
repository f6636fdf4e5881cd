"""What a store and one shared folder are known to have in common. It is only a cache."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from huntui.store.files import Paths, Signature, replace_file
from huntui.store.logs.log_format import UNREADABLE
from huntui.sync.log_tail import Bookmark


class Shared(msgspec.Struct, frozen=True):
    """These parcels hold the same events as a hunt's log does up to the bookmark."""

    parcels: frozenset[str] = frozenset()
    bookmark: Bookmark = Bookmark()
    signature: Signature | None = None  # Of the log, when it had nothing more to send.


class Ledger:
    def __init__(self, paths: Paths, folder: Path) -> None:
        name = hashlib.sha256(os.fsencode(folder.absolute())).hexdigest()[:16]
        self._path = paths.cache / f"sync-{name}.json"
        self._saved: dict[str, Shared] | None = None
        with suppress(OSError, *UNREADABLE):
            self._saved = msgspec.json.decode(self._path.read_bytes(), type=dict[str, Shared])
        self.hunts = dict(self._saved or {})

    @property
    def knows_the_folder(self) -> bool:
        return self._saved is not None

    def save(self) -> None:
        if self.hunts != self._saved:
            with suppress(OSError):  # Without it the next round is only slower.
                replace_file(self._path, msgspec.json.encode(self.hunts), durable=False)
