"""The real app while it watches a 1080p monitor, interleaved with one that does not. Needs Xvfb.

python -m benchmarks.screen
"""

import itertools
import os
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from benchmarks.app import SIZE, make_store
from huntui.live.sources.screen.source import FRAME_SECONDS
from huntui.store.settings import write_settings
from huntui.store.store import Store
from huntui.watching.feeds.monitor import MonitorFeed
from tests.drawn_game import encounter, teach, walking
from tests.real_terminal.terminal import HUNTUI, Terminal
from tests.real_terminal.virtual_monitor import VirtualMonitor

ROUNDS = 4
PRESSES = 30
ENCOUNTERS = 3
WALK_SECONDS = 5


class Sitting:
    """One run of the app, in front of a game."""

    def __init__(self, terminal: Terminal, monitor: VirtualMonitor) -> None:
        self._terminal, self._monitor, self._count = terminal, monitor, 30
        self._steps = itertools.cycle([monitor.pixels_of(walking(n)) for n in range(5)])
        self._encounter = monitor.pixels_of(encounter())
        terminal.wait_for(" 30 encounters")
        self.walk(3)

    def walk(self, seconds: float) -> None:
        for _ in range(round(seconds * 10)):
            self._monitor.show(next(self._steps))
            self._terminal.rest(0.1)

    def load(self) -> float:
        """The share of a core that it takes while nothing is counted."""
        tasks = list(Path(f"/proc/{self._terminal.process.pid}").glob("task/*/schedstat"))

        def busy() -> float:
            return sum(int(task.read_text("ascii").split()[0]) for task in tasks) / 1e9

        before, began = busy(), time.perf_counter()
        self.walk(WALK_SECONDS)
        return (busy() - before) / (time.perf_counter() - began)

    def time_encounter(self) -> float:
        self.walk(1)
        self._monitor.show(self._encounter)
        return self._time_count(time.perf_counter())

    def time_press(self) -> float:
        self.walk(0.2)
        return self._time_count(self._terminal.send(" "))

    def _time_count(self, since: float) -> float:
        self._count += 1
        return self._terminal.wait_for(f" {self._count} encounters") - since


def grabbing_load() -> float:
    with MonitorFeed("1") as feed:
        before = time.process_time()
        for _ in range(60):
            feed.grab()
            time.sleep(FRAME_SECONDS)
        return (time.process_time() - before) / 60 / FRAME_SECONDS


def main(folder: Path, monitor: VirtualMonitor) -> None:
    os.environ["DISPLAY"] = monitor.display
    presses, loads, counts = {False: [], True: []}, {False: [], True: []}, []
    for turn, watches in itertools.product(range(ROUNDS), (False, True)):
        make_store(home := folder / f"{turn}-{watches}", "sv/wild")
        if watches:
            teach(home, Store(home).active())
            write_settings(home / "settings.toml", {"screen.feed": "monitor"})
        with Terminal(HUNTUI, SIZE, HUNTUI_HOME=str(home)) as terminal:
            sitting = Sitting(terminal, monitor)
            loads[watches].append(sitting.load())
            counts += [sitting.time_encounter() for _ in range(ENCOUNTERS * watches)]
            sitting.walk(2)
            presses[watches] += [sitting.time_press() for _ in range(PRESSES)]
    for watches, times in presses.items():
        figures = (
            f"{median(times) * 1000:.1f} ms, 9 in 10 within {quantiles(times, n=10)[8] * 1000:.1f}"
        )
        print(f"a press, {'watching' if watches else 'not watching'}: {figures}")
    print(f"an encounter to its count: {median(counts):.2f} s, at most {max(counts):.2f} (0.5)")
    extra, grabbing = median(loads[True]) - median(loads[False]), grabbing_load()
    print(f"of a core: {grabbing:.1%} to grab, and {extra - grabbing:.1%} for the rest (5%)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, VirtualMonitor(1920, 1080) as virtual:
        main(Path(temporary), virtual)
