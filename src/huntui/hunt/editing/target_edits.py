"""Edits of a hunt on a drop table: what is wanted, and what is held already."""

from collections.abc import Sequence

from huntui.catalog.tables import typed_copies, typed_targets
from huntui.errors import InputError
from huntui.hunt.editing.edits import Edit
from huntui.hunt.editing.marking import next_nth
from huntui.hunt.events import UNKNOWN_TIME, Change, Described, Marked
from huntui.hunt.hunt import Hunt
from huntui.stats.model.table import DropTable


def set_targets(texts: Sequence[str]) -> Edit:
    """The edit that sets the targets, from words like `Pegasian crystal=2`.

    With none, they are the full set.
    """

    def edit(hunt: Hunt) -> Sequence[Change]:
        wanted = typed_targets(_table_of(hunt), texts) if texts else ()
        return [] if wanted == hunt.wanted else [Described(wanted=wanted)]

    return edit


def add_held(texts: Sequence[str]) -> Edit:
    """The edit that marks drops which came somewhere in the attempts so far, on no known day."""

    def edit(hunt: Hunt) -> Sequence[Change]:
        events = []
        for name, copies in typed_copies(_table_of(hunt), texts):
            first = next_nth(hunt.timeline, hunt.total, "find", name)
            events += [
                Marked("find", hunt.total, name, nth=nth, held=True, at=UNKNOWN_TIME)
                for nth in range(first, first + copies)
            ]
        return events

    return edit


def _table_of(hunt: Hunt) -> DropTable:
    if not hunt.table:
        raise InputError(f"Targets are for a drop table, and {hunt.odds.caption} is not one.")
    return hunt.table
