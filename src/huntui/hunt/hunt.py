"""A hunt as an immutable value, and the fold that gives it."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from typing import NamedTuple, cast

from msgspec import Struct
from msgspec.structs import replace

from huntui.catalog.odds import DEFAULT_RATE, Odds, Recipe
from huntui.hunt.activity import Activity
from huntui.hunt.events import (
    ENDLESS,
    Attempts,
    Change,
    Described,
    Marked,
    Noted,
    OddsSet,
    Rewound,
    StateTyped,
    Timer,
)
from huntui.hunt.timeline import Mark, Timeline
from huntui.stats.model.rates import parse_rate
from huntui.stats.model.rule import make_rule

# A hunt has these only until its own odds are read, or if that line of its log is damaged.
_NO_ODDS = Odds(
    Recipe(rate=DEFAULT_RATE), make_rule(parse_rate(DEFAULT_RATE)), f"Rate {DEFAULT_RATE}"
)


class Find(NamedTuple):
    attempts: int  # Since the find before.
    mark: Mark

    @property
    def start(self) -> int:
        return self.mark.position - self.attempts

    @property
    def failed(self) -> bool:
        return self.mark.kind == "failed"


class Hunt(Struct, frozen=True):
    id: str
    name: str
    notes: str = ""
    step: int = 1
    copies: int = 1
    deleted: bool = False
    source: str = ""
    created: datetime | None = None
    timeline: Timeline = Timeline((_NO_ODDS,))
    timer: Timer | None = None
    activity: Activity = Activity()

    @classmethod
    def blank(cls, hunt_id: str) -> "Hunt":
        return cls(hunt_id, f"Unnamed {hunt_id}")

    @property
    def odds(self) -> Odds:
        return self.timeline.odds

    @property
    def total(self) -> int:
        return self.timeline.total

    @property
    def finds(self) -> list[Find]:
        marks = [mark for mark in self.timeline.marks if mark.is_find]
        starts = [0, *(mark.position for mark in marks)]
        return [
            Find(mark.position - start, mark) for start, mark in zip(starts, marks, strict=False)
        ]

    @property
    def phases(self) -> list[Mark]:
        return [mark for mark in self.timeline.marks if mark.kind == "phase"]

    @property
    def copies_found(self) -> int:
        return sum(mark.kind in ("find", "spark") for mark in self.timeline.marks)

    @property
    def is_endless(self) -> bool:
        return self.copies == ENDLESS

    @property
    def is_finished(self) -> bool:
        return not self.is_endless and self.copies_found >= self.copies

    @property
    def winning_find(self) -> Find | None:
        """The find that gave the last copy wanted; None while the hunt goes on."""
        if not self.is_finished:
            return None
        return [find for find in self.finds if not find.failed][self.copies - 1]

    @property
    def status(self) -> str:
        return "found" if self.is_finished else "hunting"

    @property
    def count(self) -> int:
        """Attempts since the last find. A finished hunt keeps its winning count."""
        find = self.winning_find
        return find.attempts if find else self.total - self.timeline.last_find

    @property
    def timer_is_running(self) -> bool:
        return self.timer is not None and self.odds != self.timer.after

    def as_of(self, moment: datetime | None) -> "Hunt":
        """The hunt once a modifier that ran out by then has ended."""
        if self.timer and moment and moment >= self.timer.ends and self.timer_is_running:
            return replace(self, timeline=self.timeline.under(self.timer.after))
        return self


def fold(hunt: Hunt, events: Iterable[Change], idle_seconds: float) -> Hunt:
    """The hunt after these events. It refuses none: what is in the log has happened."""
    for is_counting, group in groupby(events, _is_plain_counting):
        if is_counting and not hunt.timer_is_running:
            # Nearly all of a long log, so it is folded in bulk.
            hunt = _counted(hunt, cast(list[Attempts], list(group)), idle_seconds)
        else:
            for event in group:
                hunt = _after(hunt.as_of(event.at), event, idle_seconds)
    return hunt


def _is_plain_counting(event: Change) -> bool:
    return type(event) is Attempts and event.amount > 0 and not event.rerolled


def _counted(hunt: Hunt, events: list[Attempts], idle_seconds: float) -> Hunt:
    timeline = hunt.timeline.plus(sum(event.amount for event in events), events[0].rerolled)
    activity = hunt.activity.with_attempts(events, idle_seconds)
    return replace(hunt, timeline=timeline, activity=activity)


def _after(hunt: Hunt, event: Change, idle_seconds: float) -> Hunt:
    timeline = hunt.timeline
    match event:
        case Attempts() if event.amount >= 0:
            return _counted(hunt, [event], idle_seconds)
        case Attempts():
            timeline = timeline.cut_to(max(timeline.total + event.amount, timeline.last_find))
            taken = replace(event, amount=timeline.total - hunt.total)
            activity = hunt.activity.with_attempts([taken], idle_seconds)
            return replace(hunt, timeline=timeline, activity=activity)
        case Rewound():
            activity = hunt.activity.without_newest(max(hunt.total - event.total, 0))
            return replace(hunt, timeline=timeline.cut_to(event.total), activity=activity)
        case Marked():
            mark = Mark(max(hunt.total - event.ago, 0), event.mark, event.at, event.note)
            return replace(hunt, timeline=timeline.marked(mark))
        case Noted():
            return replace(hunt, timeline=timeline.noted(hunt.total - event.ago, event.note))
        case StateTyped():
            values = tuple(event.values.items())
            mark = Mark(max(hunt.total - event.ago, 0), "state", event.at, values=values)
            return replace(hunt, timeline=timeline.marked(mark))
        case OddsSet():
            return replace(hunt, timeline=timeline.under(event.odds, event.ago), timer=event.timer)
        case Described():
            return _described(hunt, event)


def _described(hunt: Hunt, event: Described) -> Hunt:
    return replace(
        hunt,
        created=hunt.created or event.at,
        name=hunt.name if event.name is None else event.name,
        notes=hunt.notes if event.notes is None else event.notes,
        step=hunt.step if event.step is None else event.step,
        copies=hunt.copies if event.copies is None else event.copies,
        deleted=hunt.deleted if event.deleted is None else event.deleted,
        source=hunt.source if event.source is None else event.source,
    )
