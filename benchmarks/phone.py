"""From a tap's request to the reply with the new count, over loopback; and a queue of late taps.

python -m benchmarks.phone
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.app import make_store
from huntui.store.files import new_id
from tests.live.phone_server import serving

TAPS = 200
LATE = 1000


def main(home: Path) -> None:
    make_store(home, "sv/wild")
    with serving(home) as phone:
        seconds = []
        for _ in range(TAPS):
            time.sleep(0.05)  # Within the bound on the rate.
            tap, start = phone.tap(), time.perf_counter()
            phone.give(tap)
            seconds.append(time.perf_counter() - start)
        print(f"a tap: median {median(seconds) * 1000:.0f} ms")

        first = phone.tap()
        waiting = [first | {"id": new_id(), "stamp": first["stamp"] + n} for n in range(LATE)]
        time.sleep(0.01)
        phone.give(phone.tap("found"))
        start = time.perf_counter()
        while waiting:
            del waiting[: len(phone.give(*waiting[:25])["endings"])]
        print(f"{LATE:,} taps from before a find: {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary) / "home")
