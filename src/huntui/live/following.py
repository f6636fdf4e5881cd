"""The files that the app follows. Each has a thread and a tracker, as a drive may not answer."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from huntui.errors import StoreError
from huntui.live.syncing import Status
from huntui.store.followed import FollowedFile, read_followed, write_followed
from huntui.stream.files import streaming_tracker
from huntui.tracker import Tracker
from huntui.wording import plain

if TYPE_CHECKING:
    from huntui.exchange.checked_file import Choices
    from huntui.reports.report import Report

_PATIENCE_AT_EXIT = 3.0
_LONGEST_NAME = 22


class FileNews(NamedTuple):
    words: str
    is_trouble: bool = False
    hunt_to_show: str = ""


class Following:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker, self._store = tracker, tracker.store
        self._watches: dict[str, _Watch] = {}
        self._stopped: list[_Watch] = []  # They may be in the middle of an import.
        self._news = deque[FileNews]()

    def begin(self) -> None:
        for file in read_followed(self._store.paths.following, self._store.warn):
            self._watch(file, shows_its_hunt=False)

    def start(self, path: Path, choices: "Choices") -> None:
        self._watch(FollowedFile(str(path.absolute()), **choices._asdict()), shows_its_hunt=True)
        self._remember()

    def stop(self) -> str:
        """Stops them all, and gives words for that."""
        if not self._watches:
            return "No file is being followed. The import screen offers it."
        words = f"Stopped following {self._names}. What came in stays."
        self._stop(list(self._watches))
        self._remember()
        return words

    def take_news(self) -> Iterator[FileNews]:
        while self._news:
            yield self._news.popleft()

    @property
    def status(self) -> Status:
        if not self._watches:
            return Status()
        is_trouble = any(watch.is_in_trouble for watch in self._watches.values())
        return Status(f"{'waiting for' if is_trouble else 'following'} {self._names}", is_trouble)

    def end(self) -> None:
        """The files stay remembered."""
        deadline = time.monotonic() + _PATIENCE_AT_EXIT
        self._stop(list(self._watches))
        for watch in self._stopped:
            watch.join(max(deadline - time.monotonic(), 0))

    @property
    def _names(self) -> str:
        first, *others = self._watches
        if others:
            return f"{len(self._watches)} files"
        name = plain(Path(first).name)
        return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"

    def _watch(self, file: FollowedFile, *, shows_its_hunt: bool) -> None:
        self._stop([path for path in self._watches if path == file.path])
        self._watches[file.path] = _Watch(file, self._tracker, self._news, shows_its_hunt)
        self._watches[file.path].start()

    def _stop(self, paths: list[str]) -> None:
        for watch in map(self._watches.pop, paths):
            watch.stopping.set()
            self._stopped.append(watch)

    def _remember(self) -> None:
        try:
            write_followed(self._store.paths.following, [w.file for w in self._watches.values()])
        except StoreError as error:
            self._store.warn(str(error))


class _Watch(threading.Thread):
    def __init__(
        self, file: FollowedFile, beside: Tracker, news: deque[FileNews], shows_its_hunt: bool
    ) -> None:
        super().__init__(daemon=True)
        self.file, self.stopping, self.is_in_trouble = file, threading.Event(), False
        self._beside, self._news, self._shows_its_hunt = beside, news, shows_its_hunt

    def run(self) -> None:
        tracker = streaming_tracker(self._beside.store.paths.home, self._beside.now)
        try:
            self._follow(tracker)
        except Exception as error:  # A fault here must not end the counting.
            self.is_in_trouble = True
            words = f"huntui went wrong in following {self.file.path}, and nothing is lost"
            self._beside.store.warn(f"{words}: {error!r}")
        tracker.close()

    def _follow(self, tracker: Tracker) -> None:
        from huntui.exchange.checked_file import Choices
        from huntui.exchange.following import LOOK_SECONDS, Follower

        file = self.file
        choices = Choices(file.encoding, file.preset, file.skips_doubtful)
        follower = Follower(Path(file.path), choices)
        while not self.stopping.is_set():
            report, problem = follower.look(tracker)
            self.is_in_trouble = bool(follower.problem)
            if problem:
                self._news.append(FileNews(f"{problem} Still following.", is_trouble=True))
            elif report:
                self._tell_of(report, tracker)
            for warning in tracker.store.take_warnings():
                self._beside.store.warn(warning)
            self.stopping.wait(LOOK_SECONDS)

    def _tell_of(self, report: "Report", tracker: Tracker) -> None:
        from huntui.exchange.following import changed_hunts, hunts_in

        lines, to_show = changed_hunts(report), ""
        if self._shows_its_hunt:
            listed = {(each["name"], each["total"]) for each in hunts_in(report)}
            ids = (hunt.id for hunt in tracker.hunts() if (hunt.title, hunt.total) in listed)
            self._shows_its_hunt, to_show = False, next(ids, "")
        if lines or to_show:
            words = report.lead if len(lines) > 1 else "".join(lines)
            self._news.append(FileNews(words, hunt_to_show=to_show))
