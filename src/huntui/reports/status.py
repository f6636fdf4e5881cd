"""How a hunt stands, in figures and in players' words. The counter pane and `show` share these."""

from collections.abc import Sequence
from datetime import date, datetime

from huntui.errors import TooLargeError
from huntui.hunt.chances import (
    attempts_for_even_odds,
    chance_of_find,
    chance_so_far,
    expected_so_far,
    next_attempt,
    state_now,
    values_now,
)
from huntui.hunt.events import (
    Amended,
    Attempts,
    Change,
    CountTyped,
    Described,
    Marked,
    MarkKind,
    OddsSet,
    Rewound,
    StateTyped,
    StopwatchSet,
    TimeTyped,
)
from huntui.hunt.hunt import Find, Hunt
from huntui.hunt.targets import for_drop
from huntui.stats.model.bounds import most_attempts
from huntui.stats.model.rule import Deck, hard_pity, is_flat
from huntui.stats.model.state import attempts_past_sure_hit, live_milestones, values_of
from huntui.wording import counted, duration, number, one_in, percent

_LONG_LAP_SECONDS = 6 * 3600
_MILESTONES = {"spark": "spark", "find": "sure find", "guarantee": "guarantee"}
_MARKS = {
    "find": "the find",
    "failed": "a failed find",
    "phase": "a phase",
    "spark": "the spark",
    "break": "the break",
}


def hunt_data(hunt: Hunt, today: date) -> dict[str, object]:
    return {
        "id": hunt.id,
        "name": hunt.name,
        "preset": hunt.odds.recipe.preset or None,
        "modifiers": dict(hunt.odds.recipe.modifiers),
        "status": hunt.status,
        "count": hunt.count,
        "total": hunt.total,
        "step": hunt.step,
        "copies": hunt.copies or None,
        "today": hunt.activity.on(today),
        "active_seconds": hunt.activity.seconds,
        "stopwatch_since": timestamp(hunt.activity.running_since),
        "finds": [
            {
                "attempts": find.attempts,
                "failed": find.failed,
                "at": timestamp(find.mark.at),
                "name": find.mark.name or None,
            }
            for find in hunt.finds
        ],
        "phases": len(hunt.phases),
        "chance_so_far": chance_so_far(hunt),
        "next": next_attempt(hunt),
        "state": values_now(hunt),
        "notes": hunt.notes,
    } | ({"targets": targets_data(hunt)} if hunt.table else {})


def targets_data(hunt: Hunt) -> list[dict[str, object]]:
    return [
        target._asdict() | {"chance_so_far": chance_so_far(for_drop(hunt, target.name))}
        for target in hunt.targets
    ]


def timestamp(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None


def activity_words(hunt: Hunt, today: date) -> list[str]:
    activity = hunt.activity
    pace = [f"{number(activity.pace, 0)}/h"] if activity.pace else []
    return [f"{activity.on(today):,} today", duration(activity.seconds), *pace]


def next_words(hunt: Hunt) -> str:
    chance = one_in(next_attempt(hunt))
    return f"{chance}, each time" if is_flat(hunt.odds.rule) else chance


def dryness(hunt: Hunt) -> str:
    """For a count made at flat odds: its multiple of them, and how rare so long a wait is."""
    chance, each = chance_so_far(hunt), next_attempt(hunt)
    if not (is_flat(hunt.odds.rule) and chance and 0 < each < 1):
        return ""
    # In expected finds, so that a stretch at other odds counts at its own.
    if (expected := expected_so_far(hunt)) < 0.05:
        return ""
    multiple = f"{expected:,.1f} x odds"
    if chance < 0.5:
        return f"{multiple}; {percent(1 - chance, 0)} go this dry"
    if chance > 1 - 1e-6:
        return f"{multiple}; under 1 in 1M go this dry"
    return f"{multiple}; 1 in {number(1 / (1 - chance), 1 if chance < 0.9 else 0)} go this dry"


def even_odds_words(hunt: Hunt) -> str:
    try:
        more = attempts_for_even_odds(hunt)
    except TooLargeError:
        return "too far off to work out"
    if more is None:
        return "never, at these odds"
    pace = hunt.activity.pace
    time = f" ({duration(more / pace * 3600)})" if pace else ""
    return f"in {number(more)} more{time}"


def state_words(hunt: Hunt) -> str:
    """Such as "Pity 74 of 90, guaranteed, at most 16 more"."""
    rule, state = hunt.odds.rule, state_now(hunt)
    values, words = values_of(rule, state), []
    if isinstance(rule, Deck):
        left = counted(max(rule.targets - state.finds, 0), "target")
        words.append(f"{state.pulls:,} of {rule.size:,} drawn, {left} left")
    for name, value in values.items():
        if name == "pity" and (cap := hard_pity(rule)):
            words.append(f"pity {value:,} of {cap:,}")
        elif name in ("pity", "chain") or (name == "fate" and value):
            words.append(f"{name} {value:,}")
        elif name == "guaranteed" and value:
            words.append(name)
    for milestone in live_milestones(rule, state):
        if due := milestone.due_in(state.pulls):
            words.append(f"{_MILESTONES[milestone.gives]} in {due:,}")
    promises = any(word.startswith(("spark", "sure")) for word in words)
    if attempts_past_sure_hit(rule, state):
        words.append("a hit is unmarked")
    elif not (is_flat(rule) or promises or hunt.is_finished) and (
        most := most_attempts(rule, state)
    ):
        words.append(f"at most {most:,} more")
    return ", ".join(words).capitalize()


def progress_words(hunt: Hunt) -> list[str]:
    """Phases and copies: "Phase 3, 412 since Zubat", "2 of 7 found"."""
    words = []
    last_find = hunt.timeline.last_find
    phases = [mark for mark in hunt.phases if mark.attempt > last_find]
    if phases and not hunt.is_finished:
        since = f"{hunt.total - phases[-1].attempt:,} since {phases[-1].label or 'the last'}"
        words.append(f"Phase {len(phases) + 1}, {since}")
    if hunt.copies > 1:
        words.append(f"{hunt.copies_found:,} of {hunt.copies:,} found")
    elif hunt.is_endless:
        words.append(f"{hunt.copies_found:,} found")
    if hunt.total != hunt.count:
        words.append(f"{hunt.total:,} in all")
    return words


def timer_words(hunt: Hunt, now: datetime) -> str:
    if not hunt.timer or hunt.is_finished:
        return ""
    if not hunt.timer_is_running:
        return f"{hunt.timer.title} ran out"
    minutes, seconds = divmod(max(round((hunt.timer.ends - now).total_seconds()), 0), 60)
    return f"{hunt.timer.title}: {minutes}:{seconds:02} left"


def stopwatch_words(hunt: Hunt) -> str:
    state = "running" if hunt.activity.running_since else "stopped"
    return f"The stopwatch is {state}: {duration(hunt.activity.seconds)} hunted in all."


def lap_words(hunt: Hunt, now: datetime) -> str:
    """Such as "Stopwatch 1:05:09"; empty while it is off."""
    if not hunt.activity.running_since:
        return ""
    minutes, seconds = divmod(int(_lap_seconds(hunt, now)), 60)
    return f"Stopwatch {minutes // 60:,}:{minutes % 60:02}:{seconds:02}"


def long_lap_notice(hunt: Hunt, now: datetime) -> str:
    """For a stopwatch that was probably forgotten."""
    ran = _lap_seconds(hunt, now)
    return f"The stopwatch has run for {duration(ran)}." if ran >= _LONG_LAP_SECONDS else ""


def _lap_seconds(hunt: Hunt, now: datetime) -> float:
    since = hunt.activity.running_since
    return max((now - since).total_seconds(), 0) if since else 0


def time_sources(hunts: Sequence[Hunt]) -> str:
    """Such as "2 h 00 in sittings, 30 min by stopwatch"; empty if it was all in sittings."""
    sittings = sum(hunt.activity.sitting_seconds for hunt in hunts)
    stopwatch = sum(hunt.activity.stopwatch_seconds for hunt in hunts)
    typed = sum(hunt.activity.seconds for hunt in hunts) - sittings - stopwatch
    if stopwatch < 1 and abs(typed) < 1:
        return ""
    parts = {
        "in sittings": sittings,
        "by stopwatch": stopwatch,
        "typed in": typed,
        "taken off by hand": -typed,
    }
    return ", ".join(f"{duration(time)} {source}" for source, time in parts.items() if time >= 1)


def missed_hit_notice(hunt: Hunt) -> str:
    if hunt.is_finished or not attempts_past_sure_hit(hunt.odds.rule, state_now(hunt)):
        return ""
    limit = "the last blank in the deck" if isinstance(hunt.odds.rule, Deck) else "hard pity"
    return f"You are past {limit} with no hit marked. Was one missed?"


def reminder(hunt: Hunt, marks_a_hit: str, marks_a_spark: str) -> str:
    """What the hunter has yet to record, if anything, naming the key or command that does it."""
    if missed := missed_hit_notice(hunt):
        return f"{missed} {marks_a_hit} marks it."
    if _is_spark_waiting(hunt):
        return f"You have earned a spark. {marks_a_spark} records it."
    return ""


def _is_spark_waiting(hunt: Hunt) -> bool:
    """Whether one has come since the last find."""
    state = state_now(hunt)
    since = min(hunt.count, state.pulls)
    sparks = (each for each in live_milestones(hunt.odds.rule, state) if each.gives == "spark")
    return (
        any(each.times_due(state.pulls - since, since) for each in sparks) and not hunt.is_finished
    )


def find_sentence(hunt: Hunt, find: Find) -> str:
    """What the find took, and how lucky that was."""
    if not find.attempts:
        return f"One more find on the same {hunt.odds.attempt}."
    verb = "It got away" if find.failed else "Sparked" if find.mark.kind == "spark" else "Found"
    found, chance = f"{verb} after {hunt.odds.counted(find.attempts)}", chance_of_find(hunt, find)
    if chance is None:
        return f"{found}."
    if chance <= 0.5:
        return f"{found}: lucky, as only {percent(chance)} of hunters have it by then."
    if chance == 1:
        return f"{found}: nobody waits longer."
    return f"{found}: hard earned, as {percent(chance)} of hunters have it by then."


def hit_words(hunt: Hunt, kind: MarkKind, attempt: int) -> str:
    """For the hit just marked."""
    if kind == "phase":
        return "The phase is recorded."
    find = next(each for each in reversed(hunt.finds) if each.mark.attempt == attempt)
    return find_sentence(hunt, find)


def standing_sentence(hunt: Hunt) -> str:
    if find := hunt.winning_find:
        return find_sentence(hunt, find)
    if not hunt.count:
        return f"No {hunt.odds.attempts} {'since the last find' if hunt.total else 'yet'}."
    chance = percent(chance_so_far(hunt))
    return f"After {hunt.odds.counted(hunt.count)}, {chance} of hunters would have had the find."


def change_words(events: Sequence[Change]) -> str:
    """What undo took back, or redo brought back."""
    match events[0]:
        case Attempts(amount=added) if len(events) == 1:
            return f"{added:+,}"
        case Marked(mark=mark):
            return _MARKS[mark]
        case CountTyped():
            return "the typed count"
        case Amended(removed=removed):
            return "the removal" if removed else "the amendment"
        case StopwatchSet(running=running):
            return "the stopwatch's start" if running else "the stopwatch's stop"
        case TimeTyped():
            return "the typed time"
        case OddsSet():
            return "the change of odds"
        case StateTyped():
            return "the typed state"
        case Described(deleted=bool(deleted)):
            return "the deletion" if deleted else "the restoring"
        case Rewound() | Attempts(origin="import"):
            return "the import"
    return "the edit"


def summary_line(hunt: Hunt) -> str:
    words = [hunt.odds.counted(hunt.count), f"chance so far {percent(chance_so_far(hunt))}"]
    words += filter(None, [state_words(hunt).lower(), "found" if hunt.is_finished else ""])
    return f"{hunt.name}: {' · '.join(words)}"
