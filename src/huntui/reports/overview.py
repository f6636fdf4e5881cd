"""One hunt, or a list of them, as `show` and `list` print it."""

from collections.abc import Sequence
from datetime import datetime

from huntui.hunt.chances import chance_so_far
from huntui.hunt.hunt import Hunt
from huntui.reports.journal import date_words
from huntui.reports.report import Cell, Figures, Report, Table, amount, chance_cell
from huntui.reports.status import (
    activity_words,
    dryness,
    even_odds_words,
    long_lap_notice,
    missed_hit_notice,
    next_words,
    progress_words,
    standing_sentence,
    state_words,
    time_sources,
    timer_words,
)
from huntui.wording import percent


def status_report(hunt: Hunt, now: datetime) -> Report:
    odds, is_hunting = hunt.odds, not hunt.is_finished
    find, since = hunt.winning_find, hunt.activity.running_since
    rows = [
        ("Odds", odds.title),
        ("Count", odds.counted(hunt.count)),
        ("Found on", date_words(find.mark) if find else ""),
        ("Progress", " · ".join(progress_words(hunt))),
        ("Hunted", " · ".join(activity_words(hunt, now.date()))),
        ("Time", time_sources([hunt])),
        ("Stopwatch", f"running since {since:%Y-%m-%d %H:%M}" if since else ""),
        ("Chance so far", " · ".join(filter(None, [percent(chance_so_far(hunt)), dryness(hunt)]))),
        ("State", state_words(hunt)),
        ("Timer", timer_words(hunt, now)),
        (f"Next {odds.attempt}", next_words(hunt) if is_hunting else ""),
        ("Even odds", even_odds_words(hunt) if is_hunting else ""),
        ("Notes", hunt.notes),
    ]
    if forgotten := long_lap_notice(hunt, now):
        forgotten += ' "huntui stopwatch stop --after HOURS" keeps only so many hours of it.'
    notes = filter(None, [missed_hit_notice(hunt), forgotten, odds.assumption, odds.caveat])
    return Report(
        hunt.name,
        standing_sentence(hunt),
        [Figures([row for row in rows if row[1]]), *notes],
    )


def hunts_table(hunts: Sequence[Hunt]) -> Table:
    rows: list[list[str | Cell]] = [
        [
            hunt.name,
            hunt.odds.recipe.label,
            amount(hunt.count),
            chance_cell(chance_so_far(hunt)),
            hunt.status,
        ]
        for hunt in hunts
    ]
    return Table("", ("Hunt", "Odds", "Count", "Chance", "Status"), rows)
