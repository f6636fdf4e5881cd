"""Hunts of which a file gives only the count: a counter file, or a row of a spreadsheet."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property, partial
from typing import Literal, NamedTuple

from huntui.catalog.odds import Odds
from huntui.errors import InputError
from huntui.exchange.checked_file import CheckedFile, HuntImport, Remarks, every_hunt
from huntui.exchange.counts.details import Details
from huntui.exchange.counts.table_cell import TableCell
from huntui.exchange.limits import MOST_HUNTS, check_amount
from huntui.hunt.editing import edits
from huntui.hunt.editing.edits import Edit
from huntui.hunt.editing.marking import next_nth
from huntui.hunt.events import (
    ENDLESS,
    UNKNOWN_TIME,
    Attempts,
    Change,
    Described,
    Marked,
    OddsSet,
    TimeTyped,
)
from huntui.hunt.fold import fold
from huntui.hunt.hunt import Hunt
from huntui.tracker import Tracker

_News = Literal["nothing", "details", "count"]


@dataclass(frozen=True)
class CountedHunt:
    """A hunt as a file gives it: a count, with no history."""

    name: str
    count: int
    odds: Odds
    is_found: bool = False
    found_at: datetime | None = None
    notes: str = ""
    details: Details = field(default_factory=Details)
    # The rest comes only from huntui's own CSV.
    hunt_id: str = ""
    state: Mapping[str, int] = field(default_factory=dict)
    is_endless: bool = False
    table: TableCell = field(default_factory=TableCell)

    def __post_init__(self) -> None:
        """Refuses now whatever the tracker would refuse while writing."""
        if self.is_found and not (self.count or self.table.drops):
            raise InputError("It is caught, but with a count of 0. A find takes 1 or more.")
        hunt = fold(Hunt("", ""), [OddsSet(self.odds)])
        for edit in (edits.describe(name=self.name), *self.creation):
            hunt = fold(hunt, edit(hunt))

    @property
    def key(self) -> str:
        """The same for as long as the row is about the same hunt."""
        return f"row {self.hunt_id or self.name.casefold()} {self.odds.recipe.preset}"

    @cached_property
    def source(self) -> str:
        day = self.found_at.date() if self.found_at else "found" if self.is_found else "hunting"
        drops = f" {len(self.table.drops)}" if self.table.drops else ""
        digest = f" +{digest}" if (digest := self.details.digest) else ""
        return f"{self.key} @ {self.count} {day}{drops}{digest}"

    @property
    def creation(self) -> list[Edit]:
        notes = edits.describe(notes=self.notes)
        copies = edits.describe(copies=ENDLESS if self.is_endless else None)
        filling = self.details.filling(self.count).values()
        return [copies, self.catch_up, *filling, notes, edits.set_state(self.state), self.sign]

    def sign(self, _: Hunt) -> Sequence[Change]:
        """It comes last, so that a change cut short is made again."""
        return [Described(source=self.source)]

    def catch_up(self, hunt: Hunt) -> Sequence[Change]:
        more = self.count - hunt.count
        total, at = hunt.total + max(more, 0), self.found_at or UNKNOWN_TIME
        nth = next_nth(hunt.timeline, total, "find", "")
        marks: Sequence[Change] = [Marked("find", total, nth=nth, at=at)] if self.is_found else []
        if hunt.table and self.table != TableCell():
            marks = self.table.changes(hunt, total)
        return [*([Attempts(more, "import", at=UNKNOWN_TIME)] if more > 0 else []), *marks]


def file_of_counts(format_name: str, counted_hunts: Sequence[CountedHunt]) -> CheckedFile:
    check_amount(len(counted_hunts), MOST_HUNTS, "hunts")
    return CheckedFile(format_name, partial(_hunt_imports, counted_hunts))


class _Match(NamedTuple):
    hunt: Hunt
    news: _News


def _hunt_imports(
    counted_hunts: Sequence[CountedHunt], tracker: Tracker, remarks: Remarks
) -> Iterator[HuntImport]:
    matches = _matches(counted_hunts, tracker)
    for counted, match in zip(counted_hunts, matches, strict=True):
        if not match:
            write = partial(
                tracker.create, counted.name, counted.odds, *counted.creation, opens_tab=False
            )
            words = "new, found" if counted.is_found else "new"
            yield HuntImport("create", counted.name, counted.odds, counted.count, words, write)
        elif match.news == "nothing" or match.hunt.deleted:
            yield HuntImport.keeping(match.hunt)
        elif match.news == "count" and match.hunt.count > counted.count:
            yield HuntImport.keeping(match.hunt, f"kept, as the file has only {counted.count:,}")
        else:
            yield _update(counted, match, tracker, remarks)


def _update(counted: CountedHunt, match: _Match, tracker: Tracker, remarks: Remarks) -> HuntImport:
    hunt, events = match.hunt, list(tracker.store.changes(match.hunt.id))
    # With no time typed or imported, all that the hunt has was hunted after the file's count.
    is_since = match.news != "count" and not any(isinstance(e, TimeTyped) for e in events)
    hours_since = hunt.activity.seconds / 3600 if is_since else 0
    filling = counted.details.filling(counted.count, hours_since)
    parts, words, after = [], [], hunt
    if match.news == "count":
        parts = [_more_notes(counted), counted.catch_up]
        words = [f"adds {counted.count - hunt.count:,}", *(["found"] if counted.is_found else [])]
        after = fold(hunt, counted.catch_up(hunt))
    filled = {what: changes for what, edit in filling.items() if (changes := edit(after))}
    if not (parts or filled):
        return HuntImport.keeping(hunt)
    words += [f"mends {', '.join(filled)}"] if filled else []
    after = fold(after, [change for changes in filled.values() for change in changes])
    write = partial(tracker.change, hunt.id, *parts, *filling.values(), counted.sign)
    said = ", ".join(words)
    return HuntImport("update", after.title, after.odds, after.total, said, write, hunt.id)


def _more_notes(counted: CountedHunt) -> Edit:
    def edit(hunt: Hunt) -> Sequence[Change]:
        new = [line for line in counted.notes.splitlines() if line not in hunt.notes]
        return edits.describe(notes="\n".join([hunt.notes, *new])[: edits.LONGEST_NOTE])(hunt)

    return edit


def _split(source: str) -> tuple[str, str]:
    """What it says of the count, and the digest of the details."""
    match = re.fullmatch(r"(.*) \+([0-9a-f]{8})", source)
    return (match[1], match[2]) if match else (source, "")


def _matches(counted_hunts: Sequence[CountedHunt], tracker: Tracker) -> list[_Match | None]:
    """Each row's hunt, and what the row may have to add to it. No hunt serves two rows."""
    hunts: dict[str, list[Hunt]] = defaultdict(list)
    for hunt in every_hunt(tracker):
        key = hunt.source.rpartition(" @ ")[0]
        for label in (f"id {hunt.id}", hunt.source, key, f"name {hunt.name.casefold()}"):
            hunts[label].append(hunt)

    @cache
    def sources(hunt_id: str) -> set[str]:
        events = tracker.store.changes(hunt_id)
        return {e.source for e in events if isinstance(e, Described) and e.source}

    def had_count(row: CountedHunt, hunt: Hunt) -> bool:
        return any(_split(each)[0] == _split(row.source)[0] for each in sources(hunt.id))

    # The surest sign first, over all the rows, so that two rows of one name keep their own hunts.
    signs: list[tuple[Callable[[CountedHunt], str], Callable[[CountedHunt, Hunt], bool], _News]] = [
        (lambda row: f"id {row.hunt_id}", lambda row, hunt: True, "nothing"),
        (lambda row: row.source, lambda row, hunt: True, "nothing"),
        (lambda row: row.key, lambda row, hunt: row.source in sources(hunt.id), "nothing"),
        (lambda row: row.key, had_count, "details"),
        (lambda row: row.key, _stands_the_same, "details"),
        (lambda row: f"name {row.name.casefold()}", _is_twin, "nothing"),
        (lambda row: row.key, _goes_on, "count"),
    ]
    matches: list[_Match | None] = [None] * len(counted_hunts)
    taken = set[str]()
    for label_of, fits, news in signs:
        for index, counted in enumerate(counted_hunts):
            free = (hunt for hunt in hunts.get(label_of(counted), ()) if hunt.id not in taken)
            if not matches[index] and (match := next((h for h in free if fits(counted, h)), None)):
                matches[index] = _Match(match, news)
                taken.add(match.id)
    return matches


def _stands_the_same(counted: CountedHunt, hunt: Hunt) -> bool:
    if len(counted.table.drops) > len(hunt.finds):
        return False
    return (hunt.count, hunt.is_finished) == (counted.count, counted.is_found)


def _is_twin(counted: CountedHunt, hunt: Hunt) -> bool:
    """For a hunt of the same name that came some other way."""
    presets = {counted.odds.recipe.preset, hunt.odds.recipe.preset} - {""}
    return _stands_the_same(counted, hunt) and len(presets) < 2 and not hunt.deleted


def _goes_on(counted: CountedHunt, hunt: Hunt) -> bool:
    """A find at a lower count, or any change to a finished hunt, is another hunt of that name."""
    is_open = hunt.takes_attempts and not hunt.deleted
    return is_open and (counted.count >= hunt.count or not counted.is_found)
