"""How a hunt stands, in figures and in players' words. The app and the commands share these."""

from huntui.reports.status.changes import change_words
from huntui.reports.status.clocks import (
    activity_words,
    lap_words,
    long_lap_notice,
    stopwatch_words,
    time_sources,
    timer_words,
)
from huntui.reports.status.data import hunt_data, targets_data, timestamp
from huntui.reports.status.finds import find_sentence, hit_words
from huntui.reports.status.reminders import missed_hit_notice, reminder
from huntui.reports.status.standing import (
    dryness,
    even_odds_words,
    next_words,
    progress_words,
    standing_sentence,
    state_words,
    summary_line,
)

__all__ = [
    "activity_words",
    "change_words",
    "dryness",
    "even_odds_words",
    "find_sentence",
    "hit_words",
    "hunt_data",
    "lap_words",
    "long_lap_notice",
    "missed_hit_notice",
    "next_words",
    "progress_words",
    "reminder",
    "standing_sentence",
    "state_words",
    "stopwatch_words",
    "summary_line",
    "targets_data",
    "time_sources",
    "timer_words",
    "timestamp",
]
