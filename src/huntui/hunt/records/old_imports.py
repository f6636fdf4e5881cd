"""What the imports of formats 1 and 2 have in common. They saved a change of the total.

Two machines that made the same import before they met therefore counted it twice.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from huntui.hunt.events import Attempts, Change, Described, Marked, StateTyped
from huntui.hunt.fold import fold
from huntui.hunt.hunt import Hunt
from huntui.hunt.origin import read_source


class OldImport(NamedTuple):
    """An import of format 1 or 2 that ended with a receipt, and the hunt before and after it."""

    receipt: str
    before: Hunt
    after: Hunt


def old_imports(changes: Sequence[Change]) -> Iterator[OldImport]:
    receipts = {
        event.change: receipt
        for event in changes
        if isinstance(event, Described) and (receipt := read_source(event.source or "")[1])
    }
    old = [event for event in changes if not event.after] if receipts else []
    hunt = Hunt.blank("")
    for change, events in groupby(old, lambda event: event.change in receipts and event.change):
        before, hunt = hunt, fold(hunt, events)
        if isinstance(change, str):
            yield OldImport(receipts[change], before, hunt)


def marked_by_hand(changes: Sequence[Change]) -> Iterator[str]:
    """The ids of the marks that no old import made, or made again from one by hand."""
    for _, group in groupby(changes, attrgetter("change")):
        events = list(group)
        times = {e.at for e in events if isinstance(e, Attempts) and e.origin == "import"}
        is_log = any(isinstance(e, Described) and " kills " in (e.source or "") for e in events)
        yield from (
            e.id
            for e in events
            if isinstance(e, Marked | StateTyped) and not (is_log or e.at in times)
        )


def without_repeats(hunt: Hunt, repeats: Sequence[range]) -> Hunt:
    """The hunt without these attempts, which counted others a second time."""

    def place(attempt: int) -> int:
        return attempt - sum(min(max(attempt - each.start, 0), len(each)) for each in repeats)

    timeline = hunt.timeline.renumbered(place)
    extra = Counter(hunt.activity.days).total() - timeline.total
    return replace(hunt, timeline=timeline, activity=hunt.activity.without_newest(max(extra, 0)))
