"""A text file for each hunt, and one for the hunt in front."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from huntui.errors import HuntuiError, InputError, cause
from huntui.hunt.hunt import Hunt
from huntui.reading import typed_path
from huntui.reports.render.template import check_template, fill
from huntui.store.files import replace_file
from huntui.store.settings import Stream
from huntui.store.store import Store
from huntui.tracker import Tracker, local_now

_ACTIVE = "active"
_RETRY_PAUSE = 0.1
_PATIENCE_AT_EXIT = 3.0


def streaming_tracker(
    home: Path | None = None, clock: Callable[[], datetime] = local_now
) -> Tracker:
    """A tracker whose changes reach the stream files."""
    tracker = Tracker(Store(home), clock)
    tracker.listeners.append(StreamFiles(tracker))
    return tracker


class StreamFiles:
    """Trouble is only ever a warning. A file that a reader holds is retried on another thread."""

    def __init__(self, tracker: Tracker) -> None:
        self._store, self._now = tracker.store, tracker.now
        self._stale: set[str] = set()  # Names of files. The store's lock guards this and the next.
        self._retrier: threading.Thread | None = None
        self._is_closed = False

    @property
    def is_on(self) -> bool:
        return bool(self._store.settings.stream.folder)

    def follow(self, hunt: Hunt) -> None:
        self._write(hunt.id, hunt)
        with suppress(HuntuiError):  # The active hunt's save is missing, as the store has said.
            if hunt.id == self._store.active():
                self._write(_ACTIVE, hunt)
        if self._stale and not self._retrier:
            self._retrier = threading.Thread(target=self._retry, daemon=True)
            self._retrier.start()

    def close(self) -> None:
        if retrier := self._retrier:
            retrier.join(_PATIENCE_AT_EXIT)
        self._is_closed = True
        for name in sorted(self._stale.copy()):
            self._store.warn(f"{self._path(name)} is behind: another program holds it open.")

    def _write(self, name: str, hunt: Hunt) -> None:
        text = fill(self._template(), hunt, self._now().date())
        self._stale.discard(name)
        try:
            replace_file(self._path(name), text.encode(), durable=False, patient=False)
        except (OSError, ValueError) as error:
            # Windows refuses the rename, the one step with two files, while a reader has it open.
            if isinstance(error, PermissionError) and error.filename2:
                self._stale.add(name)
                return
            reason = cause(error) if isinstance(error, OSError) else error
            folder = self._store.settings.stream.folder
            self._store.warn(
                f"The stream files in {folder} cannot be written: {reason}. Counting goes on."
            )

    def _retry(self) -> None:
        """Reads each hunt afresh under the lock, so that it never writes over a newer count."""
        tracker = Tracker(Store(self._store.paths.home), self._now)
        while not self._is_closed:
            time.sleep(_RETRY_PAUSE)
            with suppress(HuntuiError), tracker.locked():
                for name in sorted(self._stale):
                    self._stale.discard(name)
                    hunt_id = tracker.store.active() if name == _ACTIVE else name
                    if hunt_id and self.is_on:
                        self._write(name, tracker.hunt(hunt_id))
                if not self._stale:
                    self._retrier = None
                    return

    def _template(self) -> str:
        template = self._store.settings.stream.template
        try:
            check_template(template)
        except InputError as error:
            self._store.warn(f"settings.toml: stream.template: {error} The stream shows the count.")
            return Stream().template
        return template

    def _path(self, name: str) -> Path:
        """Named by id, so that a rename never breaks a scene. A relative folder is in the store."""
        folder = typed_path(self._store.settings.stream.folder)
        return self._store.paths.home / folder / f"{name}.txt"
