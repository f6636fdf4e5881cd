"""Matches a file's rows with the hunts that are here, and brings each up to its row."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, partial
from operator import attrgetter
from typing import Literal, NamedTuple

from huntui.exchange.checked_file import CheckedFile, HuntImport, Remarks, every_hunt
from huntui.exchange.counts.counted_hunt import CountedHunt
from huntui.exchange.limits import MOST_HUNTS, check_amount
from huntui.exchange.recording import Gain, NewHunts, receipts_in, repeats_taken_off
from huntui.exchange.tables.cells import is_attempt_word
from huntui.hunt.editing import edits
from huntui.hunt.editing.edits import Edit
from huntui.hunt.events import Amended, Change, Described, TimeTyped
from huntui.hunt.hunt import Hunt
from huntui.tracker import Tracker

_News = Literal["nothing", "lower", "details", "count"]
_Fits = Callable[[CountedHunt, Hunt], bool]
_origin = attrgetter("origin")


class _Match(NamedTuple):
    hunt: Hunt
    news: _News


def file_of_counts(format_name: str, counted_hunts: Sequence[CountedHunt]) -> CheckedFile:
    check_amount(len(counted_hunts), MOST_HUNTS, "hunts")
    return CheckedFile(format_name, partial(_hunt_imports, counted_hunts))


def _hunt_imports(
    counted_hunts: Sequence[CountedHunt], tracker: Tracker, _: Remarks
) -> Iterator[HuntImport]:
    past_of, new = cache(tracker.store.changes), NewHunts(tracker)
    for counted, match in zip(
        counted_hunts, _matches(counted_hunts, tracker, past_of), strict=True
    ):
        if not match:
            words = "new, found" if counted.is_found else "new"
            hunt = HuntImport("create", counted.name, counted.odds, counted.count, words)
            # A name such as that of count.txt tells no hunt, so its first count must.
            is_nameless = is_attempt_word(counted.name) or counted.name.lower() == "counter"
            first = counted.receipt if is_nameless else ""
            yield new.planned(hunt, counted.origin, counted.creation, first)
        elif match.hunt.deleted or match.hunt.id == counted.hunt_id:
            yield HuntImport.keeping(match.hunt)
        else:
            yield _update(counted, match, past_of(match.hunt.id), tracker)


def _update(
    counted: CountedHunt, match: _Match, past: Sequence[Change], tracker: Tracker
) -> HuntImport:
    (hunt, news), kept = match, "already here"
    parts = repeats_taken_off(hunt, past)
    gain = Gain.by(parts, hunt, past, tracker.now())
    words = gain.words()
    if news == "lower" or (news == "count" and gain.after.count > counted.count):
        news, kept = "nothing", f"kept, as the file has only {counted.count:,}"
    if news == "count":
        words += [f"adds {counted.count - gain.after.count:,}", *["found"] * counted.is_found]
        parts += [counted.level, counted.ending, _more_notes(counted)]
        gain = Gain.by(parts, hunt, past, tracker.now())
    if news != "nothing":
        filling = _filling(counted, match, past)
        filled = [what for what, edit in filling.items() if edit(gain.after)]
        words += [f"fills in {', '.join(filled)}"] if filled else []
        parts += [*filling.values(), counted.sign]
    if not words:
        return HuntImport.keeping(hunt, kept)
    write, total = partial(tracker.change, hunt.id, *parts), gain.after.total
    return HuntImport("update", hunt.title, hunt.odds, total, ", ".join(words), write, hunt.id)


def _filling(counted: CountedHunt, match: _Match, past: Sequence[Change]) -> dict[str, Edit]:
    """The edits for the row's details. With no new count, none overrules the hunt's user."""
    imports = {e.change for e in past if isinstance(e, Described) and (e.receipt or e.source)}
    is_details = match.news == "details"
    by_hand = {type(event) for event in past if is_details and event.change not in imports}
    # With no time typed or imported, all that the hunt has was hunted after the file's count.
    is_since = is_details and TimeTyped not in map(type, past)
    filling = counted.details.filling(counted.count, is_since * match.hunt.activity.seconds / 3600)
    made_by = {"time": TimeTyped, "phases": Amended, "nickname": Amended}
    return {what: edit for what, edit in filling.items() if made_by.get(what) not in by_hand}


def _more_notes(counted: CountedHunt) -> Edit:
    def edit(hunt: Hunt) -> Sequence[Change]:
        new = [line for line in counted.notes.splitlines() if line not in hunt.notes]
        return edits.describe(notes="\n".join([hunt.notes, *new])[: edits.LONGEST_NOTE])(hunt)

    return edit


def _matches(
    counted_hunts: Sequence[CountedHunt], tracker: Tracker, past_of: Callable[[str], list[Change]]
) -> list[_Match | None]:
    """Each row's hunt, and what the row may have to add to it. No hunt serves two rows."""
    hunts: dict[Hashable, list[Hunt]] = defaultdict(list)
    for hunt in every_hunt(tracker):
        for label in (f"id {hunt.id}", hunt.origin, f"name {hunt.name.casefold()}"):
            hunts[label].append(hunt)

    @cache
    def receipts(hunt_id: str) -> list[str]:
        return receipts_in(past_of(hunt_id))

    def had_count(row: CountedHunt, hunt: Hunt) -> bool:
        return row.receipt.partition(" +")[0] in (e.partition(" +")[0] for e in receipts(hunt.id))

    def is_earlier(row: CountedHunt, hunt: Hunt) -> bool:
        """Whether it is the row of a finished hunt, from before a file gave it its find."""
        was_found = any(" hunting" not in each for each in receipts(hunt.id))
        return was_found and hunt.is_finished and not row.is_found and row.count <= hunt.count

    # The surest sign first, over all the rows, so that two rows of one name keep their own hunts.
    signs: list[tuple[Callable[[CountedHunt], Hashable], _Fits, _News]] = [
        (lambda row: f"id {row.hunt_id}", lambda row, hunt: True, "nothing"),
        (_origin, lambda row, hunt: row.receipt in receipts(hunt.id)[-1:], "nothing"),
        (_origin, lambda row, hunt: row.receipt in receipts(hunt.id), "nothing"),
        (_origin, had_count, "details"),
        (_origin, _stands_the_same, "details"),
        (lambda row: f"name {row.name.casefold()}", _is_namesake, "nothing"),
        (_origin, _goes_on, "count"),
        (_origin, is_earlier, "lower"),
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


def _is_namesake(counted: CountedHunt, hunt: Hunt) -> bool:
    """Whether a hunt of the same name, which came some other way, is the row's."""
    presets = {counted.odds.recipe.preset, hunt.odds.recipe.preset} - {""}
    return _stands_the_same(counted, hunt) and len(presets) < 2 and not hunt.deleted


def _goes_on(counted: CountedHunt, hunt: Hunt) -> bool:
    """A find at a lower count, or any change to a finished hunt, is another hunt of that name."""
    is_open = hunt.takes_attempts and not hunt.deleted
    return is_open and (counted.count >= hunt.count or not counted.is_found)
