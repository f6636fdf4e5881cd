"""What a user made of imported hits outlives an import that writes those hits again."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, cast

from huntui.exchange.pulls.banner_history import Second
from huntui.hunt.editing.edits import if_new
from huntui.hunt.events import Amended, Hit, Marked
from huntui.hunt.hunt import Hunt
from huntui.hunt.timeline import Entry


class ImportedHit(NamedTuple):
    second: int  # An index into the hunt's seconds.
    namesakes: int  # The hits of that name before it, in that second.
    mark: Marked


class AmendedHit(NamedTuple):
    hit: ImportedHit
    entry: Entry | None  # As it is now; None if it was removed.

    def is_moved_over(self, total: int) -> bool:
        """A rewind to such a total would lose it, or have it twice."""
        if not self.entry:
            return False
        return (self.hit.mark.attempt > total) != (self.entry.attempt > total)


def amendments_again(
    amended: Sequence[AmendedHit], known: Sequence[Second], fresh: Sequence[Second], hunt: Hunt
) -> list[Amended]:
    """For a hunt whose `known` seconds were just replaced by the `fresh` ones."""
    starts = accumulate((second.pulls for second in fresh), initial=0)
    by_time = {each.at: (start, each) for start, each in zip(starts, fresh, strict=False)}

    def amendments() -> Iterator[Amended]:
        for (index, namesakes, mark), entry in amended:
            start, second = by_time[known[index].at]
            places = [place for place, _, name in second.hits if name == mark.name]
            if namesakes >= len(places) or hunt.timeline.entry(mark.id):
                continue
            for again in hunt.timeline.marks_on(start + places[namesakes]):
                if again.is_hit and (again.name, again.at) == (mark.name, second.at):
                    yield _as_amended(again, mark, entry)

    return list(amendments())


def _as_amended(again: Entry, mark: Marked, entry: Entry | None) -> Amended:
    if not entry:
        return Amended(again.id, removed=True)
    return Amended(
        again.id,
        max(again.attempt + entry.attempt - mark.attempt, 1),
        None if entry.kind == mark.mark else cast(Hit, entry.kind),
        entry.name,
        entry.note,
        if_new(entry.at, mark.at),
    )
