"""What a user may ask of a hunt. Each edit checks it against the hunt, and gives the events."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from huntui.errors import InputError
from huntui.hunt.chances import state_now, values_now
from huntui.hunt.events import Attempts, Change, Described, Hit, Marked, Noted, Origin, StateTyped
from huntui.hunt.hunt import Hunt, fold
from huntui.stats.model.rule import MOST_ATTEMPTS, Chances, Deck, milestones_of
from huntui.stats.model.state import COUNTERS, typed_state, values_of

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
        _refuse_if_finished(hunt)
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


def mark_hits(hits: Sequence[tuple[Hit, int]], note: str = "") -> Edit:
    """Each hit is a kind, and how many attempts before the latest it came."""

    def edit(hunt: Hunt) -> Sequence[Change]:
        for kind, ago in hits:
            if kind in ("find", "spark") or (kind == "failed" and not ago):
                _refuse_if_finished(hunt)
            _check_markable(hunt, kind, ago)
        return [Marked(kind, ago, _text(note, "note", LONGEST_NOTE)) for kind, ago in hits]

    return edit


def note_last_hit(note: str) -> Edit:
    def edit(hunt: Hunt) -> Sequence[Change]:
        if not (hit := hunt.timeline.last_hit):
            raise InputError("There is no phase or find to put a note on yet.")
        return [Noted(_text(note, "note", LONGEST_NOTE), hunt.total - hit.position)]

    return edit


def _check_markable(hunt: Hunt, kind: Hit, ago: int) -> None:
    odds, rule = hunt.odds, hunt.odds.rule
    if not hunt.total:
        raise InputError(f"There is no {odds.attempt} to mark yet. Count it first.")
    if not 0 <= ago < hunt.total:
        raise InputError(
            f"--ago is from 0 to {hunt.total - 1:,}: there are {odds.counted(hunt.total)}."
        )
    sparks = sum(each.gives == "spark" for each in milestones_of(rule))
    if kind == "spark":
        if not sparks:
            raise InputError(f"{odds.title} has no spark.")
        return
    here = (mark for mark in hunt.timeline.marks if mark.position == hunt.total - ago)
    taken = [mark for mark in here if mark.is_hit and mark.kind != "spark"]
    room = rule.rolls if isinstance(rule, Chances) else 1
    if kind != "phase" or any(mark.is_find for mark in taken):
        room += sparks
    if len(taken) >= room:
        already = "a phase" if taken[-1].kind == "phase" else "a find"
        raise InputError(
            f"That {odds.attempt} is already marked as {already}. Count the next, or undo."
        )


def break_chain(hunt: Hunt) -> Sequence[Change]:
    """For a deck, it is filled again."""
    _refuse_if_finished(hunt)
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
        earlier = {name: wanted[name] - ago * (name in COUNTERS) for name in values}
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
        given = {
            "name": name and _text(name, "name", LONGEST_NAME),
            "notes": notes and _text(notes, "note", LONGEST_NOTE),
            "step": step,
            "copies": copies,
            "deleted": deleted,
        }
        changed = {k: v for k, v in given.items() if v is not None and v != getattr(hunt, k)}
        return [replace(Described(), **changed)] if changed else []

    return edit


def _text(text: str, what: str, longest: int) -> str:
    if len(text) > longest:
        raise InputError(f"A {what} has {longest:,} characters at most.")
    return text.strip().encode("utf-8", "replace").decode("utf-8")


def _refuse_if_finished(hunt: Hunt) -> None:
    if hunt.is_finished:
        raise InputError(
            f'"{hunt.name}" is finished, so nothing was counted. '
            "To go on, undo the find or ask for more copies."
        )
