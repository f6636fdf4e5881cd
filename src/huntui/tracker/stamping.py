"""Gives new events their ids, times and stamps."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TypeVar

from msgspec.structs import replace

from huntui.errors import InputError
from huntui.hunt.editing.edits import Edit
from huntui.hunt.events import UNKNOWN_TIME, Change, Described, Event
from huntui.hunt.fold import fold
from huntui.hunt.hunt import Hunt
from huntui.store.files import new_id
from huntui.tracker.joint import Part, joined

E = TypeVar("E", bound=Event)
_SLOTS = 1000


def events_of(hunt: Hunt, parts: Sequence[Edit], now: datetime, change: str = "") -> list[Change]:
    """The edits as one change. Each sees the hunt as those before it leave it."""
    events = list[Change]()
    hunt, folded = hunt.as_of(now), 0
    for edit in parts:
        hunt, folded = fold(hunt, events[folded:]), len(events)
        for event in edit(hunt):
            at = None if event.at is UNKNOWN_TIME else event.at or now
            events.append(replace(event, id=new_id(), at=at, part_of=change))
            change = events[0].change
    if hunt.deleted and not all(isinstance(event, Described) for event in events):
        raise InputError(f'"{hunt.title}" is in the trash. Restore it first.')
    return events


def new(event: E, now: datetime) -> E:
    return replace(event, id=new_id(), at=now)


def changes_of(parts: Mapping[str, Part], times: int = 1) -> dict[str, list[Part]]:
    """Each hunt's events, for a change that is made so many times on them all."""
    if len(parts) == 1:
        return {i: [replace(parts[i], id=new_id()) for _ in range(times)] for i in parts}
    changes = [joined(parts, new_id()) for _ in range(times)]
    return {hunt_id: [change[hunt_id] for change in changes] for hunt_id in parts}


def stamped(events: Sequence[Event], moment: datetime, latest: int = 0) -> list[Event]:
    """Now; but after all that was seen, even if some clock is wrong."""
    now = round(moment.timestamp() * 1000) * 1000
    first = max(now, latest + 1)
    if first > now and events[-1].part_of:
        # Another machine that is behind starts from the same stamp. Each takes a random
        # slot, as two imports whose events interleaved would both count.
        first += int(events[0].id, 16) % _SLOTS * len(events)
    return [replace(event, stamp=stamp) for stamp, event in enumerate(events, first)]
