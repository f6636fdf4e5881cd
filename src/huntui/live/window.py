"""The tabs as one window shows them. All windows share the open tabs and the pin."""

from collections.abc import Callable
from functools import partial, reduce

from msgspec.structs import replace

from huntui.errors import InputError
from huntui.hunt.hunt import Hunt
from huntui.store.tabs import Tabs
from huntui.tracker import Tracker
from huntui.tracker.starting import is_unused_first_hunt
from huntui.tracker.tab_changes import Arrangement


class Window:
    """The keeper of a front tab that only this window's user changes."""

    def __init__(self, tracker: Tracker) -> None:
        self._tracker, self._store = tracker, tracker.store
        self._own = Tabs()  # Its front stays even if the hunt is gone, so that no other is counted.
        self._unsaved: list[Arrangement] = []
        self._is_saving = False
        self.tabs = Tabs()  # Those to show.
        self.lost: Hunt | None = None  # The hunt that was in front, if it was deleted elsewhere.
        tracker.on_arranging = self._arrange_too

    def refresh(self) -> Hunt | None:
        """Takes in the saved tabs, and gives the hunt in front."""
        saved = _arranged(self._unsaved, self._store.tabs())
        front, shown = self._own.front, list(saved.open)
        if not front or (front != saved.front and self._is_placeholder(front)):
            front = saved.front
        elif front not in shown:
            shown.insert(self._own.open.index(front), front)
        self.tabs = self._own = replace(
            saved, open=tuple(shown), front=front, just_deleted=self._own.just_deleted
        )
        self.lost = None
        hunt = self._tracker.hunt(front) if front else None
        if hunt and hunt.deleted:
            others = tuple(each for each in shown if each != front)
            self.tabs, self.lost, hunt = replace(self._own, open=others, front=""), hunt, None
        return hunt

    def front_target(self) -> Callable[[], str]:
        """The hunt now in front, for a press. It refuses if the hunt is gone by its turn."""
        front = self._own.front

        def target() -> str:
            if (hunt := self._tracker.hunt(front)).deleted:
                raise InputError(f'"{hunt.title}" is in the trash, so nothing was counted.')
            return front

        return target

    def undo_target(self) -> Callable[[], str]:
        """The hunt now in front, unless this window has just deleted one by the undo's turn."""
        front = self._own.front
        return lambda: self._tracker.undo_target(front, self._own)

    def arrange(self, change: Arrangement) -> Callable[[], None]:
        """Shows the change at once, and gives the way to save it."""
        self._unsaved.append(change)
        self._own = change(self._own)

        def save() -> None:
            due = self._unsaved[: self._unsaved.index(change) + 1]  # With any that failed.
            self._is_saving = True
            try:
                self._tracker.arrange_tabs(partial(_arranged, due))
            finally:
                self._is_saving = False
            del self._unsaved[: len(due)]

        return save

    def _arrange_too(self, change: Arrangement) -> None:
        """Changes this window's own tabs too, for what its user starts, deletes or restores."""
        if not self._is_saving:
            self._own = change(self._own)

    def _is_placeholder(self, hunt_id: str) -> bool:
        return bool(self._store.present([hunt_id])) and is_unused_first_hunt(self._store, hunt_id)


def _arranged(changes: list[Arrangement], tabs: Tabs) -> Tabs:
    return reduce(lambda arranged, change: change(arranged), changes, tabs)
