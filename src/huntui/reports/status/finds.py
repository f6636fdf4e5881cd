"""What a find took, and how lucky that was."""

from huntui.hunt.chances import chance_of_find
from huntui.hunt.events import MarkKind
from huntui.hunt.hunt import Find, Hunt
from huntui.hunt.targets import own_find
from huntui.hunt.timeline import Entry
from huntui.wording import percent

_USUAL = 2 / 3  # A find right on its rate is at about 63%, and no player calls that dry.


def find_sentence(hunt: Hunt, find: Find) -> str:
    """What the find took, and how lucky that was."""
    if hunt.table:
        return _drop_sentence(hunt, find.mark)
    if not find.attempts:
        return f"One more find on the same {hunt.odds.attempt}."
    verb = "It got away" if find.failed else "Sparked" if find.mark.kind == "spark" else "Found"
    return judged(f"{verb} after {hunt.odds.counted(find.attempts)}", chance_of_find(hunt, find))


def judged(what: str, chance: float | None, prize: str = "it") -> str:
    if chance is None:
        return f"{what}."
    if chance <= 0.5:
        return f"{what}: lucky, as only {percent(chance)} of hunters have {prize} by then."
    if chance <= _USUAL:
        return f"{what}: about usual, as {percent(chance)} of hunters have {prize} by then."
    if chance == 1:
        return f"{what}: nobody waits longer."
    return f"{what}: hard earned, as {percent(chance)} of hunters have {prize} by then."


def hit_words(hunt: Hunt, kind: MarkKind, attempt: int) -> str:
    """For the hit just marked."""
    if kind == "phase":
        return f"The {hunt.timeline.odds_of(attempt).phase} is recorded."
    find = next(each for each in reversed(hunt.finds) if each.mark.attempt == attempt)
    return find_sentence(hunt, find)


def _drop_sentence(hunt: Hunt, mark: Entry) -> str:
    odds, find = hunt.odds, own_find(hunt, mark)
    name = f"{mark.name}{_remark(hunt, mark)}"
    if mark.held:
        return f"{name} was held already."
    if not find.attempts:
        return f"One more {name} on the same {odds.attempt}."
    took = odds.counted(find.attempts)
    before = [each for each in hunt.timeline.marks_on(find.start) if each.name == mark.name]
    since = "one was listed as held" if all(each.held for each in before) else "the last"
    what = f"{name}, {took} after {since}" if find.start else f"{name} after {took}"
    return judged(what, chance_of_find(hunt, find), "one")


def _remark(hunt: Hunt, mark: Entry) -> str:
    target = next((each for each in hunt.targets if each.name == mark.name), None)
    if mark.kind == "failed":
        return " (lost)"
    if not target:
        return " (not a target)"
    if target.found > target.wanted:
        return " (a spare)"
    return f" ({target.found:,} of {target.wanted:,})" if target.wanted > 1 else ""
