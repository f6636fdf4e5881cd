"""The luck and lifetime reports of a long career, each in a new process.

python -m benchmarks.luck
"""

import os
import random
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.maths import interleaved, python
from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks
from huntui.hunt.events import ENDLESS
from huntui.store.store import Store
from huntui.tracker import Tracker

PRESETS = ("sv/wild", "bdsp/radar", "genshin/character", "blue-archive/rate-up", "fgo/rate-up")


def many_hunts(tracker: Tracker) -> None:
    for index in range(500):
        odds = tracker.catalog.odds(Recipe(PRESETS[index % len(PRESETS)]))
        found = (edits.start_at(index % 89 + 1), add_marks([NewMark("find")]))
        tracker.create(f"Hunt {index}", odds, *found, opens_tab=not index)


def many_hits(tracker: Tracker) -> None:
    dice, marks, total = random.Random(1), [], 0
    for index in range(300):
        total += dice.randint(40, 85)
        marks.append(NewMark("find" if index % 3 else "phase", total))
    odds = tracker.catalog.odds(Recipe("genshin/character"))
    tracker.create(
        "Banner", odds, edits.describe(copies=ENDLESS), edits.start_at(total), add_marks(marks)
    )


def main() -> None:
    for label, fill, report in (
        ("500 hunts", many_hunts, "lifetime"),
        ("300 five-stars", many_hits, "luck"),
    ):
        with tempfile.TemporaryDirectory() as home:
            os.environ["HUNTUI_HOME"] = home
            tracker = Tracker(Store(Path(home)))
            fill(tracker)
            tracker.close()
            interleaved(
                3, {f"{report}, {label}": partial(python, "-m", "huntui", "report", report)}
            )


if __name__ == "__main__":
    main()
