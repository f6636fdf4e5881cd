"""Hunts of which a file gives only the count: a counter file, or a row of a spreadsheet."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, partial

from huntui.catalog.odds import Odds
from huntui.errors import InputError
from huntui.exchange.checked_file import CheckedFile, HuntImport, Remarks, every_hunt
from huntui.exchange.counts.table_cell import TableCell
from huntui.exchange.limits import MOST_HUNTS, check_amount
from huntui.hunt.editing import edits
from huntui.hunt.editing.edits import Edit
from huntui.hunt.editing.marking import next_nth
from huntui.hunt.events import ENDLESS, UNKNOWN_TIME, Attempts, Change, Described, Marked, OddsSet
from huntui.hunt.fold import fold
from huntui.hunt.hunt import Hunt
from huntui.tracker import Tracker


@dataclass(frozen=True)
class CountedHunt:
    """A hunt as a file gives it: a count, with no history."""

    name: str
    count: int
    odds: Odds
    is_found: bool = False
    found_at: datetime | None = None
    notes: str = ""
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

    @property
    def source(self) -> str:
        day = self.found_at.date() if self.found_at else "found" if self.is_found else "hunting"
        return f"{self.key} @ {self.count} {day}" + (
            f" {len(self.table.drops)}" if self.table.drops else ""
        )

    @property
    def creation(self) -> list[Edit]:
        details = edits.describe(notes=self.notes, copies=ENDLESS if self.is_endless else None)
        return [details, self.catch_up, edits.set_state(self.state)]

    def catch_up(self, hunt: Hunt) -> Sequence[Change]:
        more = self.count - hunt.count
        total, at = hunt.total + max(more, 0), self.found_at or UNKNOWN_TIME
        nth = next_nth(hunt.timeline, total, "find", "")
        marks: Sequence[Change] = [Marked("find", total, nth=nth, at=at)] if self.is_found else []
        if hunt.table and self.table != TableCell():
            marks = self.table.changes(hunt, total)
        return [
            *([Attempts(more, "import", at=UNKNOWN_TIME)] if more > 0 else []),
            *marks,
            Described(source=self.source),  # Last, so that a change cut short is made again.
        ]


def file_of_counts(format_name: str, counted_hunts: Sequence[CountedHunt]) -> CheckedFile:
    check_amount(len(counted_hunts), MOST_HUNTS, "hunts")
    return CheckedFile(format_name, partial(_hunt_imports, counted_hunts))


def _hunt_imports(
    counted_hunts: Sequence[CountedHunt], tracker: Tracker, _: Remarks
) -> Iterator[HuntImport]:
    for counted, (hunt, is_seen) in zip(
        counted_hunts, _matches(counted_hunts, tracker), strict=True
    ):
        if not hunt:
            write = partial(
                tracker.create, counted.name, counted.odds, *counted.creation, opens_tab=False
            )
            words = "new, found" if counted.is_found else "new"
            yield HuntImport("create", counted.name, counted.odds, counted.count, words, write)
        elif is_seen or hunt.deleted:
            yield HuntImport.keeping(hunt)
        elif hunt.count > counted.count:
            yield HuntImport.keeping(hunt, f"kept, as the file has only {counted.count:,}")
        else:
            more = counted.count - hunt.count
            update = partial(tracker.change, hunt.id, _more_notes(counted), counted.catch_up)
            words = f"adds {more:,}, found" if counted.is_found else f"adds {more:,}"
            yield HuntImport("update", hunt.name, hunt.odds, hunt.total + more, words, update)


def _more_notes(counted: CountedHunt) -> Edit:
    def edit(hunt: Hunt) -> Sequence[Change]:
        new = [line for line in counted.notes.splitlines() if line not in hunt.notes]
        return edits.describe(notes="\n".join([hunt.notes, *new])[: edits.LONGEST_NOTE])(hunt)

    return edit


def _matches(
    counted_hunts: Sequence[CountedHunt], tracker: Tracker
) -> list[tuple[Hunt | None, bool]]:
    """Each row's hunt, and whether it has all that the row says. No hunt serves two rows."""
    hunts: dict[str, list[Hunt]] = defaultdict(list)
    for hunt in every_hunt(tracker):
        key = hunt.source.rpartition(" @ ")[0]
        for label in (f"id {hunt.id}", hunt.source, key, f"name {hunt.name.casefold()}"):
            hunts[label].append(hunt)

    @cache
    def sources(hunt_id: str) -> set[str | None]:
        events = tracker.store.changes(hunt_id)
        return {event.source for event in events if isinstance(event, Described)}

    # The surest sign first, over all the rows, so that two rows of one name keep their own hunts.
    signs: list[tuple[Callable[[CountedHunt], str], Callable[[CountedHunt, Hunt], bool], bool]] = [
        (lambda row: f"id {row.hunt_id}", lambda row, hunt: True, True),
        (lambda row: row.source, lambda row, hunt: True, True),
        (lambda row: row.key, lambda row, hunt: row.source in sources(hunt.id), True),
        (lambda row: row.key, _stands_the_same, True),
        (lambda row: f"name {row.name.casefold()}", _is_twin, True),
        (lambda row: row.key, _goes_on, False),
    ]
    matches: list[tuple[Hunt | None, bool]] = [(None, False)] * len(counted_hunts)
    taken = set[str]()
    for label_of, fits, is_seen in signs:
        for index, counted in enumerate(counted_hunts):
            free = (hunt for hunt in hunts.get(label_of(counted), ()) if hunt.id not in taken)
            if not matches[index][0] and (
                match := next((h for h in free if fits(counted, h)), None)
            ):
                matches[index] = match, is_seen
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
