"""The events of format 1, and their conversion to those of format 2.

In format 1 the order of the file ruled, an event was placed by its distance from the latest
attempt, and undo and redo worked on a stack. The conversion depends on the log alone, so every
machine gets the same events from it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import msgspec
from msgspec.structs import replace

from huntui.catalog.odds import Odds
from huntui.hunt import events as new
from huntui.hunt.editing.marking import next_nth
from huntui.hunt.events import Amount, Attempts, Change, Described, Event, Redo, Rewound, Undo
from huntui.hunt.fold import fold
from huntui.hunt.hunt import Hunt
from huntui.store.logs import log_format
from huntui.store.logs.log_format import Lines

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_GAP = 1000  # Between the stamps of two changes, to leave room for one that redo moved.


class _Marked(new.BaseEvent, frozen=True, tag="mark"):
    mark: new.MarkKind
    ago: Amount = 0
    note: str = ""


class _Noted(new.BaseEvent, frozen=True, tag="note"):
    note: str
    ago: Amount = 0


class _StateTyped(new.BaseEvent, frozen=True, tag="state"):
    values: dict[str, Amount]
    ago: Amount = 0


class _OddsSet(new.BaseEvent, frozen=True, tag="odds"):
    odds: Odds
    ago: Amount = 0
    timer: new.Timer | None = None


_OldChange = Attempts | _Marked | _Noted | _StateTyped | _OddsSet | Described | Rewound
OldEvent = _OldChange | Undo | Redo
_decoder: msgspec.json.Decoder[OldEvent] = msgspec.json.Decoder(OldEvent)


def event_in(text: bytes) -> OldEvent:
    return _decoder.decode(text)


def decode(data: bytes) -> Lines[OldEvent]:
    return log_format.decode_with(_decoder, event_in, data)


def joined(older: list[OldEvent], newer: list[OldEvent]) -> list[OldEvent]:
    """The events of two copies of a log, each once.

    One that only `newer` has follows the same event as there.
    """
    known, last = {event.id for event in older}, None
    following: defaultdict[str | None, list[OldEvent]] = defaultdict(list)
    for event in newer:
        if event.id in known:
            last = event.id
        else:
            following[last].append(event)
    newest = following.pop(last, [])  # What follows the last shared event is newer than `older`.
    events = following.get(None, [])
    for event in older:
        events += [event, *following.get(event.id, [])]
    return list({event.id: event for event in events + newest}.values())


def converted(read: Callable[[], Iterable[OldEvent]]) -> Iterator[Event]:
    """The log's events in format 2.

    `read` gives the log's events in the order of the file. It is called twice.
    """
    fates, final, seen = _Fates.of(read()), _Replay(), _AsSeen()
    held: defaultdict[str, list[_OldChange]] = defaultdict(list)
    for index, event in enumerate(_stamped(read())):
        if not isinstance(event, Undo | Redo):
            if event.change in fates.undone:
                yield seen.converted(event, final)
            elif event.change in fates.last_redo:  # Redo moved a change to the end.
                held[event.change].append(event)
                seen.converted(event, final)
            else:
                seen.forget()
                yield final.converted(event)
        elif index not in fates.idle:
            if fates.last_redo.get(event.target) == index and event.target not in fates.undone:
                seen.forget()
                yield from map(final.converted, held.pop(event.target, []))
            else:
                seen.toggle(event)
            yield replace(event, stamp=max(event.stamp, final.stamp + 1))


def _stamped(events: Iterable[OldEvent]) -> Iterator[OldEvent]:
    """The events with stamps that keep the order of the file.

    The rest of a change follows its first event: the dates of imported pulls order nothing.
    """
    stamp = 0
    for event in events:
        if stamp and event.part_of:
            stamp += 1
        else:
            at = (event.at - _EPOCH) // timedelta(microseconds=1) if event.at else 0
            stamp = max(at, stamp + _GAP)
        yield replace(event, stamp=stamp)


@dataclass
class _Fates:
    undone: set[str] = field(default_factory=set)
    last_redo: dict[str, int] = field(default_factory=dict)
    idle: set[int] = field(default_factory=set)  # The undos and redos that did nothing.

    @classmethod
    def of(cls, events: Iterable[OldEvent]) -> "_Fates":
        fates, redoable = cls(), set[str]()
        for index, event in enumerate(events):
            if not isinstance(event, Undo | Redo):
                redoable.clear()
            elif isinstance(event, Undo) and event.target not in fates.undone:
                fates.undone.add(event.target)
                if not event.final:
                    redoable.add(event.target)
            elif isinstance(event, Redo) and event.target in redoable:
                redoable.remove(event.target)
                fates.undone.remove(event.target)
                fates.last_redo[event.target] = index
            else:
                fates.idle.add(index)
        return fates


class _Replay:
    """Converts events one after another, each by the hunt that those before it give."""

    def __init__(self, hunt: Hunt | None = None, unfolded: Iterable[Change] = ()) -> None:
        self._hunt, self._unfolded = hunt or Hunt.blank(""), list(unfolded)
        self._pulled_at: datetime | None = None
        self.stamp = 0

    @property
    def hunt(self) -> Hunt:
        self._hunt, self._unfolded = fold(self._hunt, self._unfolded), []
        return self._hunt

    def converted(self, old: _OldChange) -> Change:
        event = self._as_meant(old)
        if event.stamp <= self.stamp:
            event = replace(event, stamp=self.stamp + 1)
        self.stamp = event.stamp
        if isinstance(event, Attempts):
            self._pulled_at = event.at if event.origin == "import" else None
            # Only the timeline matters here, and this spares the sittings.
            self._add(replace(event, origin="start") if event.origin == "press" else event)
        else:
            self._add(event)
        return event

    def _add(self, event: Change) -> None:
        self._unfolded.append(event)
        if len(self._unfolded) > 1000:
            self._hunt = self.hunt

    def _as_meant(self, old: _OldChange) -> Change:
        if isinstance(old, Described | Rewound) or (isinstance(old, Attempts) and old.amount >= 0):
            return old
        timeline = self.hunt.timeline
        if isinstance(old, Attempts):
            total = max(timeline.total + old.amount, timeline.last_find)
            removes = tuple(mark.id for mark in timeline.marks_after(total))
            return replace(old, amount=total - timeline.total, removes=removes)
        attempt = max(timeline.total - old.ago, 0)
        event: Change
        match old:
            case _Marked():
                # An imported hit kept its item's name in its note.
                is_pulled = old.part_of and old.at and old.at == self._pulled_at
                name, note = (old.note, "") if is_pulled else ("", old.note)
                nth = next_nth(timeline, attempt, old.mark, name)
                event = new.Marked(old.mark, attempt, name, note, nth=nth)
            case _Noted():
                hits = [mark for mark in timeline.marks_on(attempt) if mark.is_hit]
                event = new.Amended(hits[-1].id if hits else "", note=old.note)
            case _StateTyped():
                event = new.StateTyped(old.values, attempt)
            case _OddsSet():
                event = new.OddsSet(old.odds, attempt if old.ago else None, old.timer)
        return replace(event, id=old.id, stamp=old.stamp, at=old.at, part_of=old.part_of)


class _AsSeen:
    """The hunt as its user saw it, for converting changes that were undone later."""

    def __init__(self) -> None:
        self._changes: dict[str, list[Change]] = {}
        self._undone: set[str] = set()
        self._replay: _Replay | None = None

    def forget(self) -> None:
        if self._changes:
            self._changes, self._undone, self._replay = {}, set(), None

    def toggle(self, event: Undo | Redo) -> None:
        if isinstance(event, Undo):
            self._undone.add(event.target)
        else:
            self._undone.discard(event.target)
        self._replay = None

    def converted(self, old: _OldChange, final: _Replay) -> Change:
        if not self._replay:
            standing = (name for name in self._changes if name not in self._undone)
            self._replay = _Replay(
                final.hunt, (e for name in standing for e in self._changes[name])
            )
        event = self._replay.converted(old)
        self._changes.setdefault(event.change, []).append(event)
        return event
