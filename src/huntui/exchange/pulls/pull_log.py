"""Imported pulls as events in a hunt's log, and back.

An import is one change: a rewind to the last pull that stays, the pulls after it, and the
hunt's source. The source comes last, so a change without it was cut short.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from huntui.exchange.pulls.amended_hits import ImportedHit, Rewrite
from huntui.exchange.pulls.banner_history import Second
from huntui.hunt.events import (
    CREATION,
    UNKNOWN_TIME,
    Amended,
    Attempts,
    Change,
    CountTyped,
    Described,
    Marked,
    Rewound,
    StateTyped,
)
from huntui.hunt.hunt import Hunt


def pull_events(seconds: Iterable[Second], total: int = 0) -> Iterator[Change]:
    """For a hunt that has this total before them."""
    for second in seconds:
        yield Attempts(second.pulls, "import", pull_id=second.pull_id, at=second.at)
        for place, kind, name in second.hits:
            yield Marked(kind, total + place, name, at=second.at)
        total += second.pulls


@dataclass
class PullLog:
    seconds: list[Second] = field(default_factory=list)
    by_hand: list[Attempts] = field(default_factory=list)  # Counted since the last import.
    marked_by_hand: set[str] = field(default_factory=set)  # The ids of entries made since.
    intact: int = 0  # How many of the imported pulls still begin the hunt.
    is_cut_short: bool = False
    _hits: list[ImportedHit] = field(default_factory=list)
    _amendments: dict[str, Amended] = field(default_factory=dict)  # The latest of each entry.
    _total: int = 0
    _imports: dict[datetime, int] = field(default_factory=dict)

    @classmethod
    def of(cls, changes: Sequence[Change]) -> "PullLog":
        log = cls()
        for change, group in groupby(changes, attrgetter("change")):
            first, *rest = group
            if change == CREATION:
                log._read_import(0, rest)
            elif not isinstance(first, Rewound):
                log._read_by_hand([first, *rest])
            elif rest and isinstance(rest[-1], Described):
                log._read_import(first.total, rest)
            else:
                log.intact = log._total = min(log.intact, first.total)
                log.is_cut_short = True
        return log

    @property
    def counted_by_hand(self) -> int:
        return sum(event.amount for event in self.by_hand)

    @property
    def imports(self) -> list[int]:
        """For each second, a number that stands for the import that first brought it."""
        return [self._imports[second.at] for second in self.seconds]

    def by_hand_again(self, hunt: Hunt, kept: int, rewrite: Rewrite, back: int) -> list[Change]:
        """What a rewind to `kept` pulls drops. `back` attempts that were taken off come back.

        Not as presses, as a rewind leaves their sittings.
        """
        events: list[Change] = [Attempts(back, "correction")] if back else []
        events += [
            Attempts(
                e.amount, "typed" if e.origin == "press" else e.origin, at=e.at or UNKNOWN_TIME
            )
            for e in self.by_hand
        ]
        for mark in hunt.timeline.marks_after(kept):
            if mark.id not in self.marked_by_hand:
                continue
            is_later = back and mark.attempt > self.intact
            attempt = rewrite.attempt(mark.attempt + back if is_later else mark.attempt)
            at = mark.at or UNKNOWN_TIME
            if mark.kind == "state":
                events.append(StateTyped(dict(mark.values), attempt, at=at))
            elif mark.kind != "odds":
                events.append(Marked(mark.kind, attempt, mark.name, mark.note, nth=mark.nth, at=at))
        return events

    def imported_hits(self, hunt: Hunt) -> list[ImportedHit]:
        """With what the user changed or removed. A hit that was taken off is not amended."""
        hits = []
        for hit in self._hits:
            if amendment := self._amendments.get(hit.mark.id):
                entry = hunt.timeline.entry(hit.mark.id)
                hit = hit._replace(is_amended=bool(entry or amendment.removed), entry=entry)
            hits.append(hit)
        return hits

    def _read_import(self, kept: int, events: Sequence[Change]) -> None:
        total, seconds = 0, list[Second]()
        for second in self.seconds:
            if total + second.pulls > kept:
                break
            total += second.pulls
            seconds.append(second)
        self._hits = [hit for hit in self._hits if hit.second < len(seconds)]
        others: list[Change] = []
        number = len(self._imports)
        for event in events:
            if isinstance(event, Attempts) and event.origin == "import" and event.at:
                seconds.append(Second(event.at, event.amount, pull_id=event.pull_id))
                self._imports.setdefault(event.at, number)
                total += event.amount
            elif isinstance(event, Marked) and seconds and event.at == seconds[-1].at:
                if event.mark != "break":
                    hit = seconds[-1].pulls - (total - event.attempt), event.mark, event.name
                    self._hits.append(ImportedHit(len(seconds) - 1, event))
                    seconds[-1] = replace(seconds[-1], hits=(*seconds[-1].hits, hit))
            elif not (isinstance(event, StateTyped) and event.at in self._imports):
                others.append(event)
        self.seconds, self.is_cut_short = seconds, False
        self.by_hand, self.marked_by_hand = [], set()
        self.intact = self._total = total
        self._read_by_hand(others)

    def _read_by_hand(self, events: Sequence[Change]) -> None:
        for event in events:
            if isinstance(event, Marked | StateTyped):
                self.marked_by_hand.add(event.id)
            if isinstance(event, Amended):
                self._amendments[event.entry] = event
            if isinstance(event, CountTyped):
                event = Attempts(event.outside + event.count - self._total, "correction")
            if isinstance(event, Attempts):
                self.by_hand.append(event)
                self._total += event.amount
                self.intact = max(min(self.intact, self._total), 0)
