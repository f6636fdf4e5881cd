"""How a hunt stands, in figures and in players' words. The app and the commands share these."""

from huntui.reports.status.changes import change_words, left_out_words, link_words
from huntui.reports.status.clocks import (
    activity_words,
    lap_words,
    long_lap_notice,
    stopwatch_words,
    time_sources,
    timer_words,
)
from huntui.reports.status.data import hunt_data, targets_data, timestamp
from huntui.reports.status.dry_spells import dryness
from huntui.reports.status.finds import find_sentence, hit_words
from huntui.reports.status.reminders import missed_hit_notice, reminder
from huntui.reports.status.standing import (
    even_odds_words,
    next_words,
    progress_words,
    standing_sentence,
    state_words,
    summary_line,
)
from huntui.reports.status.targets import (
    TargetLine,
    driest,
    driest_words,
    dry_words,
    held_words,
    rest_words,
    target_lines,
)

__all__ = [
    "TargetLine",
    "activity_words",
    "change_words",
    "driest",
    "driest_words",
    "dry_words",
    "dryness",
    "even_odds_words",
    "find_sentence",
    "held_words",
    "hit_words",
    "hunt_data",
    "lap_words",
    "left_out_words",
    "link_words",
    "long_lap_notice",
    "missed_hit_notice",
    "next_words",
    "progress_words",
    "reminder",
    "rest_words",
    "standing_sentence",
    "state_words",
    "stopwatch_words",
    "summary_line",
    "target_lines",
    "targets_data",
    "time_sources",
    "timer_words",
    "timestamp",
]
