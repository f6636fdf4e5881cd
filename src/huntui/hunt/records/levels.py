"""The union of a counter's levels. The highest is the only one that tells the total."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter

from msgspec.structs import replace

from huntui.hunt.events import Anchor, Change, Recorded, TimeTyped
from huntui.hunt.hunt import Covered, Hunt
from huntui.hunt.records.book import Book, Record, Start
from huntui.hunt.records.old_imports import old_imports, without_repeats

# A row's receipt begins with its count. Encounty's is an array, with the total after the id.
_COUNT = re.compile(r'(?:\[".*?",)?(\d{1,18})')


def level_book(changes: Sequence[Change]) -> Book:
    records = sorted(level_records(changes), key=attrgetter("key"))
    return Book(records, partial(_start, changes), outdated=set(_outdated_times(changes)))


def _outdated_times(changes: Iterable[Change]) -> Iterator[str]:
    """The times hunted that came with a lower level than another machine had imported."""
    highest, lower_import = 0, ""
    for event in changes:
        if isinstance(event, Recorded) and event.level:
            lower_import = event.change if event.level.reached < highest else ""
            highest = max(highest, event.level.reached)
        elif isinstance(event, TimeTyped) and event.change == lower_import:
            yield event.id


def level_records(changes: Iterable[Change]) -> list[Record]:
    levels = (event.level for event in changes if isinstance(event, Recorded) and event.level)
    return [Record((level.reached, 0), level=level) for level in levels]


def _start(changes: Sequence[Change], hunt: Hunt, _unlogged: int) -> Start:
    """The hunt without what its old imports counted twice.

    A row's old imports stand in as hand counts do. Encounty's hold up to their highest.
    """
    highest, repeats = 0, []
    for receipt, before, after in old_imports(changes):
        count, added = (
            int(found[1]) if (found := _COUNT.match(receipt)) else 0,
            after.total - before.total,
        )
        has = before.total if receipt.startswith("[") else before.count
        # Its machine had `count - added`. Whatever other imports had brought beyond is a repeat.
        if (twice := min(min(highest, has) - (count - added), added)) > 0:
            repeats.append(range(after.total - twice, after.total))
        highest = max(highest, count)
    hunt = without_repeats(hunt, repeats)
    if highest and hunt.origin and hunt.origin.kind == "encounty":
        hunt = replace(hunt, covered=Covered(Anchor(highest, 0, hunt.total), hunt.activity.days))
    return Start(hunt, [])
