"""A first sync of many hunts, out and in: python -m benchmarks.sync"""

import tempfile
import time
from pathlib import Path

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.store.store import Store
from huntui.sync.rounds import sync
from huntui.tracker import Tracker


def first_rounds(hunts: int) -> list[float]:
    """The processor's seconds for sending them all, and for taking them in elsewhere."""
    with tempfile.TemporaryDirectory() as folder:
        desk, couch = (Tracker(Store(Path(folder, name))) for name in ("desk", "couch"))
        odds, seconds = desk.catalog.odds(Recipe()), []
        for number in range(hunts):
            desk.create(f"Hunt {number}", odds, edits.start_at(number), opens_tab=False)
        for tracker in (desk, couch):
            started = time.process_time()
            assert sync(tracker, Path(folder, "shared"), may_create=True).is_complete
            seconds.append(time.process_time() - started)
            tracker.close()
        assert len(couch.store.ids()) == hunts
        return seconds


if __name__ == "__main__":
    for size in (200, 2_000):
        sent, taken = (
            f"{each:.2f} s ({each / size * 1000:.2f} ms each)" for each in first_rounds(size)
        )
        print(f"{size:,} hunts: sent in {sent}, taken in in {taken}")
