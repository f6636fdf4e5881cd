"""How lucky one hunt has been."""

from contextlib import suppress
from itertools import groupby

from huntui.errors import TooLargeError
from huntui.hunt.chances import (
    chance_by_count,
    chance_of_find,
    chance_so_far,
    next_attempt,
    state_now,
)
from huntui.hunt.hunt import Hunt
from huntui.hunt.stretches import expected_finds, stretches_ignoring_hits, stretches_of
from huntui.reports.charts import when_chart
from huntui.reports.drops.luck import table_luck_report
from huntui.reports.odds import chance_rows
from huntui.reports.report import Block, Cell, Figures, Report, Table, amount, chance_cell
from huntui.reports.status import dryness, standing_sentence
from huntui.stats.forecast import FindChances, chances_of, finds_over
from huntui.stats.model.bounds import most_attempts, uncertain
from huntui.stats.model.rule import is_flat
from huntui.wording import counted, duration, number, one_in, percent, plain

_AHEAD = (0.5, 0.75, 0.9, 0.95, 0.99, 0.999)


def luck_report(hunt: Hunt) -> Report:
    if hunt.table:
        return table_luck_report(hunt)
    chance, finds, expected = chance_so_far(hunt), len(hunt.finds), expected_finds(hunt.timeline)
    chances, ahead = _chances(hunt), [] if hunt.is_finished else _milestones_ahead(hunt)
    rows = [
        ("Chance so far", f"{percent(chance)} (low is lucky)"),
        ("Against the odds", dryness(hunt)),
    ]
    rows.append(("Finds", f"{finds:,}, against {number(expected, 2)} expected"))
    blocks: list[Block] = [Figures([row for row in rows if row[1]])]
    with suppress(TooLargeError):
        blocks.insert(0, when_chart(hunt))
    if chances:
        title = f"What {hunt.odds.counted(hunt.total)} can give"
        blocks.append(Figures(chance_rows(chances, finds)[: 3 if finds else 1], title))
    if is_flat(hunt.odds.rule) and not hunt.is_finished:
        blocks.append(
            f"A dry streak makes nothing due: the next {hunt.odds.attempt} is "
            f"{one_in(next_attempt(hunt))}, however many came before."
        )
    phases, stretches = _phases_table(hunt), _odds_table(hunt)
    tables = [_ahead_table(hunt, ahead), _finds_table(hunt), phases, stretches]
    blocks += [table for table in tables if table.rows]
    blocks += filter(None, [hunt.odds.assumption, hunt.odds.caveat])
    data = {
        "name": hunt.name,
        "count": hunt.count,
        "total": hunt.total,
        "chance_so_far": chance,
        "finds": finds,
        "expected_finds": expected,
        **(chances._asdict() if chances else dict.fromkeys(FindChances._fields)),
        "phases": phases.records("phase", "attempts", "note"),
        "stretches": stretches.records("odds", "attempts", "expected_finds"),
        "ahead": [{"chance": goal, "attempts": more} for goal, more in ahead],
    }
    return Report(f"Luck: {hunt.title}", standing_sentence(hunt), blocks, data, _summary(hunt))


def _chances(hunt: Hunt) -> FindChances | None:
    made, finds = stretches_ignoring_hits(hunt.timeline), len(hunt.finds)
    try:
        if len(made) == 1 and not made[0].rerolled:
            return chances_of(made[0].rule, made[0].attempts, finds, made[0].state)
        distribution = finds_over(made)
    except TooLargeError:
        return None
    if not made:
        return FindChances(1.0, 1.0, 1.0)
    at_least = uncertain(distribution.at_least(finds)) if finds else 1.0
    return FindChances(
        uncertain(distribution.exactly(finds)), uncertain(distribution.at_most(finds)), at_least
    )


def _milestones_ahead(hunt: Hunt) -> list[tuple[float, int]]:
    """The further attempts after which the chance so far passes each round figure."""
    ahead: list[tuple[float, int]] = []
    with suppress(TooLargeError):
        counts = ((goal, chance_by_count(hunt).quantile(goal)) for goal in _AHEAD)
        ahead = [(goal, at - hunt.count) for goal, at in counts if at and at > hunt.count]
    if most := most_attempts(hunt.odds.rule, state_now(hunt)):
        ahead = [*(each for each in ahead if each[1] < most), (1.0, most)]
    return ahead


def _ahead_table(hunt: Hunt, ahead: list[tuple[float, int]]) -> Table:
    pace = hunt.activity.pace
    rows: list[list[str | Cell]] = [
        [
            f"{goal * 100:g}% of hunters have it" if goal < 1 else "You are sure to have it",
            amount(hunt.count + more),
            amount(more),
            Cell(duration(more / pace * 3600) if pace else "no pace yet", more),
        ]
        for goal, more in ahead
    ]
    return Table("Milestones ahead", ("Milestone", "At", "To go", "Time"), rows)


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


def _summary(hunt: Hunt) -> str:
    effort = [hunt.odds.counted(hunt.count), duration(hunt.activity.seconds)]
    effort.append(counted(len(hunt.phases), hunt.odds.phase, hunt.odds.phases))
    lines = [hunt.title, hunt.odds.title, " · ".join(effort), standing_sentence(hunt)]
    return "\n".join(map(plain, lines))
