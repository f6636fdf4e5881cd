"""Audits of community size, each as a whole process. The target is 5 s.

python -m benchmarks.audit
"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from huntui.catalog.library import Catalog
from huntui.catalog.odds import Recipe
from huntui.stats import long_run_rate
from huntui.stats.model.rule import Chances

PULLS = 5_000_000


def huntui(*arguments: object) -> float:
    started = time.perf_counter()
    command = [sys.executable, "-m", "huntui", *map(str, arguments)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def show(name: str, *arguments: object) -> None:
    print(f"{name:<40}{huntui(*arguments):6.2f} s", flush=True)


def presets() -> None:
    """Every preset in which one result bears on another."""
    catalog = Catalog()
    for name, game in catalog.games().items():
        for preset in (f"{name}/{key}" for key, each in game.methods.items() if not each.table):
            rule = catalog.odds(Recipe(preset)).rule
            if isinstance(rule, Chances) and not rule.is_independent:
                finds = round(PULLS * long_run_rate(rule))
                show(preset, "audit", "--preset", preset, "-n", PULLS, "-k", finds)


def files(folder: Path) -> None:
    chance, runs, flips = random.Random(1), folder / "runs.csv", folder / "flips.txt"
    lengths = [chance.randint(100, 2000) for _ in range(5000)]
    runs.write_text("".join(f"{pulls},{pulls // 91}\n" for pulls in lengths), "utf-8")
    show("5,000 players' runs", "audit", "--preset", "genshin/character", runs)
    flips.write_text(" ".join(chance.choices("HT", k=1_000_000)), "utf-8")
    show("a sequence of 1,000,000", "audit", "--rate", "50%", flips)


def main() -> None:
    with TemporaryDirectory() as folder:
        os.environ["HUNTUI_HOME"] = folder
        presets()
        files(Path(folder))
        huntui("new", "Barrows", "--preset", "osrs/barrows", "--start", 300)
        show("report audit on Barrows", "report", "audit")


if __name__ == "__main__":
    main()
