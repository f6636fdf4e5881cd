"""A simulation beside the exact figures."""

from math import sqrt
from secrets import randbelow

import numpy as np

from huntui.catalog.odds import Odds
from huntui.errors import InputError, TooLargeError
from huntui.reports.charts import QUANTILES, attempts_axis
from huntui.reports.report import (
    Bars,
    Block,
    Figures,
    Lines,
    Progress,
    Report,
    Table,
    amount,
    chance_cell,
    no_progress,
)
from huntui.stats.forecast import expected_finds
from huntui.stats.inference.simulation import check_size, simulate
from huntui.stats.inference.table_simulation import attempts_to_complete
from huntui.stats.model.rule import Deck
from huntui.stats.model.state import State
from huntui.stats.model.table import Copies, DropTable
from huntui.stats.solvers.completion import completion
from huntui.stats.solvers.long_run import long_run_rate
from huntui.wording import counted, fine_percent, number

ATTEMPTS, TRIALS = 5000, 150
_MOST_TABLE_ROLLS = 2 * 10**9


def simulation_report(
    odds: Odds,
    state: State,
    attempts: int = ATTEMPTS,
    trials: int = TRIALS,
    seed: int | None = None,
    progress: Progress = no_progress,
) -> Report:
    rule, seed = odds.rule, randbelow(10**6) if seed is None else seed
    simulation = simulate(rule, state, attempts, trials, seed, progress)
    rate, long_run = float(simulation.rates.mean()), long_run_rate(rule)
    stddev = float(simulation.rates.std(ddof=1)) if trials > 1 else None
    expected = expected_finds(rule, attempts, state)
    notes = [odds.assumption, odds.caveat]
    if isinstance(rule, Deck):
        expected += max(attempts - max(rule.size - state.pulls, 0), 0) * long_run
        notes.append("The deck is filled again whenever it is empty.")
    exact = expected / attempts
    finds = np.sort(np.rint(simulation.rates * attempts))
    rows = [
        ("Simulated rate", fine_percent(rate)),
        (f"Exact, over {attempts:,}", fine_percent(exact)),
        ("Exact, long run", fine_percent(long_run)),
    ]
    if stddev is not None:
        rows.append(("Deviation between trials", f"{stddev:.3g} ({stddev * 100:.3g} points)"))
        rows.append(("Error of the mean", f"{stddev / sqrt(trials) * 100:.2g} points"))
    blocks: list[Block] = [
        Lines(
            "Running rates close in on the exact rate",
            simulation.sampled_at,
            simulation.running_rates.tolist(),
            exact,
            f"{odds.attempts}; the level line is {fine_percent(exact)}",
        ),
        Bars(
            "Final rates of the trials",
            min(int(finds[0]), round(expected)),
            max(int(finds[-1]), round(expected)),
            lambda edges: np.diff(np.searchsorted(finds, edges, side="right")).tolist(),
            lambda _: f"finds per {odds.attempt}",
            ((round(expected), f"exact {fine_percent(exact)}"),),
            shows_chance=False,
            label=lambda found: f"{found / attempts * 100:.3g}%",
        ),
        Figures([*rows, ("Seed", str(seed))]),
        *filter(None, notes),
    ]
    lead = (
        f"{counted(trials, 'trial')} of {odds.counted(attempts)} gave a rate of "
        f"{fine_percent(rate)}, against an exact {fine_percent(exact)}."
    )
    data = {
        "rate": rate,
        "stddev": stddev,
        "exact_rate": exact,
        "long_run_rate": long_run,
        "seed": seed,
        "draws": attempts,
        "trials": trials,
    }
    return Report(f"Simulation: {odds.title}", lead, blocks, data)


def table_simulation_report(
    odds: Odds,
    table: DropTable,
    needed: Copies,
    attempts: int = ATTEMPTS,
    trials: int = TRIALS,
    seed: int | None = None,
    progress: Progress = no_progress,
) -> Report:
    """Each trial plays until it has every target. `attempts` is only where a share is read off."""
    seed = randbelow(10**6) if seed is None else seed
    check_size(attempts, trials, seed)
    if not (short := sum(copies > 0 for _, copies in needed)):
        raise InputError("Every target is held already, so there is nothing to play.")
    exact = completion(table, needed)
    if trials * exact.mean * table.rolls * (short + 2) > _MOST_TABLE_ROLLS:
        raise TooLargeError(
            f"A trial takes about {odds.counted(round(exact.mean))}, so this would play for too "
            "long. Ask for fewer trials, or want fewer drops."
        )
    taken = np.sort(attempts_to_complete(table, needed, trials, seed, progress))
    mean, complete = float(taken.mean()), float((taken <= attempts).mean())
    quantiles = np.quantile(taken, QUANTILES, method="inverted_cdf").tolist()
    within = exact.chance_by(attempts)
    rows = [
        ("On average", amount(mean), amount(exact.mean)),
        *(
            (f"{q:.0%} of hunters", amount(at), amount(exact.quantile(q) or 0))
            for q, at in zip(QUANTILES, quantiles, strict=True)
        ),
        (f"Complete in {number(attempts)}", chance_cell(complete), chance_cell(within)),
    ]
    error = odds.counted(exact.stddev / sqrt(trials))
    blocks: list[Block] = [
        Bars(
            "When the trials had every target",
            1,
            max(int(taken[-1]), round(exact.mean), 10),
            lambda edges: np.diff(np.searchsorted(taken, edges, side="right")).tolist(),
            attempts_axis(odds),
            ((round(exact.mean), f"exact average {number(exact.mean)}"),),
            shows_chance=False,
        ),
        Table("", ("", "Simulated", "Exact"), rows),
        Figures([("Error of the mean", error), ("Seed", str(seed))]),
        *filter(None, [odds.caveat]),
    ]
    lead = (
        f"{counted(trials, 'trial')} took {odds.counted(mean)} on average to get every target, "
        f"against an exact {number(exact.mean)}."
    )
    data = {
        "mean": mean,
        "stddev": float(taken.std(ddof=1)) if trials > 1 else None,
        **dict(zip(("median", "p90", "p99"), quantiles, strict=True)),
        "complete": complete,
        "exact_mean": exact.mean,
        "exact_complete": within,
        "seed": seed,
        "draws": attempts,
        "trials": trials,
    }
    return Report(f"Simulation: {odds.title}", lead, blocks, data)
