"""The app's hold on the store: the hunt in front, and the changes that wait for the lock."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeVar

from huntui.catalog.odds import Recipe
from huntui.errors import BusyError, InputError, StoreError
from huntui.hunt.hunt import FIRST_HUNT, Hunt
from huntui.live.following import Following
from huntui.live.syncing import Syncing
from huntui.live.window import Arrangement, Window
from huntui.reports.status import change_words
from huntui.store.tabs import Tabs
from huntui.stream.files import streaming_tracker
from huntui.tracker import PATIENCE, Tracker
from huntui.wording import counted

T = TypeVar("T")
Job = Callable[[], str | None]  # Makes a change, and may say a word about it.

KEY_PATIENCE = 0.03
_DIALOG_PATIENCE = 3.0


class Notice(NamedTuple):
    text: str = ""
    tone: Literal["muted", "text", "warning", "error"] = "text"


class Session:
    def __init__(self, tracker: Tracker) -> None:
        self.tracker, self.store = tracker, tracker.store
        self.window = Window(tracker)
        self.hunt: Hunt | None = None
        self.notice = Notice()
        self.syncing, self.following = Syncing(tracker), Following(tracker)
        self._waiting: deque[Job] = deque()
        self._unsaved = 0

    @property
    def tabs(self) -> Tabs:
        return self.window.tabs

    def begin(self) -> None:
        """With no saves at all there is a ready hunt, so that the first press counts."""

        def make_ready() -> None:
            with self.tracker.locked():
                if not self.store.ids():
                    self.tracker.create(FIRST_HUNT, self.tracker.catalog.odds(Recipe()))

        self.refresh()
        if not self.hunt:
            self.queue(make_ready, _DIALOG_PATIENCE)

    def refresh(self) -> None:
        """Takes in what this or any other program has written."""
        self.store.refresh_settings()
        try:
            self.hunt = self.window.refresh()
        except StoreError as error:
            self.hunt, self.notice = None, Notice(str(error), "error")

    def queue(self, job: Job, patience: float = KEY_PATIENCE) -> None:
        """Does the job now, or in its turn once the lock is free. The notice tells how it went."""
        self._waiting.append(job)
        self.catch_up(patience if len(self._waiting) == 1 else 0)

    def catch_up(self, patience: float = 0) -> None:
        self.tracker.patience = patience
        while self._waiting:
            try:
                self.notice = Notice(self._waiting[0]() or "")
            except BusyError:
                waiting = counted(len(self._waiting), "change")
                self.notice = Notice(f"Another program is saving: {waiting} waiting.", "warning")
                break
            except InputError as error:
                self.notice = Notice(str(error), "warning")
            except StoreError as error:
                self._unsaved += 1
                self.notice = Notice(str(error), "error")
            self._waiting.popleft()
        self.refresh()

    @property
    def unsaved_notice(self) -> Notice:
        """It stays for the sitting, as the count on screen is short by that much."""
        lost = counted(self._unsaved, "press was", "presses were")
        return Notice(f"{lost} not saved, and not counted." if self._unsaved else "", "error")

    def warn_of(self, doubts: Sequence[str]) -> None:
        """About a change that was saved, but may not be what was meant."""
        if doubts:
            self.notice = Notice(" ".join(doubts), "warning")

    def redo(self, hunt_id: str) -> None:
        self.queue(lambda: f"Redid {change_words(*self.tracker.redo(hunt_id))}.")

    def sync_now(self) -> None:
        if (setting := self.store.settings.sync).is_on:
            self.syncing.ask()
            self.notice = Notice(f"Syncing with {setting.folder}…")
        else:
            self.notice = Notice("No sync folder is set. Name one in the settings.", "warning")

    def stop_following(self) -> None:
        self.notice = Notice(self.following.stop())

    def switch_to(self, hunt_id: str) -> None:
        self.arrange(lambda tabs: tabs.showing(hunt_id))

    def arrange(self, change: Arrangement, words: str = "") -> None:
        """It shows at once, so that the next press goes to the right hunt even if saving waits."""
        save_tabs = self.window.arrange(change)

        def save() -> str:
            try:
                save_tabs()
            except BusyError:
                raise
            except StoreError as error:
                return f"The tabs will not be remembered. {error}"
            return words

        self.queue(save)

    @contextmanager
    def own_tracker(self) -> Iterator[Tracker]:
        """For work on another thread."""
        tracker = streaming_tracker(self.store.paths.home, self.tracker.now)
        try:
            yield tracker
        finally:
            tracker.close()
            for warning in tracker.store.take_warnings():
                self.store.warn(warning)

    def do(self, work: Callable[[], T]) -> T:
        """For a dialog, which shows its own errors and stays open to try again."""
        self.catch_up(_DIALOG_PATIENCE)
        result = work()
        self.notice = Notice()
        self.refresh()
        return result

    def end(self) -> None:
        self.following.end()
        self.catch_up(PATIENCE)
        if self._waiting:
            self.store.warn(
                f"The store stayed locked: {len(self._waiting):,} presses were not saved."
            )
        self.tracker.back_up()
        self.syncing.end()
