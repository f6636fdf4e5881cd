"""The odds of a rule, with no hunt: `huntui odds` and the calculator."""

from math import isfinite

from huntui.catalog.odds import Odds
from huntui.reports.charts import QUANTILES, attempts_axis, differences, quantile_marks, reach
from huntui.reports.report import (
    Bars,
    Block,
    Cell,
    Figures,
    Report,
    Table,
    amount,
    chance_cell,
    finite,
)
from huntui.stats.forecast import FindChances, attempts_until, chances_of, expected_finds
from huntui.stats.model.checks import checked_whole
from huntui.stats.model.rule import MOST_ATTEMPTS
from huntui.stats.model.state import State, next_chance
from huntui.stats.model.table import Copies, DropTable
from huntui.stats.solvers.completion import completion
from huntui.stats.solvers.distributions import Wait
from huntui.stats.solvers.long_run import long_run_rate
from huntui.stats.solvers.table_wait import TableWait
from huntui.wording import counted, fine_percent, number, one_in, percent


def odds_report(odds: Odds, state: State, finds: int = 1, attempts: int | None = None) -> Report:
    rule, wanted = odds.rule, "a find" if finds == 1 else counted(finds, "find")
    wait, following, rate = (
        attempts_until(rule, finds, state),
        next_chance(rule, state),
        long_run_rate(rule),
    )
    data = {
        "next": following,
        "one_in": finite(1 / following) if following else None,
        "long_run_rate": rate,
        **wait_data(wait),
    }
    blocks: list[Block] = []
    if isfinite(wait.mean) and finds:
        blocks.append(wait_chart(f"When hunters have {wanted}", wait, odds, attempts))
    if attempts is None:
        median = wait.quantile(0.5)
        lead = f"At these odds, most hunters never get {wanted}."
        if median is not None:
            lead = f"Half of hunters have {wanted} within {odds.counted(median)}."
    else:
        chances = chances_of(rule, attempts, finds, state)
        expected = expected_finds(rule, attempts, state)
        data |= chances._asdict() | {"expected_finds": expected}
        asked, chance = (
            (f"at least {counted(finds, 'find')}", chances.at_least)
            if finds
            else ("no find", chances.exactly)
        )
        lead = f"The chance of {asked} in {odds.counted(attempts)} is {percent(chance)}."
        rows = [*chance_rows(chances, finds), ("Expected finds", number(expected, 4))]
        blocks.append(Figures(rows, f"In {odds.counted(attempts)}"))
    next_words = one_in(following)
    if 0 < following <= 0.1:
        next_words += f" ({fine_percent(following)})"
    rows = [
        (f"Next {odds.attempt}", next_words),
        ("Long-run rate", fine_percent(rate)),
    ]
    if isfinite(wait.mean) and finds:
        rows += _wait_rows(wait, odds, wanted)
    blocks += [Figures(rows), *filter(None, [odds.assumption, odds.caveat])]
    return Report(f"Odds: {odds.title}", lead, blocks, data)


def table_odds_report(
    odds: Odds, table: DropTable, needed: Copies, attempts: int | None = None
) -> Report:
    """The wait for so many more copies of each target, as `typed_needs` gives them."""
    wait = TableWait(completion(table, needed))
    short = [name for name, copies in needed if copies]
    following = table.chance_of_any(short)
    data = {
        "next": following,
        **wait_data(wait),
        "targets": [{"name": name, "needed": copies} for name, copies in needed],
    }
    wanted = "every target" if len(short) == len(needed) else "the rest"
    lead = f"Half of hunters have {wanted} within {odds.counted(wait.quantile(0.5) or 0)}."
    if attempts is not None:
        checked_whole(attempts, "The number of attempts", 0, MOST_ATTEMPTS)
        data["complete"] = chance = wait.by(attempts)
        lead = (
            f"The chance of having {wanted} within {odds.counted(attempts)} is {percent(chance)}."
        )
    if not short:
        return Report(f"Odds: {odds.title}", "Every target is held already.", data=data)
    blocks: list[Block] = [
        wait_chart(f"When hunters have {wanted}", wait, odds, attempts),
        Figures(
            [
                (f"Next {odds.attempt}", f"{one_in(following)} for something needed"),
                *_wait_rows(wait, odds, wanted),
            ]
        ),
        needs_table(odds, table, needed, attempts),
        *filter(None, [odds.caveat]),
    ]
    return Report(f"Odds: {odds.title}", lead, blocks, data)


def needs_table(odds: Odds, table: DropTable, needed: Copies, attempts: int | None) -> Table:
    """What each target that is still short would take by itself."""
    columns = ["Target", "Needed", f"Each {odds.attempt}", "On average"]
    rows: list[list[str | Cell]] = []
    for name, copies in needed:
        if copies:
            alone, chance = completion(table, ((name, copies),)), table.chance_of_any([name])
            within = [] if attempts is None else [chance_cell(alone.chance_by(attempts))]
            rate = Cell(one_in(chance), chance)
            rows.append([name, amount(copies), rate, amount(alone.mean), *within])
    columns += [] if attempts is None else [f"In {number(attempts)}"]
    return Table("Each target by itself", columns, rows)


def _wait_rows(wait: Wait, odds: Odds, wanted: str) -> list[tuple[str, str]]:
    average = f"{odds.counted(wait.mean)}, give or take {number(wait.stddev)}"
    return [
        (f"Average for {wanted}", average),
        *(
            (f"{q:.0%} of hunters", f"within {number(at)}")
            for q in QUANTILES
            if (at := wait.quantile(q))
        ),
    ]


def wait_data(wait: Wait) -> dict[str, float | None]:
    quantiles = dict(zip(("median", "p90", "p99"), map(wait.quantile, QUANTILES), strict=True))
    return {"mean": finite(wait.mean), "stddev": finite(wait.stddev), **quantiles}


def chance_rows(chances: FindChances, finds: int) -> list[tuple[str, str]]:
    named = zip(("Exactly", "At most", "At least"), chances, strict=True)
    return [(f"{name} {counted(finds, 'find')}", percent(chance)) for name, chance in named]


def wait_chart(title: str, wait: Wait, odds: Odds, you: int | None, you_label: str = "you") -> Bars:
    marks = quantile_marks(map(wait.quantile, QUANTILES))
    high = reach(marks)
    # A chart that stretched to a far larger budget would be one thin spike.
    you = you if you is not None and you <= 3 * high else None
    return Bars(
        title,
        1,
        reach(marks, you or 0),
        lambda edges: differences(map(wait.by, edges)),
        attempts_axis(odds),
        marks,
        you,
        you_label=you_label,
    )
