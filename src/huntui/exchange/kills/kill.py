"""A logged kill, and how the game's names for bosses and items meet those of the drop tables."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from huntui.catalog.library import Catalog
from huntui.reading import folded
from huntui.stats.model.table import DropTable

_GAME = "osrs"
# Where the game's name is not the table's.
_BOSSES = {"corruptedhunllef": "corruptedgauntlet", "thecorruptedgauntlet": "corruptedgauntlet"}
_ITEMS = dict.fromkeys(("hydraseye", "hydrasfang", "hydrasheart"), "ringpiece")


class LoggedKill(NamedTuple):
    boss: str
    digest: str  # The same in every copy of the log.
    number: int  # The game's own kill count; 0 if the log does not know it.
    date: str
    loot: tuple[tuple[str, int], ...]  # Names and quantities.

    def drops(self, table: DropTable) -> Iterator[str]:
        """A stack of 500 knives is one drop. Two fangs from a boss that rolls twice are two."""
        drops = _drops_by_name(table)
        for item, quantity in self.loot:
            name = bare(item).removesuffix("members")  # As a free world lists a members' item.
            if drop := drops.get(name) or drops.get(_ITEMS.get(name, "")):
                yield from [drop[0]] * min(quantity, drop[1])


@lru_cache(maxsize=4096)
def bare(name: str) -> str:
    """Letters and digits only, as the game changes its capitals and spacing now and then."""
    return "".join(filter(str.isalnum, folded(name)))


@lru_cache(maxsize=4)
def _drops_by_name(table: DropTable) -> dict[str, tuple[str, int]]:
    """Each with the most copies that one kill gives."""
    items = {bare(drop.name): (drop.name, 1) for drop in table.items}
    return items | {bare(drop.name): (drop.name, table.rolls) for drop in table.slots}


@lru_cache(maxsize=256)
def boss_name(logged: str) -> str:
    return _BOSSES.get(bare(logged), bare(logged))


def boss_tables(catalog: Catalog) -> dict[str, str]:
    """The preset of each boss that has a drop table, by its `boss_name`."""
    methods = catalog.game(_GAME).methods.items()
    return {bare(method.title): f"{_GAME}/{name}" for name, method in methods if method.table}
