"""How lucky one hunt has been."""

from contextlib import suppress
from itertools import groupby
from math import isfinite

from huntui.errors import TooLargeError
from huntui.hunt.chances import (
    attempts_for_even_odds,
    chance_by_count,
    chance_of_find,
    chance_so_far,
    next_attempt,
    state_now,
)
from huntui.hunt.hunt import Hunt
from huntui.hunt.luck.ahead import Ahead, ahead_of
from huntui.hunt.luck.luckier import chances_of_finds
from huntui.hunt.luck.tally import tally_of
from huntui.hunt.stretches import expected_finds, stretches_ignoring_hits, stretches_of
from huntui.reports.charts import when_chart
from huntui.reports.drops.luck import table_luck_report
from huntui.reports.odds import chance_rows
from huntui.reports.report import Block, Cell, Figures, Report, Table, amount, chance_cell
from huntui.reports.status import dryness, missed_hit_notice, standing_sentence
from huntui.reports.status.averages import (
    against_average,
    attempts_words,
    tally_data,
    tally_rows,
    unscored_words,
)
from huntui.stats.forecast import FindChances
from huntui.stats.mean_wait import mean_wait
from huntui.stats.model.bounds import most_attempts
from huntui.stats.model.rule import is_flat
from huntui.wording import counted, duration, number, one_in, percent, plain

_MILESTONES = (0.5, 0.75, 0.9, 0.95, 0.99, 0.999)


def luck_report(hunt: Hunt) -> Report:
    if hunt.table:
        return table_luck_report(hunt)
    chance, finds, expected = chance_so_far(hunt), len(hunt.finds), expected_finds(hunt.timeline)
    ahead, tally = ahead_of(hunt), tally_of([hunt])
    chances = chances_of_finds(stretches_ignoring_hits(hunt.timeline), finds)
    milestones = [] if hunt.is_finished else _milestones_ahead(hunt)
    phases, stretches = _phases_table(hunt), _odds_table(hunt)
    rows = [
        ("Chance so far", _chance_words(hunt, chance)),
        ("Against the odds", dryness(hunt)),
        ("Finds", f"{finds:,}, against {number(expected, 2)} expected" if hunt.total else ""),
        *tally_rows(tally),
        *_two_halves(hunt, dict(milestones).get(0.5)),
    ]
    blocks: list[Block] = [Figures(shown)] if (shown := [row for row in rows if row[1]]) else []
    if missed := missed_hit_notice(hunt):
        blocks.insert(0, f"{missed} Until it is marked, you seem less lucky than you are.")
    with suppress(TooLargeError):
        blocks.append(when_chart(hunt))
    if milestones:
        blocks.append(_milestones_table(hunt, milestones))
    if is_flat(hunt.odds.rule) and not hunt.is_finished:
        blocks.append(_nothing_due(hunt))
    if chances and hunt.total:
        title = f"What {hunt.odds.counted(hunt.total)} can give"
        blocks.append(Figures(chance_rows(chances, finds)[: 3 if finds else 1], title))
    blocks += [table for table in (_finds_table(hunt), phases) if table.rows]
    if len(stretches.rows) > 1:
        blocks.append(stretches)
    blocks += filter(None, [unscored_words(ahead), hunt.odds.assumption, hunt.odds.caveat])
    data = {
        "name": hunt.name,
        "count": hunt.count,
        "total": hunt.total,
        "attempts_ahead": ahead.attempts,
        "finds_ahead": ahead.finds,
        **tally_data(tally),
        "chance_so_far": chance,
        "finds": finds,
        "expected_finds": expected,
        **(chances._asdict() if chances else dict.fromkeys(FindChances._fields)),
        "phases": phases.records("phase", "attempts", "note"),
        "stretches": stretches.records("odds", "attempts", "expected_finds"),
        "ahead": [{"chance": goal, "attempts": more} for goal, more in milestones],
    }
    lead = _lead(hunt, ahead)
    return Report(f"Luck: {hunt.title}", lead, blocks, data, _summary(hunt, lead))


def _lead(hunt: Hunt, ahead: Ahead) -> str:
    odds = hunt.odds
    if not hunt.total:
        return f"It is too early to speak of luck: you have counted no {odds.attempts} yet."
    if not ahead.mean_waits:
        return "These odds have no known mean wait, so there is no average to be ahead of."
    standing = f"You are {against_average(attempts_words(ahead.attempts, odds))}"
    if not (hunt.finds or ahead.left_out or missed_hit_notice(hunt)):
        # Nearly everyone is behind until the first find, which would read as bad luck.
        with suppress(TooLargeError):
            if isfinite(to_go := mean_wait(odds.rule, state_now(hunt))):
                then = attempts_words(ahead.attempts + to_go - 1, odds)
                return f"{standing}, and a find on the next {odds.attempt} would leave you {then}."
    if odds.has_pity and state_now(hunt).streak:
        return f"{standing}, counting the pity that you have built up."
    return f"{standing}."


def _chance_words(hunt: Hunt, chance: float | None) -> str:
    if not hunt.count or chance is None:
        return ""
    return f"{percent(chance)} of hunters have it by {hunt.count:,} (low is lucky)"


def _two_halves(hunt: Hunt, to_half: int | None) -> list[tuple[str, str]]:
    """At flat odds, the two distances to 50%, and why they differ."""
    even = attempts_for_even_odds(hunt)
    if not (is_flat(hunt.odds.rule) and to_half and even) or to_half == even:
        return []
    return [
        ("Even odds", f"in {even:,} more: your own chance, which starts afresh"),
        ("50% of hunters", f"{to_half:,} to go: it counts those who have it already"),
    ]


def _nothing_due(hunt: Hunt) -> str:
    return (
        f"A dry streak makes nothing due: the next {hunt.odds.attempt} is "
        f"{one_in(next_attempt(hunt))}, however many came before."
    )


def _milestones_ahead(hunt: Hunt) -> list[tuple[float, int]]:
    """The further attempts after which the chance so far passes each round figure."""
    ahead: list[tuple[float, int]] = []
    with suppress(TooLargeError):
        counts = ((goal, chance_by_count(hunt).quantile(goal)) for goal in _MILESTONES)
        ahead = [(goal, at - hunt.count) for goal, at in counts if at and at > hunt.count]
    if most := most_attempts(hunt.odds.rule, state_now(hunt)):
        ahead = [*(each for each in ahead if each[1] < most), (1.0, most)]
    return ahead


def _milestones_table(hunt: Hunt, milestones: list[tuple[float, int]]) -> Table:
    pace = hunt.activity.pace
    rows: list[list[str | Cell]] = [
        [
            f"{goal * 100:g}% of hunters have it" if goal < 1 else "You are sure to have it",
            amount(hunt.count + more),
            amount(more),
            *([Cell(duration(more / pace * 3600), more)] if pace else []),
        ]
        for goal, more in milestones
    ]
    columns = ("Milestone", "At", "To go", *(["Time"] if pace else []))
    return Table("Milestones ahead", columns, rows)


def _finds_table(hunt: Hunt) -> Table:
    rows: list[list[str | Cell]] = [
        [
            f"{index} (failed)" if find.failed else str(index),
            amount(find.attempts),
            chance_cell(chance_of_find(hunt, find)),
            find.mark.at.date().isoformat() if find.mark.at else "",
            find.mark.note or find.mark.name,
        ]
        for index, find in enumerate(hunt.finds, 1)
    ]
    columns = ("Find", hunt.odds.attempts.capitalize(), "Chance by then", "Date", "Note")
    return Table("Finds", columns, rows)


def _phases_table(hunt: Hunt) -> Table:
    rows: list[list[str | Cell]] = []
    before = 0
    for mark in filter(lambda each: each.is_hit, hunt.timeline.marks):
        if mark.kind == "phase":
            rows.append(
                [amount(len(rows) + 1), amount(mark.attempt - before), mark.note or mark.name]
            )
        before = mark.attempt
    return Table(
        hunt.odds.phases.capitalize(),
        (hunt.odds.phase.capitalize(), "Since the hit before", "Note"),
        rows,
    )


def _odds_table(hunt: Hunt) -> Table:
    made = [stretch for stretch in stretches_of(hunt.timeline) if stretch.attempts]
    stretches = [(odds, list(group)) for odds, group in groupby(made, lambda stretch: stretch.odds)]
    rows: list[list[str | Cell]] = [
        [
            odds.title,
            amount(sum(stretch.attempts for stretch in group)),
            amount(sum(stretch.expected_finds for stretch in group), 2),
        ]
        for odds, group in stretches
    ]
    return Table("Stretches of odds", ("Odds", hunt.odds.attempts.capitalize(), "Expected"), rows)


def _summary(hunt: Hunt, lead: str) -> str:
    odds, effort = hunt.odds, [hunt.odds.counted(hunt.count)]
    if hunt.activity.seconds >= 1:
        effort.append(duration(hunt.activity.seconds))
    if hunt.phases:
        effort.append(counted(len(hunt.phases), odds.phase, odds.phases))
    lines = [hunt.title, odds.title, " · ".join(effort), standing_sentence(hunt)]
    return "\n".join(map(plain, [*lines, lead] if hunt.finds else lines))
