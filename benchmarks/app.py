"""The real app in a pseudo-terminal, interleaved with the floor. Linux only.

python -m benchmarks.app
"""

import compileall
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from PIL import Image

import huntui
from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.pictures.choosing import set_picture
from huntui.store.settings import write_settings
from huntui.store.store import Store
from huntui.tracker import Tracker
from tests.real_terminal.terminal import HUNTUI, Terminal

ROUNDS = 15
PRESSES = 12
IDLE_SECONDS = 20
SIZE = (140, 40)  # Room for the picture and every side pane.
STORES = ("flat", "gacha", "table", "large", "stream")
FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]
COUNT = r" (\d[\d,]*) (?:attempt|encounter|pull|chest)s?(?!,)"
PICTURE = r"│ +▀{16}"

Times = dict[tuple[str, str], list[float]]


def make_picture(file: Path) -> str:
    """No two cells are alike, which is the most work to draw."""
    Image.merge("RGB", [Image.effect_noise((96, 96), 80) for _ in "RGB"]).save(file)
    return str(file)


def make_store(home: Path, preset: str, presses: int = 0, others: int = 0) -> None:
    tracker = Tracker(Store(home))
    odds = tracker.catalog.odds(Recipe(preset))
    for number in range(others):
        tracker.create(f"Hunt {number}", odds, edits.add(number + 1))
    picture = set_picture(tracker.store.paths, make_picture(home.with_suffix(".png")))
    hunt = tracker.create("Timed", odds, edits.add(30), picture)
    for _ in range(presses // 2000):
        tracker.count(hunt.id, edits.press, 2000)
    tracker.back_up()
    tracker.store.close()


def time_app(times: Times, name: str, argv: list[str], home: Path) -> None:
    with Terminal(argv, SIZE, HUNTUI_HOME=str(home)) as terminal:
        times[name, "start"].append(terminal.wait_for(COUNT) - terminal.started)
        # The sitting's count is on show too. It is smaller, and is painted after the hunt's.
        count = max(int(each.replace(",", "")) for each in re.findall(COUNT, terminal.text))
        if argv != FLOOR:
            times[name, "picture"].append(terminal.wait_for(PICTURE) - terminal.started)
        terminal.rest(1)
        keys = [("press", " ", 1)] * PRESSES + [("undo", "u", -1)] * PRESSES * (argv != FLOOR)
        for measure, key, change in keys:
            count += change
            sent = terminal.send(key)
            times[name, measure].append(terminal.wait_for(f" {count:,} [acep]") - sent)
            terminal.rest(0.09)
        terminal.send("\x11")
        terminal.wait_for_exit()


def time_command(home: Path, *words: str, stdin: bytes = b"") -> float:
    started = time.perf_counter()
    env = os.environ | {"HUNTUI_HOME": str(home)}
    subprocess.run([*HUNTUI, *words], env=env, input=stdin, capture_output=True, check=True)
    return time.perf_counter() - started


def idle(argv: list[str], home: Path) -> str:
    with Terminal(argv, SIZE, HUNTUI_HOME=str(home)) as terminal:
        terminal.wait_for(COUNT)
        terminal.send(" ")
        terminal.rest(7)
        process = Path(f"/proc/{terminal.process.pid}")

        def busy_seconds() -> float:
            tasks = process.glob("task/*/schedstat")
            return sum(int(task.read_text("ascii").split()[0]) for task in tasks) / 1e9

        before = busy_seconds()
        terminal.rest(IDLE_SECONDS)
        share = (busy_seconds() - before) / IDLE_SECONDS
        kilobytes = re.findall(r"VmRSS:\s+(\d+)", (process / "status").read_text("ascii"))[0]
        return f"{share:.2%} of a core, {int(kilobytes) / 1024:.0f} MB"


def main(folder: Path) -> None:
    compileall.compile_dir(Path(huntui.__file__).parent, quiet=1)  # As installing does.
    make_store(folder / "flat", "sv/wild")
    make_store(folder / "gacha", "genshin/character")
    make_store(folder / "table", "osrs/barrows")
    make_store(folder / "large", "sv/wild", presses=300_000, others=499)
    make_store(folder / "stream", "sv/wild")
    write_settings(folder / "stream" / "settings.toml", {"stream.folder": "stream"})
    times: Times = defaultdict(list)
    for _ in range(ROUNDS):
        time_app(times, "floor", FLOOR, folder)
        for name in STORES:
            time_app(times, name, HUNTUI, folder / name)
            times[name, "add"] += [time_command(folder / name, "add") for _ in range(2)]
            times[name, "add --hunt"].append(time_command(folder / name, "add", "--hunt", "timed"))

    def compare(ours: tuple[str, str], theirs: tuple[str, str], target: float) -> None:
        a, b = median(times[ours]), median(times[theirs])
        verdict = "ok" if a / b <= target else "MISSED"
        names = f"{' '.join(ours)} / {' '.join(theirs)}"
        print(
            f"{names:<36}{a * 1000:7.1f} / {b * 1000:5.1f} ms = {a / b:.2f}  {verdict} ({target})"
        )

    for name in ("flat", "gacha", "table", "stream"):
        compare((name, "start"), ("floor", "start"), 1.4)
        compare((name, "press"), ("floor", "press"), 2)
        compare((name, "add"), ("floor", "start"), 0.45)
        print(f"{name} picture, after the launch: {median(times[name, 'picture']) * 1000:.0f} ms")
    for measure in ("start", "press", "undo", "add", "add --hunt"):
        compare(("large", measure), ("flat", measure), 1.3)
    programs = dict.fromkeys(STORES, HUNTUI) | {"floor": FLOOR}
    with ThreadPoolExecutor(len(programs)) as pool:  # Idle programs do not hinder each other.
        idles = {name: pool.submit(idle, argv, folder / name) for name, argv in programs.items()}
    for name, result in idles.items():
        print(f"idle, {name}: {result.result()}")
    seconds = time_command(folder / "flat", "add", "-", stdin=b"\n" * 100_000)
    print(f"add -: {100_000 / seconds:,.0f} lines a second")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
