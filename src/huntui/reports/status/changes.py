"""What to call a change that is undone or redone."""

from collections.abc import Sequence

from huntui.hunt.events import (
    Amended,
    Attempts,
    Change,
    CountTyped,
    Described,
    Marked,
    OddsSet,
    Rewound,
    StateTyped,
    StopwatchSet,
    TimeTyped,
)

_MARKS = {
    "find": "the find",
    "failed": "a failed find",
    "phase": "a phase",
    "spark": "the spark",
    "break": "the break",
}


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
