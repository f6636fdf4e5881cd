"""The overlay for a browser source: a fixed page, and the small script that it keeps reloading."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from huntui.hunt.chances import chance_of_set, next_attempt
from huntui.hunt.hunt import Hunt
from huntui.hunt.luck.luckier import effort_of, set_luckier_than
from huntui.pictures.files import Subject
from huntui.reports.kinds import kind_of
from huntui.reports.status import lead_of, leading_counter, luckier_words, progress_words
from huntui.reports.status.lead import lead_unit
from huntui.reports.status.standing import state_parts
from huntui.stats.model.rule import is_flat
from huntui.store.files import replace_file
from huntui.store.settings import Stream
from huntui.stream.pictures import copied_picture
from huntui.wording import one_in, percent, plain

SCRIPT = "overlay.js"
PAGE = "overlay.html"
_STYLES = "overlay.css"
_SHIPPED = Path(__file__).with_name("page")
_PHASES_SHOWN = 5


class Chance(msgspec.Struct, frozen=True, omit_defaults=True):
    """The line under the bar: the chance so far, or the luck of a finished hunt."""

    words: str
    share: float
    label: str = "chance so far"

    @classmethod
    def of(cls, hunt: Hunt) -> "Chance":
        if not hunt.is_finished:
            chance = chance_of_set(hunt)
            return cls(percent(chance), chance or 0)
        find = hunt.winning_find
        luck = effort_of(hunt, find).luckier_than if find else set_luckier_than(hunt)
        return cls(luckier_words(luck).capitalize(), luck or 0, "")


def lay_page(folder: Path) -> None:
    """The page is brought up to date. The styles are the user's once they exist."""
    page, shipped = folder / PAGE, (_SHIPPED / PAGE).read_bytes()
    if not page.exists() or page.read_bytes() != shipped:
        replace_file(page, shipped, durable=False, patient=False)
    with suppress(FileExistsError), (folder / _STYLES).open("xb") as styles:
        styles.write((_SHIPPED / _STYLES).read_bytes())


def script(
    folder: Path, plates: Sequence[tuple[Hunt, Chance | None]], parts: Stream, now: datetime
) -> bytes:
    """A plate for each hunt. With no chance, the page keeps the last that it had for that hunt."""
    shown = [_plate(folder, hunt, chance) | _extras(hunt, parts, now) for hunt, chance in plates]
    return b"huntui(%b)" % msgspec.json.encode(shown)


def _plate(folder: Path, hunt: Hunt, chance: Chance | None) -> dict[str, object]:
    timer = None if hunt.is_finished else hunt.timer
    state = [
        # After a find, the progress gives the attempts in all.
        hunt.odds.counted(hunt.total) if leading_counter(hunt) and hunt.count == hunt.total else "",
        "" if hunt.is_finished else ", ".join(state_parts(hunt, after_lead=True)).capitalize(),
        *progress_words(hunt, is_public=True),
    ]
    marks = hunt.timeline.marks
    return {
        "id": hunt.id,
        "name": plain(hunt.title),
        "count": f"{lead_of(hunt).number:,}",
        "unit": plain(lead_unit(hunt)),
        "chance": chance,
        "found": hunt.is_finished,
        # The page celebrates when this rises.
        "finds": sum(mark.kind in ("find", "spark") and not mark.held for mark in marks),
        "state": plain(" · ".join(filter(None, state))),
        "timer": timer and {"title": plain(timer.title), "ends": timer.ends.timestamp()},
        "picture": copied_picture(folder, Subject.of_hunt(hunt)),
    }


def _extras(hunt: Hunt, parts: Stream, now: datetime) -> dict[str, object]:
    """The parts that the settings turn on, where this kind of hunt has them."""
    kind, activity = kind_of(hunt), hunt.activity
    clock = {"seconds": activity.seconds, "at": activity.running_since and now.timestamp()}
    return {
        "rate": plain(_rate(hunt)) if parts.odds else "",
        "game": plain(hunt.odds.caption) if parts.game and hunt.odds.recipe.preset else "",
        "clock": clock if parts.clock and kind.has_time else None,
        "phases": _phases(hunt) if parts.phases and kind.name in ("flat", "chain") else [],
    }


def _rate(hunt: Hunt) -> str:
    if hunt.table:
        return "" if hunt.is_finished else f"Any target: {one_in(next_attempt(hunt))}"
    if is_flat(hunt.odds.rule):
        return one_in(next_attempt(hunt))
    return "" if hunt.is_finished else f"Next {hunt.odds.attempt}: {one_in(next_attempt(hunt))}"


def _phases(hunt: Hunt) -> list[dict[str, str]]:
    """The latest on the way to this find. Each has its name, and never its note."""
    find, timeline = hunt.winning_find, hunt.timeline
    start, end = (find.start, find.mark.attempt) if find else (timeline.last_find, hunt.total)
    phases = [mark for mark in hunt.phases if start < mark.attempt <= end]
    strip, last, follows_held = [], start, False
    for number, mark in enumerate(phases, 1):
        # A held phase came on no known attempt, which hides its own length and the next one's.
        took = "" if mark.held or follows_held else f"{mark.attempt - last:,}"
        strip.append({"name": plain(mark.name) or f"Phase {number:,}", "took": took})
        last, follows_held = mark.attempt, mark.held
    return strip[-_PHASES_SHOWN:]
