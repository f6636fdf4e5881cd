"""What a user may ask of a hunt. Each edit checks it against the hunt, and gives the events."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from huntui.errors import InputError
from huntui.hunt.chances import state_now, values_now
from huntui.hunt.events import Attempts, Change, Described, Marked, Noted, Origin, StateTyped
from huntui.hunt.hunt import Hunt, fold
from huntui.stats.model.rule import MOST_ATTEMPTS, Deck
from huntui.stats.model.state import COUNTERS, typed_state, values_of

T = TypeVar("T")
Edit = Callable[[Hunt], Sequence[Change]]
LONGEST_NAME = 200
LONGEST_NOTE = 10_000
MOST_COPIES = 10_000
LARGEST_STEP = 1_000_000


def press(hunt: Hunt) -> Sequence[Change]:
    return add(hunt.step, "press")(hunt)


def take_off_step(hunt: Hunt) -> Sequence[Change]:
    return add(-hunt.step, "press")(hunt)


def add(amount: int, origin: Origin = "typed") -> Edit:
    """A negative amount takes attempts off, down to a count of 0."""

    def edit(hunt: Hunt) -> Sequence[Change]:
        refuse_if_finished(hunt)
        if hunt.total + amount > MOST_ATTEMPTS:
            raise InputError(f"A hunt holds {MOST_ATTEMPTS:,} attempts at most.")
        possible = amount if amount > 0 else max(amount, -hunt.count)
        return [Attempts(possible, origin)] if possible else []

    return edit


def reroll(amount: int | None = None) -> Edit:
    """Attempts that add nothing to the chain. Without an amount it is a press."""

    def edit(hunt: Hunt) -> Sequence[Change]:
        if not (hunt.odds.reroll and hunt.odds.has_chain):
            raise InputError(f"{hunt.odds.title} has no re-roll: that is for a radar's patches.")
        if amount is not None and amount < 0:
            raise InputError("A re-roll adds attempts. To take them off, leave --reroll out.")
        added = add(hunt.odds.reroll, "press") if amount is None else add(amount)
        return [replace(event, rerolled=True) for event in added(hunt)]

    return edit


def set_count(count: int, origin: Origin = "correction") -> Edit:
    def edit(hunt: Hunt) -> Sequence[Change]:
        if count < 0:
            raise InputError(f"A count cannot be below 0, and {count:,} is.")
        return add(count - hunt.count, origin)(hunt) if count != hunt.count else []

    return edit


def note_last_hit(note: str) -> Edit:
    def edit(hunt: Hunt) -> Sequence[Change]:
        if not (hit := hunt.timeline.last_hit):
            raise InputError("There is no phase or find to put a note on yet.")
        return [Noted(checked_text(note, "note", LONGEST_NOTE), hunt.total - hit.position)]

    return edit


def break_chain(hunt: Hunt) -> Sequence[Change]:
    """For a deck, it is filled again."""
    refuse_if_finished(hunt)
    if not (hunt.odds.has_chain or isinstance(hunt.odds.rule, Deck)):
        raise InputError(f"{hunt.odds.title} has no chain to break.")
    return [Marked("break")]


def set_state(values: Mapping[str, int]) -> Edit:
    """Dated back over the attempts that led to it, so that they are scored from it too."""

    def edit(hunt: Hunt) -> Sequence[Change]:
        rule, now = hunt.odds.rule, state_now(hunt)
        wanted = values_of(rule, typed_state(rule, values, now))
        if wanted == values_of(rule, now):
            return []
        counters = [value for name, value in wanted.items() if name in COUNTERS]
        ago = 0 if wanted.get("finds") else min([hunt.timeline.open_attempts, *counters])
        earlier = {name: wanted[name] - (ago if name in COUNTERS else 0) for name in values}
        dated_back = StateTyped(earlier, ago)
        leads_there = values_now(fold(hunt, [dated_back], 0)) == wanted
        return [dated_back if leads_there else StateTyped(dict(values))]

    return edit


def describe(
    *,
    name: str | None = None,
    notes: str | None = None,
    step: int | None = None,
    copies: int | None = None,
    deleted: bool | None = None,
) -> Edit:
    """None leaves a detail as it is."""

    def edit(hunt: Hunt) -> Sequence[Change]:
        if name is not None and not name.strip():
            raise InputError("A hunt needs a name.")
        if step is not None and not 1 <= step <= LARGEST_STEP:
            raise InputError(f"A step is from 1 to {LARGEST_STEP:,}, not {step:,}.")
        if copies is not None and not 0 <= copies <= MOST_COPIES:
            raise InputError(f"Copies are from 1 to {MOST_COPIES:,}, not {copies:,}.")
        new = Described(
            name and checked_text(name, "name", LONGEST_NAME),
            notes and checked_text(notes, "note", LONGEST_NOTE),
            step,
            copies,
            deleted,
        )
        changed = Described(
            _if_new(new.name, hunt.name),
            _if_new(new.notes, hunt.notes),
            _if_new(new.step, hunt.step),
            _if_new(new.copies, hunt.copies),
            _if_new(new.deleted, hunt.deleted),
        )
        return [] if changed == Described() else [changed]

    return edit


def _if_new(value: T | None, present: T) -> T | None:
    return None if value == present else value


def checked_text(text: str, what: str, longest: int) -> str:
    if len(text) > longest:
        raise InputError(f"A {what} has {longest:,} characters at most.")
    return text.strip().encode("utf-8", "replace").decode("utf-8")


def refuse_if_finished(hunt: Hunt) -> None:
    if hunt.is_finished:
        raise InputError(
            f'"{hunt.name}" is finished, so nothing was counted. '
            "To go on, undo the find or ask for more copies."
        )
