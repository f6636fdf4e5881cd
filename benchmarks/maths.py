"""The exact engine beside GGanalysis, if that is installed; the simulation; and drop tables.

python -m benchmarks.maths
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from statistics import median

from huntui.catalog.library import Catalog
from huntui.catalog.odds import Odds, Recipe
from huntui.reports.odds import table_odds_report
from huntui.stats import attempts_until, make_rule
from huntui.stats.inference.simulation import simulate
from huntui.stats.model.state import START
from huntui.stats.solvers.completion import completion

THEIRS = "import GGanalysis.games.genshin_impact as g; d = g.up_5star_character(7); d.exp, d.var"


def interleaved(rounds: int, jobs: dict[str, Callable[[], object]]) -> None:
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            started = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - started)
    for name, seconds in times.items():
        print(f"{name:<40}{median(seconds) * 1000:9.2f} ms")


def python(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], capture_output=True, check=True)


def whole_table(odds: Odds) -> None:
    """Every figure of `huntui odds -n 1000` for the full set, with nothing kept from before."""
    assert odds.table
    completion.cache_clear()
    table_odds_report(odds, odds.table, odds.table.full_set, 1000)


def drop_tables() -> dict[str, Callable[[], object]]:
    catalog = Catalog()
    return {
        f"{name}/{key}": partial(whole_table, catalog.odds(Recipe(f"{name}/{key}")))
        for name, game in catalog.games().items()
        for key, method in game.methods.items()
        if method.table
    }


def main() -> None:
    rule = Catalog().odds(Recipe("genshin/character")).rule

    def seven_copies() -> object:
        wait = attempts_until(rule, 7)
        return wait.moments, [wait.quantile(chance) for chance in (0.5, 0.9, 0.99)]

    command = ["-m", "huntui", "odds", "--preset", "genshin/character", "-k", "7"]
    whole: dict[str, Callable[[], object]] = {
        "seven copies, whole process": lambda: python(*command)
    }
    loaded = {"seven copies, once loaded": seven_copies}
    if find_spec("GGanalysis"):
        from GGanalysis.games import genshin_impact

        whole["GGanalysis, whole process"] = lambda: python("-c", THEIRS)
        loaded["GGanalysis, once loaded"] = lambda: genshin_impact.up_5star_character(7).exp
    interleaved(9, whole)
    interleaved(101, loaded)
    pity = make_rule(0.006, hard_pity=90)
    interleaved(9, {"150 trials of 5,000 draws": lambda: simulate(pity, START, 5000, 150, 1)})
    interleaved(9, drop_tables())


if __name__ == "__main__":
    main()
