"""A hunter's own record with chains: the best, the breaks, and how often a chain held."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from huntui.hunt.hunt import Hunt
from huntui.hunt.stretches import HuntStretch, stretches_of
from huntui.hunt.timeline import Timeline
from huntui.stats.model.curve import Curve
from huntui.stats.model.rule import Chances


class ChainRecord(NamedTuple):
    best: int | None = None  # None if no odds had a chain.
    breaks: int = 0
    risked: int = 0  # Ordinary attempts with no hit, short of the curve's last step.
    held: int = 0  # Those of them that the chain outlasted.

    def plus(self, other: "ChainRecord") -> "ChainRecord":
        bests = [each for each in (self.best, other.best) if each is not None]
        return ChainRecord(
            max(bests, default=None),
            self.breaks + other.breaks,
            self.risked + other.risked,
            self.held + other.held,
        )


def chain_record(hunt: Hunt) -> ChainRecord:
    """The record over the whole hunt. A press adds only its own stretch to it."""
    record, last = _settled_record(hunt.timeline.settled)
    return record.plus(_along(replace(last, attempts=hunt.timeline.open_attempts), set()))


@lru_cache(maxsize=16)
def _settled_record(timeline: Timeline) -> tuple[ChainRecord, HuntStretch]:
    # A deck's break only fills it again.
    breaks = (mark for mark in timeline.marks if mark.kind == "break")
    record = ChainRecord(breaks=sum(timeline.odds_of(mark.attempt).has_chain for mark in breaks))
    *made, now = stretches_of(timeline)
    for stretch in made:
        record = record.plus(_along(stretch, {m.kind for m in timeline.marks_on(stretch.end)}))
    return record, now


def _along(stretch: HuntStretch, ended_by: set[str]) -> ChainRecord:
    rule, start = stretch.odds.rule, stretch.state.streak
    if not (isinstance(rule, Chances) and stretch.odds.has_chain):
        return ChainRecord()
    if stretch.rerolled:
        return ChainRecord(start)
    end = start + stretch.attempts
    judged = end - 1 if ended_by & {"phase", "find", "failed"} else end
    kept = min(judged, end - 1) if "break" in ended_by else judged
    before, risked, held = (_risks_below(rule.curve, each) for each in (start, judged, kept))
    return ChainRecord(end, 0, risked - before, held - before)


def _risks_below(curve: Curve, chain: int) -> int:
    """How many of the attempts that built this chain could have broken it."""
    laps, rest = divmod(chain, curve.wraps_at) if curve.wraps_at else (0, chain)
    return laps * curve.settles_at + min(rest, curve.settles_at)
