"""Which attempt a hit is marked on, and whether it can be."""

from collections.abc import Sequence
from typing import NamedTuple

from huntui.errors import InputError
from huntui.hunt.chances import state_now
from huntui.hunt.edits import LONGEST_NOTE, Edit, checked_text, refuse_if_finished
from huntui.hunt.events import Change, Hit, Marked
from huntui.hunt.hunt import Hunt
from huntui.stats.model.rule import Chances, milestones_of
from huntui.stats.model.state import attempts_past_sure_hit


class NewHit(NamedTuple):
    kind: Hit
    attempt: int | None = None  # The hunt's Nth. Failing that, `ago` before the latest.
    ago: int = 0
    note: str = ""

    def attempt_in(self, hunt: Hunt) -> int:
        return hunt.total - self.ago if self.attempt is None else self.attempt


class Doubt(NamedTuple):
    attempts: range  # Those that the hit may have come on.
    likeliest: int


def doubt_about(hunt: Hunt, kind: Hit) -> Doubt | None:
    """None if a hit marked now is plainly on the latest attempt."""
    state = state_now(hunt)
    # Past a sure hit, it may have been any attempt since the last one.
    late_by = attempts_past_sure_hit(hunt.odds.rule, state)
    among = min(max(hunt.step, state.streak if late_by else 1), hunt.total)
    if among <= 1 or kind == "spark" or (hunt.is_finished and kind == "find"):
        return None
    attempts = range(hunt.total - among + 1, hunt.total + 1)
    return Doubt(attempts, max(hunt.total - late_by, attempts.start))


def mark_hits(hits: Sequence[NewHit]) -> Edit:
    def edit(hunt: Hunt) -> Sequence[Change]:
        events = []
        for hit in hits:
            kind, ago = hit.kind, hunt.total - hit.attempt_in(hunt)
            if kind in ("find", "spark") or (kind == "failed" and not ago):
                refuse_if_finished(hunt)
            _check_markable(hunt, kind, ago)
            events.append(Marked(kind, ago, checked_text(hit.note, "note", LONGEST_NOTE)))
        return events

    return edit


def _check_markable(hunt: Hunt, kind: Hit, ago: int) -> None:
    odds, rule = hunt.odds, hunt.odds.rule
    if not hunt.total:
        raise InputError(f"There is no {odds.attempt} to mark yet. Count it first.")
    if not 0 <= ago < hunt.total:
        raise InputError(
            f"--ago is from 0 to {hunt.total - 1:,}: there are {odds.counted(hunt.total)}."
        )
    sparks = sum(each.gives == "spark" for each in milestones_of(rule))
    if kind == "spark":
        if not sparks:
            raise InputError(f"{odds.title} has no spark.")
        return
    here = (mark for mark in hunt.timeline.marks if mark.position == hunt.total - ago)
    taken = [mark for mark in here if mark.is_hit and mark.kind != "spark"]
    room = rule.rolls if isinstance(rule, Chances) else 1
    if kind != "phase" or any(mark.is_find for mark in taken):
        room += sparks
    if len(taken) >= room:
        already = "a phase" if taken[-1].kind == "phase" else "a find"
        raise InputError(
            f"That {odds.attempt} is already marked as {already}. Count the next, or undo."
        )
