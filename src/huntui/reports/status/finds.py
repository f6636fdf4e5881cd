"""What a find took, and how lucky that was."""

from huntui.hunt.chances import (
    chance_of_find,
)
from huntui.hunt.events import (
    MarkKind,
)
from huntui.hunt.hunt import Find, Hunt
from huntui.wording import percent


def find_sentence(hunt: Hunt, find: Find) -> str:
    """What the find took, and how lucky that was."""
    if not find.attempts:
        return f"One more find on the same {hunt.odds.attempt}."
    verb = "It got away" if find.failed else "Sparked" if find.mark.kind == "spark" else "Found"
    found, chance = f"{verb} after {hunt.odds.counted(find.attempts)}", chance_of_find(hunt, find)
    if chance is None:
        return f"{found}."
    if chance <= 0.5:
        return f"{found}: lucky, as only {percent(chance)} of hunters have it by then."
    if chance == 1:
        return f"{found}: nobody waits longer."
    return f"{found}: hard earned, as {percent(chance)} of hunters have it by then."


def hit_words(hunt: Hunt, kind: MarkKind, attempt: int) -> str:
    """For the hit just marked."""
    if kind == "phase":
        return "The phase is recorded."
    find = next(each for each in reversed(hunt.finds) if each.mark.attempt == attempt)
    return find_sentence(hunt, find)
