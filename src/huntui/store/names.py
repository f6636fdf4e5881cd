"""An index of hunts' names and odds, so that finding one does not read them all."""

from collections.abc import Callable

import msgspec

from huntui.catalog.odds import Recipe
from huntui.hunt.hunt import Hunt
from huntui.store.files import Paths
from huntui.store.summaries import summaries


class Listing(msgspec.Struct, frozen=True, array_like=True):
    """What the index knows of one hunt."""

    name: str
    title: str
    deleted: bool
    created: float
    recipe: Recipe


def read_index(
    paths: Paths, ids: list[str], read: Callable[[str], Hunt | None]
) -> dict[str, Listing]:
    """A listing for each readable hunt."""

    def listing(hunt_id: str, _: Listing | None) -> Listing | None:
        if not (hunt := read(hunt_id)):
            return None
        created = hunt.created.timestamp() if hunt.created else 0
        return Listing(hunt.name, hunt.title, hunt.deleted, created, hunt.odds.recipe)

    return summaries(paths, "names", Listing, ids, listing)
