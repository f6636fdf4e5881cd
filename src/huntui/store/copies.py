"""Second copies of a hunt's log, such as a syncing service leaves after a conflict."""

import re
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import BinaryIO

import msgspec

from huntui.hunt.events import CREATION, Described
from huntui.store.files import Paths, new_id, reading, signature_of
from huntui.store.logs import log_format
from huntui.store.logs.log_format import Saved
from huntui.store.logs.migration import saved_in

Beginning = frozenset[tuple[str, datetime | None]]  # Of the events that made a hunt.
_OWN_ID = re.compile(r"[0-9a-f]{16}\b")  # As `new_id` makes them.
_FIRST_LINES = 4
_ARRIVING_SECONDS = 600


class _Line(msgspec.Struct):
    id: str
    at: datetime | None = None
    part_of: str = ""


def first_event_id(hunt_id: str) -> str:
    """The id for the first event of a hunt that other machines may make too. It names the hunt."""
    return f"{hunt_id}/{new_id()}"


def beginning_of(lines: Iterable[bytes]) -> Beginning:
    """What a log begins with, in any format. Empty if those lines are missing or damaged."""
    events = []
    for line in islice(lines, _FIRST_LINES):
        with suppress(*log_format.UNREADABLE):
            events.append(msgspec.json.decode(line, type=_Line))
    made = [(each.id.partition("/"), each.at) for each in events if each.part_of == CREATION]
    return frozenset((name, None if is_shared else at) for (name, is_shared, _), at in made)


def beginning_in(opener: Callable[[], BinaryIO]) -> Beginning:
    with suppress(OSError), opener() as file:
        return beginning_of(iter(lambda: file.readline(log_format.CHUNK), b""))
    return frozenset()


def id_in(name: str) -> str:
    """The id that a syncing service added its words to; or else the whole name."""
    return found[0] if (found := _OWN_ID.match(name)) else name


def is_own_name(name: str) -> bool:
    """Whether it is a name such as huntui gives a log, which a copy never has."""
    return bool(_OWN_ID.fullmatch(name))


def copies_among(names: Collection[str], beginning: Callable[[str], Beginning]) -> dict[str, str]:
    """The logs that are copies, each with its hunt's id. Those that begin alike are one hunt.

    Nothing is read while all have huntui's own names.
    """
    others = {name for name in names if not is_own_name(name)}
    if not others:
        return {}
    hunts = {name: beginning(name) for name in sorted(set(names) - others)}
    made = {event: name for name, events in hunts.items() for event in events}
    copies = {}
    for name in sorted(others, key=lambda name: (len(name), name)):
        events = beginning(name)
        if owners := [made[event] for event in events if event in made]:
            copies[name] = min(owners)
        elif id_in(name) in hunts and not (events and hunts[id_in(name)]):
            copies[name] = id_in(name)  # Damage leaves only the name to go by.
        else:
            made |= dict.fromkeys(events, name)
    return copies


def worth_taking(copy: Iterable[Saved]) -> Iterator[Saved]:
    """A copy's events, less its deletions.

    Whoever once deleted a copy, when it showed as a second hunt, meant to keep the first.
    """
    for saved in copy:
        if not (isinstance(saved.event, Described) and saved.event.deleted):
            yield saved


class Copy:
    """A second copy of a log, in the folder of hunts."""

    def __init__(self, paths: Paths, name: str) -> None:
        self.path, self._originals = paths.log(name), paths.originals
        self._signature = signature_of(self.path)

    def events_beyond(self, own: Iterator[Saved]) -> list[Saved]:
        """The copy's events, less those that stand in the same place in the hunt's log.

        Most of a long one do.
        """
        with reading(self.path), self.path.open("rb") as file:
            events = saved_in(file, str(self.path))
            return list(worth_taking(each for each in events if each != next(own, None)))

    def set_aside(self) -> None:
        """Moves the copy away, unless more of it may be on its way. The caller has the lock."""
        if not (now := signature_of(self.path)) or now != self._signature:
            return
        with self.path.open("rb") as file:
            file.seek(max(now.size - 1, 0))
            is_cut_short = file.read(1) != b"\n"
        if is_cut_short and abs(time.time() - now.modified_ns / 1e9) < _ARRIVING_SECONDS:
            return
        self._originals.mkdir(exist_ok=True)
        self.path.rename(self._originals / f"{self.path.stem[:150]}.copy-{new_id()[:6]}.jsonl")
