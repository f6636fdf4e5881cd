"""The hunts that earlier releases made of a counter's line of odds."""

from collections.abc import Iterator, Sequence
from functools import partial
from operator import attrgetter

from huntui.exchange.checked_file import HuntImport, every_hunt
from huntui.hunt.editing import edits
from huntui.hunt.events import Described
from huntui.hunt.hunt import Hunt
from huntui.tracker import Tracker


def stray_imports(names: Sequence[str], tracker: Tracker) -> Iterator[HuntImport]:
    """Each is listed whatever becomes of it, as a plan must keep its order while it is written."""
    keys = {f"row {name.casefold()} ": name for name in names}
    for hunt in sorted(every_hunt(tracker) if keys else [], key=attrgetter("id")):
        if not (name := keys.get(hunt.source.rpartition(" @ ")[0])):
            continue
        kept = HuntImport.keeping(hunt, "a line of odds; kept, as you have used it")
        if hunt.deleted:
            yield kept._replace(words="a line of odds; in the trash")
        elif _is_unused(hunt, name, tracker):
            write = partial(tracker.change, hunt.id, edits.describe(deleted=True))
            yield kept._replace(action="update", words="a line of odds; to the trash", write=write)
        else:
            yield kept


def _is_unused(hunt: Hunt, name: str, tracker: Tracker) -> bool:
    events = tracker.store.changes(hunt.id)
    was_restored = any(isinstance(event, Described) and event.deleted for event in events)
    is_as_made = hunt.name == name and hunt.source.endswith(f" @ {hunt.total} hunting")
    return is_as_made and not (was_restored or hunt.timeline.marks or hunt.notes)
