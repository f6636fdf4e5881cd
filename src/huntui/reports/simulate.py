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

ATTEMPTS, TRIALS = 5000, 150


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
