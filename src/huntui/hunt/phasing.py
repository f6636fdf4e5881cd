"""A hunt in which other rare results turn up on the way to the target."""

from functools import lru_cache

from msgspec.structs import replace

from huntui.catalog.odds import Odds
from huntui.hunt.events import ENDLESS
from huntui.hunt.hunt import Hunt
from huntui.hunt.timeline import Entry, Timeline
from huntui.stats.model.outcomes import EVERY_HIT
from huntui.stats.model.rule import Chances


def phases_since_find(hunt: Hunt) -> list[Entry]:
    timeline = hunt.timeline
    return [mark for mark in timeline.marks_after(timeline.last_find) if mark.kind == "phase"]


def is_phasing(hunt: Hunt) -> bool:
    """Whether the wait for any hit differs from that for the target. A banner has pity instead."""
    odds = hunt.odds
    if odds.table or odds.is_banner or not isinstance(odds.rule, Chances) or hunt.is_finished:
        return False
    if phases := phases_since_find(hunt):
        return not phases[-1].held  # Or else the present phase has no known length.
    return odds.rule.outcomes.situations[0].share < 1


def for_any_hit(hunt: Hunt) -> Hunt:
    """The same attempts as an endless hunt that any hit would please: its count is the phase's."""
    timeline = _every_hit_a_find(hunt.timeline.settled)
    return replace(hunt, copies=ENDLESS, timeline=replace(timeline, total=hunt.total))


@lru_cache(maxsize=8)
def _every_hit_a_find(timeline: Timeline) -> Timeline:
    marks = (replace(m, kind="find") if m.kind == "phase" else m for m in timeline.marks)
    return replace(
        timeline, odds_used=tuple(map(_unshared, timeline.odds_used)), marks=tuple(marks)
    )


def _unshared(odds: Odds) -> Odds:
    if not isinstance(odds.rule, Chances):
        return odds
    return replace(odds, rule=replace(odds.rule, outcomes=EVERY_HIT, milestones=()))
