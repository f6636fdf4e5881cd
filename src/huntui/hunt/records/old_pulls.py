"""The pulls that imports of formats 1 and 2 saved, and how records take them over.

Those imports saved how many pulls each second had, and marked the hits.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Sequence
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from huntui.hunt.events import PULL_YEARS, Attempts, Change, Marked, Pull, Rewound
from huntui.hunt.hunt import Covered, Hunt
from huntui.hunt.records.book import Record, Start
from huntui.hunt.records.clocks import Second
from huntui.hunt.records.covering import covering
from huntui.hunt.timeline import Entry

_MOST_IN_A_SECOND = 500_000  # As many as a whole file could have.


class OldSecond(NamedTuple):
    """The pulls of one second, in an old import."""

    at: datetime
    pulls: int
    last_id: str
    change: str  # The import that first brought it. Each may be on a clock of its own.
    hits: dict[int, Marked]  # By their place in it, from 1.

    @property
    def time(self) -> int:
        return int(self.at.timestamp())

    def as_pulls(self) -> Second:
        """The second as pulls. With ids its hits were sure, and otherwise they may be inferred."""
        pulls = [Pull(self.at, doubt=2 if not self.hits else 0 if self.last_id else 1)] * self.pulls
        for place, mark in self.hits.items():
            hit = "phase" if mark.mark == "phase" else "find"
            pulls[place - 1] = replace(pulls[place - 1], name=mark.name, hit=hit)
        return [*pulls[:-1], replace(pulls[-1], id=self.last_id)]


def old_seconds(changes: Sequence[Change]) -> list[OldSecond]:
    """The seconds that old imports saved, in the order of their attempts."""
    seconds, total, first_in = list[OldSecond](), 0, dict[datetime, str]()
    for event in changes:
        if isinstance(event, Rewound):
            while total > event.total:
                total -= seconds.pop().pulls
        elif isinstance(event, Attempts) and event.origin == "import" and event.at:
            if 0 < event.amount <= _MOST_IN_A_SECOND and event.at.year in PULL_YEARS:
                change = first_in.setdefault(event.at, event.change)
                seconds.append(OldSecond(event.at, event.amount, event.pull_id, change, {}))
                total += event.amount
        elif isinstance(event, Marked) and seconds:
            last, later = seconds[-1], total - event.attempt
            if event.at == last.at and 0 <= later < last.pulls:
                last.hits[last.pulls - later] = event
    return seconds


class Takeover(NamedTuple):
    """A hunt's old seconds, and the records that now stand for them."""

    old: Sequence[OldSecond]
    homes: Sequence[int]  # The time of each old second on the records' clock.
    records: Sequence[Record]
    clock: str
    removed: Container[str]  # The ids of the entries that a user removed.

    def start(self, hunt: Hunt, _unlogged: int) -> Start:
        """The hunt on its records, with all that its user has counted, marked and amended."""
        if not self.old:
            return Start(hunt, [])
        starts = list(accumulate((second.pulls for second in self.old), initial=0))
        spans = [self._attempts_at(time) for time in self.homes]
        end = max(
            min(span.start + old.pulls, span.stop)
            for span, old in zip(spans, self.old, strict=True)
        )

        def place(attempt: int) -> int:
            if attempt > starts[-1] or attempt <= 0:
                return attempt and attempt - starts[-1] + end
            span = spans[index := bisect_left(starts, attempt) - 1]
            return min(span.start + attempt - starts[index], span.stop)

        fresh, places = covering(Hunt.blank(""), self.records[:end], self.clock)
        marks, overruled = self._hits(hunt, fresh, place)
        timeline = hunt.timeline.without({m.id for each in self.old for m in each.hits.values()})
        timeline = timeline.renumbered(place)
        timeline = timeline.with_marks([*marks, *timeline.marks])
        # Repeats that were taken off by hand are not taken off again.
        total = end + (by_hand := hunt.total - starts[-1])
        total = total if by_hand >= 0 else min(end, total + max(starts[-1] - end, 0))
        days = Counter(hunt.activity.days)
        days.update(fresh.activity.days)
        for second in self.old:
            days[second.at.date()] -= second.pulls
        hunt = replace(
            hunt,
            timeline=replace(timeline, total=max(total, end)).at_total(total),
            activity=replace(hunt.activity, days=dict(+days)),
            covered=replace(fresh.covered or Covered(), overruled=tuple(overruled)),
        )
        return Start(hunt, places)

    def _attempts_at(self, time: int) -> range:
        """The indexes of the records of that second."""
        ends = (
            bisect_left(self.records, (each, 0), key=lambda r: r.key) for each in (time, time + 1)
        )
        return range(*ends)

    def _hits(
        self, hunt: Hunt, fresh: Hunt, place: Callable[[int], int]
    ) -> tuple[list[Entry], list[Entry]]:
        """The records' hits as their user left the old ones; and old hits that were none."""
        entries = {each: e for e in hunt.timeline.marks for each in (e.id, *e.aliases)}
        olds, unmatched = defaultdict[str, list[Marked]](list), list[Marked]()
        for second, home in zip(self.old, self.homes, strict=True):
            span, named = self._attempts_at(home), Counter[str]()
            hits = (
                [hit for n in span for hit in fresh.timeline.marks_on(n + 1)] if second.hits else []
            )
            for nth, mark in second.hits.items():
                alike = [hit for hit in hits if hit.name == mark.name]
                if alike := alike or [hit for hit in hits if hit.attempt == span.start + nth]:
                    olds[alike[named[mark.name] % len(alike)].id].append(mark)
                    named[mark.name] += 1
                else:
                    unmatched.append(mark)
        marks = []
        for hit in fresh.timeline.marks:
            # Of a hit that was counted twice, removing one copy did not mean the hit itself.
            kept = [(mark, entries[mark.id]) for mark in olds[hit.id] if mark.id in entries]
            if kept:
                mark, entry = max(kept, key=lambda pair: _is_amended(*pair))
                marks.append(_as_amended(hit, mark, entry, place))
            elif not any(mark.id in self.removed for mark in olds[hit.id]):
                marks.append(hit)
        left = [(mark, entries[mark.id]) for mark in unmatched if mark.id in entries]
        marks += [replace(e, attempt=place(e.attempt)) for m, e in left if _is_amended(m, e)]
        return marks, [entry for mark, entry in left if not _is_amended(mark, entry)]


def _is_amended(mark: Marked, entry: Entry) -> bool:
    made = mark.attempt, mark.mark, mark.name, mark.note, mark.at, 0
    return made != (
        entry.due or entry.attempt,
        entry.kind,
        entry.name,
        entry.note,
        entry.at,
        entry.species,
    )


def _as_amended(hit: Entry, mark: Marked, entry: Entry, place: Callable[[int], int]) -> Entry:
    """The old entry, with what the record says of each part that its user left alone."""
    is_moved = (entry.due or entry.attempt) != mark.attempt
    return replace(
        entry,
        attempt=max(place(entry.attempt), 1) if is_moved else hit.attempt,
        kind=hit.kind if entry.kind == mark.mark else entry.kind,
        name=hit.name if entry.name == mark.name else entry.name,
        at=hit.at if entry.at == mark.at else entry.at,
        aliases=(*entry.aliases, hit.id, *hit.aliases),
        due=0,
        is_recorded=True,
    )
