"""Memory and undo times on a hunt of 1,500,000 presses, in each format. Linux only.

python -m benchmarks.long_log
"""

import compileall
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

import huntui
from huntui.hunt.editing.marking import amend
from huntui.hunt.events import Attempts
from huntui.hunt.hunt import Hunt
from huntui.store.logs.log_format import Saved
from huntui.store.store import Store
from huntui.tracker import Tracker

SITTINGS = 3000
PRESSES_A_SITTING = 500
UNDOS = 3000
MOST_MEGABYTES = 250
MOST_SECONDS = 0.5
HUNT = "long"
OLDEST_ENTRY = "00000000000000a1"
START = datetime(2022, 1, 1, tzinfo=UTC)


def events_of_years(version: int) -> Iterator[dict[str, Any]]:
    """Three sittings a day, each with a press that is undone, and a phase in every eighth."""
    ids, at = random.Random(0), START

    def event(kind: str, **fields: Any) -> dict[str, Any]:
        stamp = {"stamp": round(at.timestamp() * 1e6)} if version == 2 else {}
        return {"kind": kind, "id": ids.randbytes(8).hex(), **stamp, "at": at, **fields}

    yield event("details", name="Long", part_of="creation")
    yield event("odds", odds=Hunt.blank(HUNT).odds, part_of="creation")
    for sitting in range(1, SITTINGS + 1):
        at = START + timedelta(hours=8 * sitting)
        for _ in range(PRESSES_A_SITTING + 1):
            at += timedelta(milliseconds=4321)
            yield (press := event("attempts", amount=1, origin="press"))
        at += timedelta(seconds=1)
        yield event("undo", target=press["id"])
        if sitting % 8 == 1:
            at += timedelta(seconds=1)
            place = {"attempt": sitting * PRESSES_A_SITTING} if version == 2 else {}
            phase = event("mark", mark="phase", **place)
            yield phase | {"id": OLDEST_ENTRY} if sitting == 1 else phase


def write_log(home: Path, version: int) -> None:
    (home / "hunts").mkdir(parents=True)
    with (home / "hunts" / f"{HUNT}.jsonl").open("wb") as file:
        file.write(b'{"huntui":"hunt","format":%d}\n' % version)
        file.writelines(msgspec.json.encode(event) + b"\n" for event in events_of_years(version))


def report(what: str, seconds: float, megabytes: float = 0, *, is_timed: bool = True) -> None:
    is_missed = megabytes > MOST_MEGABYTES or (is_timed and seconds > MOST_SECONDS)
    memory = f"{megabytes:.0f} MB" if megabytes else ""
    print(f"{what:<48}{seconds:7.3f} s{memory:>8}  {'MISSED' if is_missed else 'ok'}")


def command(home: Path, what: str, *words: str, is_timed: bool = True) -> None:
    started = time.perf_counter()
    env = os.environ | {"HUNTUI_HOME": str(home)}
    argv = [sys.executable, "-m", "huntui", *words]
    with subprocess.Popen(argv, env=env, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"huntui {' '.join(words)} failed.")
    report(what, time.perf_counter() - started, usage.ru_maxrss / 1024, is_timed=is_timed)


def seconds_of(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def in_one_process(home: Path) -> None:
    tracker = Tracker(Store(home))
    undo, redo = partial(tracker.undo, HUNT), partial(tracker.redo, HUNT)
    rename = partial(tracker.change, HUNT, amend(OLDEST_ENTRY, name="Zubat", attempt=7))
    report(f"the slowest of {UNDOS:,} undos in a row", max(seconds_of(undo) for _ in range(UNDOS)))
    report("a redo after them", seconds_of(redo))
    report("amending the oldest entry", seconds_of(rename))
    report("undoing that", seconds_of(undo))
    old = Attempts(1, "press", id="old", stamp=round(START.timestamp() * 1e6) + 10**9, at=START)
    merge = partial(tracker.merge, HUNT, [Saved.of(old)])
    report("merging a press of the first day", seconds_of(merge), is_timed=False)
    report("an undo after that", seconds_of(undo))
    tracker.close()


def main(folder: Path) -> None:
    compileall.compile_dir(Path(huntui.__file__).parent, quiet=1)  # As installing does.
    for version in (2, 1):
        write_log(home := folder / str(version), version)
        run = partial(command, home)
        run(f"format {version}: show, with no cache", "show", is_timed=False)
        run("  the first undo, with the day's backup", "undo", is_timed=False)
        run("  undo", "undo")
        run("  amend the oldest entry", "amend", OLDEST_ENTRY, "--note", "Late")
    command(folder / "2", "doctor", "doctor", is_timed=False)
    # Last, as a child's peak memory is never less than its parent's.
    in_one_process(folder / "2")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
