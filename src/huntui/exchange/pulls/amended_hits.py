"""What a user made of imported hits outlives an import that writes those hits again."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple, cast

from huntui.exchange.pulls.banner_history import Second
from huntui.hunt.editing.edits import if_new
from huntui.hunt.events import Amended, Hit, Marked
from huntui.hunt.hunt import Hunt
from huntui.hunt.timeline import Entry


class ImportedHit(NamedTuple):
    second: int  # An index into the hunt's seconds.
    mark: Marked
    is_amended: bool = False
    entry: Entry | None = None  # As an amended one is now; None if it was removed.

    def is_moved_over(self, total: int) -> bool:
        """A rewind to such a total would lose it, or have it twice."""
        if not self.entry:
            return False
        return (self.mark.attempt > total) != (self.entry.attempt > total)


class Rewrite:
    """A hunt's `known` seconds become the `fresh` ones. `homes` has each known one's new time."""

    def __init__(
        self, known: Sequence[Second], homes: Sequence[datetime], fresh: Sequence[Second]
    ) -> None:
        self._homes = homes
        self._starts = list(accumulate((second.pulls for second in known), initial=0))
        starts = list(accumulate((second.pulls for second in fresh), initial=0))
        self._fresh = {each.at: (start, each) for start, each in zip(starts, fresh, strict=False)}
        self._added = starts[-1] - self._starts[-1]

    def attempt(self, old: int) -> int:
        """Where that attempt of the hunt is now."""
        if old > self._starts[-1]:
            return old + self._added
        if old <= 0:
            return 0
        index = bisect_left(self._starts, old) - 1
        start, second = self._fresh[self._homes[index]]
        return start + min(old - self._starts[index], second.pulls)

    def amendments(self, hits: Sequence[ImportedHit], hunt: Hunt) -> list[Amended]:
        """For the hunt as it is just after the rewrite."""
        namesakes: defaultdict[tuple[datetime, str], list[ImportedHit]] = defaultdict(list)
        for hit in hits:
            namesakes[self._homes[hit.second], hit.mark.name].append(hit)
        return [
            amendment
            for (at, name), alike in namesakes.items()
            if any(hit.is_amended for hit in alike)
            for amendment in self._again(at, name, alike, hunt)
        ]

    def _again(
        self, at: datetime, name: str, hits: list[ImportedHit], hunt: Hunt
    ) -> Iterator[Amended]:
        start, second = self._fresh[at]
        places = [place for place, _, each in second.hits if each == name]
        if len(hits) > len(places):
            # Repeats become one hit. Removing a repeat by hand did not mean the hit itself.
            hits = sorted(hits, key=lambda hit: (not hit.entry, hit.is_amended))
        for place, hit in zip(places, hits, strict=False):
            if hit.is_amended and not hunt.timeline.entry(hit.mark.id):
                for again in hunt.timeline.marks_on(start + place):
                    if again.is_hit and (again.name, again.at) == (name, at):
                        yield self._as_amended(again, hit.mark, hit.entry)

    def _as_amended(self, again: Entry, mark: Marked, entry: Entry | None) -> Amended:
        if not entry:
            return Amended(again.id, removed=True)
        return Amended(
            again.id,
            None if entry.attempt == mark.attempt else max(self.attempt(entry.attempt), 1),
            None if entry.kind == mark.mark else cast(Hit, entry.kind),
            entry.name,
            entry.note,
            if_new(entry.at, mark.at),
            species=entry.species or None,
        )
