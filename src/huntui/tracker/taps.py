"""A tap: a press that may arrive late, or more than once, and is entered once, as of its time.

Its id is its event's, so the log itself tells whether it is saved. Its time is its event's stamp,
so the fold puts it before whatever was done later.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from huntui.errors import InputError
from huntui.hunt.editing.edits import Edit
from huntui.hunt.events import CREATION, Described, Event, Undo
from huntui.hunt.folding import in_force
from huntui.hunt.hunt import Hunt
from huntui.tracker import links, undoing
from huntui.tracker.joint import joined, joint_id
from huntui.tracker.stamping import events_of, next_stamp
from huntui.tracker.tracker import Changed, Tracker

_MARGIN = 60_000_000  # Microseconds. The clock may have been put back between two tries.


class Tap(NamedTuple):
    """What was fixed when a press was made."""

    id: str
    hunt: str
    stamp: int
    since: int  # The stamp of a change that its user had seen. It lies after that.


class Tapping:
    """The entering of one tap. The caller holds the lock throughout."""

    def __init__(self, tracker: Tracker, tap: Tap) -> None:
        self._tracker, self._store, self._tap = tracker, tracker.store, tap
        if not self._store.present([tap.hunt]):
            raise InputError("That hunt is not on this computer.")
        self._log, now = self._store.log(tap.hunt), tracker.now()
        # What a press made now would get. No tap lies further ahead, whatever its clock says.
        present = next_stamp(now, self._log.folded.latest[0])
        self._stamp = min(max(tap.stamp, tap.since + 1), present)
        self._since = (min(tap.since, present) - _MARGIN, "")
        self._at = min(datetime.fromtimestamp(self._stamp // 1000 / 1000, now.tzinfo), now)

    @property
    def is_saved(self) -> bool:
        """Whether an earlier try was saved, even if it has been undone since."""
        with self._log.events() as events:
            recent = (event for batch in events.after(self._since) for event in batch)
            return any(joint_id(event) == self._tap.id for event in recent)

    def count(self, edit: Edit, *, follows_links: bool) -> Changed:
        """As `Tracker.count`, on the hunts that were linked then."""
        hunt = self._then(self._tap.hunt)
        partners = partial(self._store.partners, version=lambda other: self._then(other.id))
        hunts = links.counting(partners, [hunt]) if follows_links else [hunt]
        parts = {hunt.id: Described(at=self._at)} | links.counts(hunts, edit, self._at)
        if len(parts) > 1:
            parts = joined(parts, self._tap.id)
        else:
            parts = {hunt.id: replace(parts[hunt.id], id=self._tap.id)}
        return Changed(self._save(parts), [parts[hunt.id]])

    def change(self, edit: Edit) -> Changed:
        """As `Tracker.change`, for an edit that gives one event."""
        hunt = self._then(self._tap.hunt)
        [event] = events_of(hunt, [edit], self._at, past=partial(self._store.changes, hunt.id))
        event = replace(event, id=self._tap.id)
        return Changed(self._save({hunt.id: event}), [event])

    def undo(self, target: str) -> Changed:
        """Takes back the change with this joint id, which is not older than `Tap.since`."""
        with self._log.events() as events:
            change = [each for each in in_force(events, self._since) if joint_id(each) == target]
        if not change or target == CREATION:
            raise InputError("There was nothing to undo: that change no longer counts.")
        self._stamp = max(self._stamp, change[-1].stamp + 1)
        targets = undoing.parts_of(self._store, self._tap.hunt, change[0])
        undos = {
            hunt_id: Undo(part, id=f"{self._tap.id}.{place}", at=self._at)
            for place, (hunt_id, part) in enumerate(targets.items())
        }
        return Changed(self._save(undos), change)

    def _then(self, hunt_id: str) -> Hunt:
        log = self._store.log(hunt_id)
        with log.events() as events:
            hunt = log.folded.hunt_before(events, (self._stamp, self._tap.id))
        if hunt_id == self._tap.hunt and not hunt.created:
            raise InputError("That was tapped before the hunt began.")
        return hunt

    def _save(self, events: Mapping[str, Event]) -> Hunt:
        changes: dict[str, Sequence[Event]] = {each: [events[each]] for each in events}
        return self._tracker.backdate(changes, self._stamp)
