"""One round of sync, on a thread of its own: a dead drive may keep it for ever."""

import threading
from collections.abc import Callable, Iterable
from datetime import datetime

from msgspec.structs import replace

from huntui.errors import BusyError, HuntuiError
from huntui.hunt.hunt import Hunt
from huntui.store.logs.log_format import Saved
from huntui.store.store import Store
from huntui.store.tabs import Tabs
from huntui.stream.files import StreamFiles
from huntui.tracker import Tracker

_MOST_TABS = 9  # As many as have a key. A first sync may bring hundreds of hunts.
_MERGE_PATIENCE = 5.0


class SyncRound:
    """It starts at once. Its results may be read once it is no longer running."""

    def __init__(self, beside: Tracker, *, may_create: bool = False) -> None:
        self.words, self.is_complete = "", False
        self.arrived: list[Hunt] = []
        self.deleted: list[Hunt] = []
        self.warnings: list[str] = []
        self._tracker = _Backstage(Store(beside.store.paths.home), beside.now)
        self._tracker.listeners.append(StreamFiles(self._tracker))
        self._thread = threading.Thread(target=self._run, args=[may_create], daemon=True)
        self._thread.start()

    def has_ended(self, within: float = 0) -> bool:
        self._thread.join(max(within, 0))
        return not self._thread.is_alive()

    def abandon(self) -> None:
        """On return it writes no more to a log, so ending the program cannot cut a line short."""
        self._tracker.is_abandoned = True
        if self._tracker.merging.acquire(timeout=_MERGE_PATIENCE):
            self._tracker.merging.release()

    def _run(self, may_create: bool) -> None:
        from huntui.sync.rounds import folder_in_settings, sync

        tracker, store = self._tracker, self._tracker.store
        try:
            outcome = sync(tracker, folder_in_settings(store), may_create=may_create)
            self._show_arrivals()
            self.words, self.is_complete = outcome.words, outcome.is_complete
        except HuntuiError as error:
            store.warn(f"Not synced: {error}")
        except Exception as error:  # A fault here must not end the counting.
            store.warn(f"huntui went wrong in a sync, and nothing is lost: {error!r}")
        tracker.close()
        self.warnings = store.take_warnings()

    def _show_arrivals(self) -> None:
        tracker = self._tracker
        for hunt in filter(None, map(tracker.store.readable, tracker.was_kept)):
            if hunt.deleted == tracker.was_kept[hunt.id]:
                (self.deleted if hunt.deleted else self.arrived).append(hunt)
        self.arrived.sort(key=lambda hunt: hunt.created or tracker.now(), reverse=True)

        def with_arrivals(tabs: Tabs) -> Tabs:
            for hunt in self.arrived:
                if len(tabs.open) < _MOST_TABS and not hunt.is_finished:
                    tabs = tabs.showing(hunt.id)
            return tabs

        if self.arrived:
            tracker.arrange_tabs(with_arrivals)


class _Backstage(Tracker):
    """Never changes which hunt the next press or undo is for, unless that hunt is deleted."""

    def __init__(self, store: Store, clock: Callable[[], datetime]) -> None:
        super().__init__(store, clock)
        self.merging, self.is_abandoned = threading.Lock(), False
        self.was_kept: dict[str, bool] = {}  # For each hunt merged: here, and not in the trash.

    def merge(self, hunt_id: str, events: Iterable[Saved]) -> int:
        store = self.store
        hunt = store.readable(hunt_id) if store.paths.log(hunt_id).exists() else None
        with self.locked(), self.merging:
            if self.is_abandoned:
                raise BusyError("This round of sync was given up.")
            if not store.paths.tabs.exists():  # The newest hunt would come to the front.
                self.arrange_tabs(lambda tabs: tabs)
            news = super().merge(hunt_id, events)
        self.was_kept.setdefault(hunt_id, bool(hunt and not hunt.deleted))
        return news

    def arrange_tabs(self, arrange: Callable[[Tabs], Tabs]) -> Tabs:
        def behind(before: Tabs) -> Tabs:
            after = arrange(before)
            front = before.front if before.front in after.open else after.front
            return replace(before, open=after.open, front=front, pinned=after.pinned)

        return super().arrange_tabs(behind)
