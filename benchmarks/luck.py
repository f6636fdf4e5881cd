"""The reports of a long career, each in a new process.

python -m benchmarks.luck
"""

import json
import os
import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from itertools import product
from pathlib import Path

from benchmarks.maths import interleaved, python
from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks
from huntui.store.store import Store
from huntui.tracker import Tracker

PRESETS = ("sv/wild", "bdsp/radar", "genshin/character", "blue-archive/rate-up", "fgo/rate-up")
# UIGF's names for each game and banner.
BANNERS = {
    "character": ("hk4e", "301"),
    "weapon": ("hk4e", "302"),
    "light cone": ("hkrpg", "12"),
    "agent": ("nap", "2"),
}
STANDARD_ITEMS = {"hk4e": "Qiqi", "hkrpg": "Night on the Milky Way", "nap": "Grace"}
START = datetime.fromisoformat("2024-07-05 12:00:00")  # Genshin's odds change after 77,000 pulls.


def many_hunts(tracker: Tracker) -> None:
    for index in range(500):
        odds = tracker.catalog.odds(Recipe(PRESETS[index % len(PRESETS)]))
        found = (edits.start_at(index % 89 + 1), add_marks([NewMark("find")]))
        tracker.create(f"Hunt {index}", odds, *found, opens_tab=not index)


def history(game: str, code: str, pulls: int) -> dict[str, object]:
    """A UIGF file of one banner, on which half of the unguaranteed five-stars are lost."""
    dice, records, due, was_lost = random.Random(1), [], 60, False
    least, top = ("2", "4") if game == "nap" else ("3", "5")
    for index in range(pulls):
        name, rank = "Common", least
        if index == due:
            was_lost = not was_lost and dice.random() < 0.5
            name, rank = STANDARD_ITEMS[game] if was_lost else "Featured", top
            due += dice.randint(40, 79)
        when = {"time": str(START + timedelta(minutes=index)), "id": str(index + 1)}
        records.append({"gacha_type": code, "name": name, "rank_type": rank, **when})
    return {"info": {"version": "v4.1"}, game: [{"uid": 800000001, "timezone": 8, "list": records}]}


@contextmanager
def empty_store() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["HUNTUI_HOME"] = home
        yield Path(home)


def time_commands(label: str, *commands: str) -> None:
    run = partial(python, "-m", "huntui")
    interleaved(3, {f"{each}, {label}": partial(run, *each.split()) for each in commands})


def cold_collection(home: Path) -> None:
    (home / "cache" / "collection.json").unlink(missing_ok=True)
    python("-m", "huntui", "collection")


def main() -> None:
    with empty_store() as home:
        tracker = Tracker(Store(home))
        many_hunts(tracker)
        tracker.close()
        time_commands("500 hunts", "report lifetime")
    for (label, (game, code)), pulls in product(BANNERS.items(), (10_000, 100_000)):
        with empty_store() as home:
            (home / "pulls.json").write_text(json.dumps(history(game, code, pulls)), "utf-8")
            python("-m", "huntui", "import", str(home / "pulls.json"))
            time_commands(f"{pulls:,} {label}", "report luck", "report lifetime", "journal", "show")
            interleaved(3, {f"collection, {pulls:,} {label}": partial(cold_collection, home)})


if __name__ == "__main__":
    main()
