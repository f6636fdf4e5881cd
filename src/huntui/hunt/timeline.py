"""A hunt's attempts in order: batches under one rule, and marks at positions."""

from bisect import bisect_right
from datetime import datetime
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from huntui.catalog.odds import Odds
from huntui.hunt.events import Hit

_position = attrgetter("position")


class Batch(Struct, frozen=True, array_like=True):
    """How many attempts were counted before the odds changed. It knows no marks and no state."""

    odds: int  # An index into `Timeline.odds_used`, as a rule can be large.
    attempts: int
    rerolled: bool = False


class Mark(Struct, frozen=True, array_like=True):
    position: int  # The attempts made when it happened, so a hit's own attempt is included.
    kind: Hit | Literal["break", "state"]
    at: datetime | None = None
    note: str = ""
    values: tuple[tuple[str, int], ...] = ()

    @property
    def is_find(self) -> bool:
        """A failed find is a find, though not one of the copies."""
        return self.kind in ("find", "failed", "spark")

    @property
    def is_hit(self) -> bool:
        return self.kind not in ("break", "state")


class Timeline(Struct, frozen=True, cache_hash=True):
    odds_used: tuple[Odds, ...]
    current: int = 0
    batches: tuple[Batch, ...] = ()
    marks: tuple[Mark, ...] = ()
    total: int = 0

    @property
    def odds(self) -> Odds:
        """The odds in force for the next attempt."""
        return self.odds_used[self.current]

    @property
    def last_find(self) -> int:
        """The position of the latest find; 0 if there is none."""
        return next((mark.position for mark in reversed(self.marks) if mark.is_find), 0)

    @property
    def last_hit(self) -> Mark | None:
        """The hit most recently recorded, wherever it lies."""
        hits = (mark for mark in reversed(self.marks) if mark.is_hit)
        return max(hits, key=lambda mark: mark.at.timestamp() if mark.at else 0, default=None)

    @property
    def open_attempts(self) -> int:
        """The newest attempts, as far back as nothing but counting has happened."""
        last = self.batches[-1] if self.batches else None
        if not last or last.odds != self.current or last.rerolled:
            return 0
        return min(last.attempts, self.total - (self.marks[-1].position if self.marks else 0))

    def plus(self, attempts: int, rerolled: bool = False) -> "Timeline":
        if not attempts:
            return self
        earlier, new = self.batches, Batch(self.current, attempts, rerolled)
        if earlier and (earlier[-1].odds, earlier[-1].rerolled) == (new.odds, rerolled):
            earlier, new = earlier[:-1], replace(new, attempts=earlier[-1].attempts + attempts)
        return replace(self, batches=(*earlier, new), total=self.total + attempts)

    def cut_to(self, total: int) -> "Timeline":
        """The timeline of the first `total` attempts, and the marks on them."""
        if total >= self.total:
            return self
        marks = self.marks[: bisect_right(self.marks, total, key=_position)]
        return replace(self, batches=self._split(total)[0], marks=marks, total=total)

    def marked(self, mark: Mark) -> "Timeline":
        index = bisect_right(self.marks, mark.position, key=_position)
        return replace(self, marks=(*self.marks[:index], mark, *self.marks[index:]))

    def noted(self, position: int, note: str) -> "Timeline":
        last = next((m for m in reversed(self.marks) if m.is_hit and m.position == position), None)
        marks = (replace(mark, note=note) if mark is last else mark for mark in self.marks)
        return replace(self, marks=tuple(marks))

    def under(self, odds: Odds, ago: int = 0) -> "Timeline":
        """The timeline with these odds from now on, and for the last `ago` attempts."""
        used = self.odds_used if odds in self.odds_used else (*self.odds_used, odds)
        start = max(self.total - ago, 0)
        kept, rescored = self._split(start)
        timeline = Timeline(used, used.index(odds), kept, self.marks, start)
        for batch in rescored:
            timeline = timeline.plus(batch.attempts, batch.rerolled and odds.has_chain)
        return timeline

    def _split(self, position: int) -> tuple[tuple[Batch, ...], tuple[Batch, ...]]:
        index, start = len(self.batches), self.total
        while start > position:
            index -= 1
            start -= self.batches[index].attempts
        before, after = self.batches[:index], self.batches[index:]
        if start == position:
            return before, after
        head = replace(after[0], attempts=position - start)
        tail = replace(after[0], attempts=after[0].attempts - head.attempts)
        return (*before, head), (tail, *after[1:])
