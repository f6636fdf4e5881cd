"""A simulation beside the exact figures."""

from math import sqrt
from secrets import randbelow

import numpy as np

from huntui.catalog.odds import Odds
from huntui.reports.report import Bars, Block, Figures, Lines, Progress, Report, no_progress
from huntui.stats.forecast import expected_finds
from huntui.stats.inference.simulation import simulate
from huntui.stats.model.rule import Deck
from huntui.stats.model.state import State
from huntui.stats.solvers.long_run import long_run_rate
from huntui.wording import counted, fine_percent

DRAWS, TRIALS = 5000, 150


def simulation_report(
    odds: Odds,
    state: State,
    draws: int = DRAWS,
    trials: int = TRIALS,
    seed: int | None = None,
    progress: Progress = no_progress,
) -> Report:
    rule, seed = odds.rule, randbelow(10**6) if seed is None else seed
    run = simulate(rule, state, draws, trials, seed, progress)
    rate, long_run = float(run.rates.mean()), long_run_rate(rule)
    stddev = float(run.rates.std(ddof=1)) if trials > 1 else None
    expected = expected_finds(rule, draws, state)
    notes = [odds.assumption, odds.caveat]
    if isinstance(rule, Deck):
        expected += max(draws - max(rule.size - state.pulls, 0), 0) * long_run
        notes.append("The deck is filled again whenever it is empty.")
    exact = expected / draws
    finds = np.sort(np.rint(run.rates * draws))
    rows = [
        ("Simulated rate", fine_percent(rate)),
        (f"Exact, over {draws:,}", fine_percent(exact)),
        ("Exact, long run", fine_percent(long_run)),
    ]
    if stddev is not None:
        rows.append(("Deviation between trials", f"{stddev:.3g} ({stddev * 100:.3g} points)"))
        rows.append(("Error of the mean", f"{stddev / sqrt(trials) * 100:.2g} points"))
    blocks: list[Block] = [
        Lines(
            "Running rates close in on the exact rate",
            run.sampled_at,
            run.running_rates.tolist(),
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
            label=lambda found: f"{found / draws * 100:.3g}%",
        ),
        Figures([*rows, ("Seed", str(seed))]),
        *filter(None, notes),
    ]
    lead = (
        f"{counted(trials, 'trial')} of {odds.counted(draws)} gave a rate of {fine_percent(rate)}, "
        f"against an exact {fine_percent(exact)}."
    )
    data = {
        "rate": rate,
        "stddev": stddev,
        "exact_rate": exact,
        "long_run_rate": long_run,
        "seed": seed,
        "draws": draws,
        "trials": trials,
    }
    return Report(f"Simulation: {odds.title}", lead, blocks, data)
