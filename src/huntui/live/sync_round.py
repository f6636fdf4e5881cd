"""One round of sync beside the keys. It leaves the active hunt as it is, unless that is deleted."""

from huntui.errors import HuntuiError
from huntui.hunt.hunt import Hunt
from huntui.live.news import Synced
from huntui.store.tabs import Tabs
from huntui.sync.rounds import folder_in_settings, sync
from huntui.tracker import Tracker

_MOST_TABS = 9  # As many as have a key. A first sync may bring hundreds of hunts.


def sync_round(tracker: Tracker, *, may_create: bool) -> tuple[Synced, list[str]]:
    """Makes a round of sync. Gives how it went, and its warnings. The tracker must be a new one."""
    store = tracker.store
    try:
        outcome = sync(tracker, folder_in_settings(store), may_create=may_create)
        arrived, deleted = moved(tracker, is_deleted=False), moved(tracker, is_deleted=True)
        if arrived:
            tracker.arrange_tabs(lambda tabs: _with_tabs_for(arrived, tabs))
    except HuntuiError as error:
        words = f"Not synced: {error}"
        return Synced(words), [*store.take_warnings(), words]
    warnings = store.take_warnings()
    words = outcome.words if outcome.is_complete else " ".join(warnings) or outcome.words
    synced = Synced(words, outcome.is_complete, outcome.received, outcome.sent, arrived, deleted)
    return synced, warnings


def moved(tracker: Tracker, *, is_deleted: bool) -> tuple[Hunt, ...]:
    """The hunts that the merges have brought or restored, or else deleted. Newest first."""
    merged = filter(None, map(tracker.store.readable, tracker.was_kept))
    hunts = (hunt for hunt in merged if hunt.deleted == tracker.was_kept[hunt.id] == is_deleted)
    return tuple(sorted(hunts, key=lambda hunt: hunt.created or tracker.now(), reverse=True))


def _with_tabs_for(arrived: tuple[Hunt, ...], tabs: Tabs) -> Tabs:
    for hunt in arrived:
        if len(tabs.open) < _MOST_TABS and not hunt.is_finished:
            tabs = tabs.opening(hunt.id)
    return tabs
