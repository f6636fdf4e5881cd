"""A hunt with its recent changes, which is what undo and redo need."""

from collections.abc import Iterable

from msgspec import Struct

from huntui.hunt.events import CREATION, Change, Event, Redo, Undo
from huntui.hunt.hunt import Hunt, fold

_RECENT = 200  # From this many events to twice as many can be undone without a replay.


class ReplayNeededError(Exception):
    """An undo reaches behind the recent changes, so the whole log must be read."""


class History(Struct, frozen=True):
    """`hunt` is `base` after the `recent` events. `undone` is a stack, for redo."""

    idle_seconds: float
    base: Hunt
    hunt: Hunt
    recent: tuple[Change, ...] = ()
    undone: tuple[Change, ...] = ()
    is_whole: bool = True  # Whether `base` holds no change that could be undone.

    @classmethod
    def blank(cls, hunt_id: str, idle_seconds: float) -> "History":
        return cls(idle_seconds, Hunt.blank(hunt_id), Hunt.blank(hunt_id))

    def last_change(self) -> list[Change]:
        """The events that undo would take back."""
        if not self.recent and not self.is_whole:
            raise ReplayNeededError
        if not self.recent or self.recent[-1].change == CREATION:
            return []
        return _remove(list(self.recent), self.recent[-1].change)[1]

    def last_undone(self) -> list[Change]:
        """The events that redo would bring back."""
        return _remove(list(self.undone), self.undone[-1].change)[1] if self.undone else []

    def after(self, events: Iterable[Event]) -> "History":
        recent, undone = list(self.recent), list(self.undone)
        hunt, folded = self.hunt, len(recent)
        for event in events:
            if isinstance(event, Undo):
                index, change = _remove(recent, event.target)
                if not change and not self.is_whole:
                    raise ReplayNeededError
                if change and index < folded:
                    hunt, folded = self.base, 0
                undone += [] if event.final else change
            elif isinstance(event, Redo):
                recent += _remove(undone, event.target)[1]
            else:
                recent.append(event)
                undone.clear()
        cut = _where_to_cut(recent)
        base = fold(self.base, recent[:cut], self.idle_seconds)
        if folded < cut:
            hunt, folded = base, cut
        hunt = fold(hunt, recent[folded:], self.idle_seconds)
        is_whole = self.is_whole and (not cut or recent[cut - 1].change == CREATION)
        return History(self.idle_seconds, base, hunt, tuple(recent[cut:]), tuple(undone), is_whole)


def _remove(events: list[Change], change: str) -> tuple[int, list[Change]]:
    """Takes a change's events out of the list. Gives where they were, and the events."""
    end = len(events)
    while end and events[end - 1].change != change:
        end -= 1
    start = end
    while start and events[start - 1].change == change:
        start -= 1
    removed = events[start:end]
    del events[start:end]
    return start, removed


def _where_to_cut(events: list[Change]) -> int:
    """How many events to fold into the base: never part of a change, nor the last change."""
    if len(events) <= 2 * _RECENT:
        return 0
    cut = len(events) - _RECENT
    if events[cut].change == CREATION:
        return next(
            (i for i in range(cut, len(events)) if events[i].change != CREATION), len(events)
        )
    while cut and events[cut - 1].change == events[cut].change:
        cut -= 1
    return cut
