"""The odds of a rule, with no hunt: `huntui odds` and the calculator."""

from math import isfinite

from huntui.catalog.odds import Odds
from huntui.reports.charts import QUANTILES, attempts_axis, differences, quantile_marks, reach
from huntui.reports.report import Bars, Block, Figures, Report, finite
from huntui.stats.forecast import FindChances, attempts_until, chances_of, expected_finds
from huntui.stats.model.state import State, next_chance
from huntui.stats.solvers.distributions import Wait
from huntui.stats.solvers.long_run import long_run_rate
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
        rows.append(
            (
                f"Average for {wanted}",
                f"{odds.counted(wait.mean)}, give or take {number(wait.stddev)}",
            )
        )
        rows += [
            (f"{q:.0%} of hunters", f"within {number(at)}")
            for q in QUANTILES
            if (at := wait.quantile(q))
        ]
    blocks += [Figures(rows), *filter(None, [odds.assumption, odds.caveat])]
    return Report(f"Odds: {odds.title}", lead, blocks, data)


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
