"""The hits that were kept, and what each took."""

from typing import NamedTuple

from huntui.catalog.species import BY_NAME, species_of
from huntui.hunt.chances import chance_of_find
from huntui.hunt.hunt import Hunt
from huntui.hunt.journal import journal_of
from huntui.hunt.timeline import Entry


class Kept(NamedTuple):
    """A hit in the collection, with its hunt."""

    hunt: Hunt
    entry: Entry

    @property
    def name(self) -> str:
        return self.entry.name or self.hunt.title

    @property
    def is_the_target(self) -> bool:
        """Whether it is what the hunt is named for, and so has the hunt's species and picture."""
        return self.entry.is_find and self.name.casefold() == self.hunt.title.casefold()

    @property
    def number(self) -> int | None:
        if self.entry.species == BY_NAME and self.is_the_target:
            return species_of(self.hunt.name, self.hunt.species)
        return species_of(self.name, self.entry.species)


class Effort(NamedTuple):
    """What a hit took: its attempts, and how lucky that was."""

    attempts: int | None
    luck: float | None  # The share of hunters who have it by then.


def kept_in(hunt: Hunt) -> list[Kept]:
    """Every find, spark and named phase."""
    return [
        Kept(hunt, mark)
        for mark in hunt.timeline.marks
        if mark.kind in ("find", "spark") or (mark.kind == "phase" and mark.name)
    ]


def efforts_in(hunt: Hunt) -> dict[str, Effort]:
    """What each hit took, by its entry's id.

    A find is judged as the hunt's count is, over all its phases. A phase or a table's drop is
    judged as in the journal. A spark is sure, so it has no luck.
    """
    lines = journal_of(hunt) if hunt.table or hunt.phases else []
    efforts = {line.entry.id: Effort(line.since_hit, line.chance) for line in lines}
    for find in [] if hunt.table else hunt.finds:
        luck = None if find.mark.kind == "spark" else chance_of_find(hunt, find)
        efforts[find.mark.id] = Effort(None if find.mark.held else find.attempts, luck)
    return efforts
