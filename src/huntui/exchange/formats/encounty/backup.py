"""Makes a backup's hunts, or adds to each what Encounty has gained since the last import."""

import zlib
from collections.abc import Iterator, Sequence
from functools import partial

import msgspec
from msgspec import Struct

from huntui.catalog.library import Catalog
from huntui.catalog.species import BY_NAME
from huntui.exchange.checked_file import CheckedFile, HuntImport, Remarks, every_hunt
from huntui.exchange.formats.encounty.database import Database
from huntui.exchange.formats.encounty.records import EncountyHunt, Phase, Shiny, hunts_in
from huntui.hunt.editing import edits
from huntui.hunt.editing.edits import Edit
from huntui.hunt.editing.marking import next_nth
from huntui.hunt.events import (
    UNKNOWN_TIME,
    Amended,
    Attempts,
    Change,
    Described,
    Marked,
    OddsSet,
    TimeTyped,
)
from huntui.hunt.hunt import Hunt
from huntui.tracker import Tracker
from huntui.wording import counted

_SOURCE = "encounty "


class _Seen(Struct, frozen=True, array_like=True):
    """What the last import took, saved as the hunt's source. Only what differs from it comes in."""

    id: str
    total: int = 0
    milliseconds: int = 0
    # By its row's id: the attempt that each shiny was put on, and a checksum of it.
    shinies: dict[str, tuple[int, int]] = {}
    details: dict[str, int] = {}  # A checksum of each.


def read_encounty(database: Database, catalog: Catalog, remarks: Remarks) -> CheckedFile:
    hunts = hunts_in(database, catalog, remarks)
    return CheckedFile("Encounty's backup", partial(_hunt_imports, hunts))


def _hunt_imports(
    arriving: Sequence[EncountyHunt], tracker: Tracker, remarks: Remarks
) -> Iterator[HuntImport]:
    hunts = reversed(every_hunt(tracker))
    known = {seen.id: (hunt, seen) for hunt in hunts if (seen := _seen_by(hunt))}
    for theirs in arriving:
        if theirs.id in known:
            yield _update(theirs, *known[theirs.id], tracker, remarks)
        else:
            yield _creation(theirs, tracker)


def _seen_by(hunt: Hunt) -> _Seen | None:
    if not hunt.source.startswith(_SOURCE):
        return None
    try:
        return msgspec.json.decode(hunt.source.removeprefix(_SOURCE), type=_Seen)
    except msgspec.DecodeError:
        return None


def _creation(theirs: EncountyHunt, tracker: Tracker) -> HuntImport:
    parts = _catching_up(theirs, _Seen(theirs.id), 0)
    odds = theirs.phases[0].odds
    write = partial(tracker.create, theirs.name, odds, *parts, opens_tab=False, at=theirs.started)
    words = ", ".join(["new", *_shiny_words(theirs.phases)])
    return HuntImport("create", theirs.name, theirs.odds, theirs.total, words, write)


def _update(
    theirs: EncountyHunt, hunt: Hunt, seen: _Seen, tracker: Tracker, remarks: Remarks
) -> HuntImport:
    shinies = {phase.id: _checksum(phase.shiny) for phase in theirs.phases if phase.shiny}
    progress = (theirs.total, theirs.milliseconds, len(shinies))
    before = (seen.total, seen.milliseconds, len(seen.shinies))
    is_same = shinies == {key: checksum for key, (_, checksum) in seen.shinies.items()}
    if hunt.deleted or (progress == before and is_same and _details(theirs) == seen.details):
        return HuntImport.keeping(hunt)
    if progress < before:
        return HuntImport.keeping(hunt, "kept, as an earlier import had more")
    more, own = theirs.total - seen.total, hunt.total - seen.total
    new = [phase for phase in theirs.phases if _is_new(phase, seen)]
    if (more or new) and not hunt.takes_attempts:
        return HuntImport.keeping(hunt, "finished here; reopen it to update it")
    if more and own > 0:
        remarks.assume("What was counted here stays, and Encounty's gain is added.", hunt.title)
    news = [f"adds {more:,}"] if more else []
    words = ", ".join([*news, *_shiny_words(new)]) or "updates its details"
    write = partial(tracker.change, hunt.id, *_catching_up(theirs, seen, own))
    odds = hunt.odds if _details(theirs)["odds"] == seen.details.get("odds") else theirs.odds
    return HuntImport("update", hunt.title, odds, hunt.total + more, words, write, hunt.id)


def _shiny_words(phases: Sequence[Phase]) -> list[str]:
    kinds = [phase.shiny.kind for phase in phases if phase.shiny]
    words = [counted(kinds.count("phase"), "phase")] if "phase" in kinds else []
    return words + [w for kind, w in (("failed", "failed"), ("find", "found")) if kind in kinds]


def _is_new(phase: Phase, seen: _Seen) -> bool:
    """A hunt that went on after a failure has a second shiny in the same row."""
    if not phase.shiny or phase.id not in seen.shinies:
        return bool(phase.shiny)
    has_changed = seen.shinies[phase.id][1] != _checksum(phase.shiny)
    return has_changed and phase.id == seen.id and phase.end > seen.total


def _checksum(value: object) -> int:
    if isinstance(value, Shiny):  # Its time is local, and must agree in every zone.
        value = (*value[:-1], value.at and value.at.timestamp())
    return zlib.crc32(msgspec.json.encode(value))


def _details(theirs: EncountyHunt) -> dict[str, int]:
    recipe = theirs.odds.recipe
    return {
        "name": _checksum([theirs.name, theirs.species]),
        "step": _checksum(theirs.step),
        "notes": _checksum(theirs.notes),
        "odds": _checksum([recipe.preset, sorted(recipe.modifiers)]),
    }


def _catching_up(theirs: EncountyHunt, seen: _Seen, own: int) -> list[Edit]:
    """`own` attempts were counted here. Encounty's new ones come after them."""
    details = _details(theirs)
    changed = {name for name in details if details[name] != seen.details.get(name)}
    parts: list[Edit] = [lambda _: _attempts(theirs, theirs.total - seen.total)]
    if "name" in changed:
        parts.append(edits.describe(name=theirs.name, species=theirs.species))
    if "step" in changed:
        parts.append(edits.describe(step=theirs.step))
    if "notes" in changed:
        parts.append(partial(_more_notes, theirs.notes))
    if (milliseconds := theirs.milliseconds - seen.milliseconds) > 0:
        parts.append(lambda hunt: [TimeTyped(hunt.activity.seconds + milliseconds / 1000)])
    shinies = {}
    for phase in theirs.phases:
        if "odds" in changed and (phase.end > seen.total or phase.id == theirs.id):
            parts.append(partial(_odds, phase, max(phase.start, seen.total) + own))
        if not (shiny := phase.shiny):
            continue
        if _is_new(phase, seen):
            attempt = max(phase.end + own, 0)
            parts += [partial(_mark, shiny, attempt), partial(_species, shiny, attempt)]
        else:
            attempt, checksum = seen.shinies[phase.id]
            if checksum != _checksum(shiny):
                parts.append(partial(_amend, shiny, attempt))
        shinies[phase.id] = attempt, _checksum(shiny)
    now = _Seen(theirs.id, theirs.total, theirs.milliseconds, shinies, details)
    return [*parts, lambda _: [Described(source=_SOURCE + msgspec.json.encode(now).decode())]]


def _attempts(theirs: EncountyHunt, amount: int) -> list[Change]:
    """The newest are on the days that Encounty knows of, and the rest on none."""
    dated = list[Change]()
    for at, attempts in reversed(theirs.days):
        if taken := min(attempts, amount):
            dated.append(Attempts(taken, "import", at=at))
            amount -= taken
    undated = [Attempts(amount, "import", at=UNKNOWN_TIME)] if amount else []
    return [*undated, *reversed(dated)]


def _more_notes(notes: str, hunt: Hunt) -> Sequence[Change]:
    lines = [hunt.notes, *(line for line in notes.splitlines() if line not in hunt.notes)]
    return edits.describe(notes="\n".join(filter(None, lines))[: edits.LONGEST_NOTE])(hunt)


def _odds(phase: Phase, start: int, hunt: Hunt) -> Sequence[Change]:
    if hunt.odds.recipe == phase.odds.recipe:
        return []
    return [OddsSet(phase.odds, max(start, 0), at=UNKNOWN_TIME)]


def _mark(shiny: Shiny, attempt: int, hunt: Hunt) -> Sequence[Change]:
    nth = next_nth(hunt.timeline, attempt, shiny.kind, shiny.name)
    at = shiny.at or UNKNOWN_TIME
    return [Marked(shiny.kind, attempt, shiny.name, shiny.note, nth=nth, at=at)]


def _species(shiny: Shiny, attempt: int, hunt: Hunt) -> Sequence[Change]:
    marks = hunt.timeline.marks_like(attempt, shiny.kind, shiny.name)
    is_needed = marks and shiny.species != BY_NAME
    return [Amended(marks[-1].id, species=shiny.species)] if is_needed else []


def _amend(shiny: Shiny, attempt: int, hunt: Hunt) -> Sequence[Change]:
    """An entry that was removed or moved here is left as it is, and so is a note made here."""
    is_phase = shiny.kind == "phase"
    hits = [mark for mark in hunt.timeline.marks_on(attempt) if mark.is_hit]
    alike = [mark for mark in hits if (mark.kind == "phase") == is_phase]
    if len(alike) != 1:
        return []
    old = alike[0]
    kept = [part for part in old.note.split("; ") if part and part not in shiny.note]
    note = "; ".join(filter(None, [*kept, shiny.note]))[: edits.LONGEST_NOTE]
    return [Amended(old.id, None, shiny.kind, shiny.name, note, shiny.at, species=shiny.species)]
