"""What a change or a merge did to a hunt that its user may not expect."""

from collections.abc import Iterable, Sequence

from huntui.hunt.events import CREATION, Event, Recorded
from huntui.hunt.hunt import Hunt
from huntui.hunt.timeline import Entry

_MOST_NAMED = 5


def lowering_words(before: Hunt, after: Hunt) -> list[str]:
    """What became of the marks on attempts that were taken off."""
    find = before.winning_find
    end = min(after.total, find.start + after.count if find else after.total)
    marks = [mark for mark in before.timeline.marks_after(end) if mark.kind != "state"]
    marks = [mark for mark in marks if not (find and mark.attempt >= find.mark.attempt)]
    now = {mark.id: mark.attempt for mark in after.timeline.marks} if marks else {}
    moved = [mark for mark in marks if now.get(mark.id, mark.attempt) < mark.attempt]
    removed = [mark for mark in marks if mark.id not in now]
    done = [f"removed {_listed(before, removed)}"] if removed else []
    if moved:
        done.append(f"moved {_listed(before, moved)} back to {after.odds.attempt} {end:,}")
    return [f"The lower count {', and '.join(done)}. Undo takes that back."] if done else []


def _listed(hunt: Hunt, marks: Sequence[Entry]) -> str:
    named = [_mark_words(hunt, mark) for mark in marks[:_MOST_NAMED]]
    more = [f"{len(marks) - _MOST_NAMED:,} more"] if marks[_MOST_NAMED:] else []
    return " and ".join([*named, *more])


def _mark_words(hunt: Hunt, mark: Entry) -> str:
    kinds = {"phase": hunt.odds.phase, "failed": "failed find", "state": "typed state"}
    what = mark.name or f"the {kinds.get(mark.kind, mark.kind)}"
    return f"{what} ({hunt.odds.attempt} {mark.attempt:,})"


def merge_words(before: Hunt, after: Hunt, arrived: Iterable[Event]) -> list[str]:
    """What there is to say once another machine's events have joined a hunt."""
    joins = [f"A record {words}." for words in joining_words(before, after)]
    marks = [f'"{after.title}": {words}' for words in (*joins, *overruled_words(before, after))]
    return [*_second_row_words(before, after, arrived), *_unseen_words(before, after), *marks]


def _second_row_words(before: Hunt, after: Hunt, arrived: Iterable[Event]) -> list[str]:
    """A warning if two machines each made the hunt from a row, as a name can mean two hunts."""
    if not (before.origin and before.origin.kind == "row" and (last := before.last_record)):
        return []
    made = (e.level for e in arrived if isinstance(e, Recorded) and e.change == CREATION)
    return [
        f'"{before.title}" was imported here at {last.time:,}, and on another machine under the '
        f'same name at {level.reached:,}. They are now one hunt, "{after.title}", at '
        f"{after.total:,}. Here it had {before.total:,}: if that was another hunt, start it again."
        for level in made
        if level and level.reached != last.time
    ]


def joining_words(before: Hunt, after: Hunt) -> list[str]:
    """A phrase for each hand mark that has become a recorded hit of another name or attempt."""
    had = {mark.id: mark for mark in before.timeline.marks if not mark.is_recorded}
    return [
        f"takes {_mark_words(before, mark)} for {_mark_words(after, hit)}"
        for hit in after.timeline.marks
        for mark in filter(None, map(had.get, hit.aliases if hit.is_recorded else ()))
        if (mark.attempt, mark.kind, mark.name or hit.name) != (hit.attempt, hit.kind, hit.name)
    ]


def overruled_words(before: Hunt, after: Hunt) -> list[str]:
    """A sentence for each entry that new records have taken out of the journal."""
    had = {mark.id for mark in before.timeline.marks}
    return [
        f"The game's records overrule {_mark_words(before, mark)}, so it is removed."
        + (f' Its note was "{mark.note}".' if mark.note else "")
        for mark in (after.covered.overruled if after.covered else ())
        if mark.id in had
    ]


def _unseen_words(before: Hunt, after: Hunt) -> list[str]:
    was, typed, latest = before.typed, after.typed, before.presses.latest
    if typed.stamp == was.stamp:
        is_joined = typed.unseen != was.unseen
    else:  # Presses that were here first cannot have been seen by an earlier count.
        is_joined = bool(typed.unseen or (latest and 0 < typed.stamp < latest[-1].stamp))
    if not is_joined:
        return []
    return [
        f'"{after.title}" had its count typed on one machine while another counted on. Those '
        f"presses are added to it, so the count is {after.count:,}. If the typed count had them "
        "in it already, type it again."
    ]
