"""A writer killed at a random moment, hundreds of times."""

import random
import subprocess
import sys

from huntui.store.settings import read_settings
from huntui.store.store import Store
from huntui.tracker import Tracker

# It forks once loaded, so that each kill lands in the writing and not in the imports.
WRITER = """
import os, signal, sys, time
import tomli_w, tomlkit, huntui.stream
from huntui.hunt.editing import edits
from huntui.store.settings import write_settings
from huntui.store.store import Store
from huntui.tracker import Tracker

parent = os.getpid()
for line in sys.stdin:
    if child := os.fork():
        time.sleep(float(line))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        os.write(1, b"killed\\n")
        continue
    tracker = Tracker(Store())
    hunt_id = tracker.pick(None)
    while os.getppid() == parent:  # An orphan would write for ever.
        count = tracker.count(hunt_id, edits.press).hunt.count
        os.write(1, b"%d\\n" % count)
        if count % 2:
            tracker.store.log(hunt_id).save_checkpoint()
        if count % 5 == 0:
            write_settings(tracker.store.paths.settings, {"bell": True, "stream.folder": "obs"})
        if count % 7 == 0:
            tracker.arrange_tabs(lambda tabs: tabs)
    break
"""


def test_no_press_shown_is_lost(huntui, home):
    hunt_id, count, chance = huntui.json("new A")["id"], 0, random.Random(7)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-c", WRITER], **pipes) as writer:
        for kills in range(3000):
            if kills >= 300 and count > 300:  # A slow machine needs more kills for as many presses.
                break
            print(chance.uniform(0.005, 0.05), file=writer.stdin, flush=True)
            shown = max([count, *map(int, iter(writer.stdout.readline, "killed\n"))])
            store = Store(home)
            count = Tracker(store).hunt(hunt_id).count
            assert shown <= count <= shown + 1
            assert store.tabs().front == hunt_id
            assert read_settings(home / "settings.toml")[1] == []
    log = store.log(hunt_id)
    log.replay()
    assert log.folded.hunt.count == count > 300


def test_a_linked_press_is_on_both_or_on_neither(huntui, home):
    b, a = (huntui.json(command)["id"] for command in ("new B --step 2", "new A"))
    huntui("link A B")
    count, cut_short, chance = 0, 0, random.Random(7)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-c", WRITER], **pipes) as writer:
        for kills in range(3000):
            if kills >= 100 and cut_short >= 5:
                break
            print(chance.uniform(0.005, 0.05), file=writer.stdin, flush=True)
            shown = max([count, *map(int, iter(writer.stdout.readline, "killed\n"))])
            cut_short += (home / "intent.json").exists()
            reader = Tracker(Store(home))
            doubled, count = reader.hunt(b).count, reader.hunt(a).count
            assert doubled == 2 * count
            assert shown <= count <= shown + 1
    assert cut_short >= 5
