import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from huntui.store.files import locking
from huntui.store.settings import write_settings
from huntui.store.sources.followed import FollowedFile, write_followed
from tests.exchange.loot_lines import append, line, lines

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="only a console sends signals")


@pytest.fixture
def start(huntui):
    huntui("new Mew")
    with ExitStack() as stack:

        def start(words):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            process = subprocess.Popen(
                [sys.executable, "-m", "huntui", *words.split()], encoding="utf-8", **pipes
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def send(process, text):
    process.stdin.write(text)
    process.stdin.flush()


def test_with_nothing_turned_on_it_says_how_to_turn_something_on(huntui):
    assert "No source is turned on. Set one up" in huntui.refused("listen")


def test_lines_count_and_reach_the_stream_and_the_backup(start, home):
    write_settings(home / "settings.toml", {"stream.folder": "obs"})
    for backup in home.glob("backups/*"):
        backup.unlink()
    process = start("listen -")
    send(process, "\n\n")
    assert "Mew: 2 attempts" in process.stdout.readline()
    while not (text := home / "obs" / "active.txt").exists() or text.read_text("utf-8") != "2":
        time.sleep(0.02)
    while not list(home.glob("backups/*.zip")):
        time.sleep(0.02)
    out, err = process.communicate("unended")
    assert (process.returncode, err) == (0, "huntui: Listening: stdin. Press ctrl+c to stop.\n")
    assert "Mew: 3 attempts" in out and text.read_text("utf-8") == "3"


def test_a_pause_is_said_at_the_start_and_so_is_its_end(start, huntui, home):
    (home / "paused").touch()
    process = start("listen -")
    assert "Listening" in process.stderr.readline()
    assert "The sources are PAUSED" in process.stderr.readline()
    send(process, "\n")
    assert "not counted" in process.stderr.readline()
    (home / "paused").unlink()
    assert "count again" in process.stderr.readline()
    process.communicate("\n")
    assert huntui.json("show")["total"] == 1


@posix_only
def test_it_follows_files_and_syncs_to_the_end(start, huntui, home, tmp_path, monkeypatch):
    def on_the_laptop(*words):
        with monkeypatch.context() as patch:
            patch.setenv("HUNTUI_HOME", str(tmp_path / "laptop"))
            return huntui.json(*words)

    on_the_laptop("new Zubat")
    on_the_laptop("sync", tmp_path / "box")
    write_settings(home / "settings.toml", {"sync.folder": str(tmp_path / "box")})
    process = start("listen --json")
    assert json.loads(process.stdout.readline())["action"] == "sync"
    (log := tmp_path / "boss.log").write_text(lines(1, 3))
    write_followed(home / "following.toml", [FollowedFile(str(log))])
    assert json.loads(process.stdout.readline())["hunts"][0]["total"] == 3
    append(log, line(4))
    assert json.loads(process.stdout.readline())["hunts"][0]["total"] == 4
    log.unlink()
    assert "Listening: sync." in process.stderr.readline()
    assert "Still following" in process.stderr.readline()
    process.terminate()
    assert (process.communicate(), process.returncode) == (("", ""), 0)
    assert huntui.json("show")["name"] == "Mew"
    on_the_laptop("sync", tmp_path / "box")
    assert on_the_laptop("show --hunt", "General Graardor")["total"] == 4


@posix_only
@pytest.mark.parametrize(("words", "code"), [("listen -", 0), ("add -", 130)])
def test_lines_that_wait_for_the_lock_are_saved_on_ctrl_c(start, huntui, home, words, code):
    process = start(words)
    send(process, "\n")
    while not huntui.json("show")["total"]:
        time.sleep(0.02)
    with locking(home / "lock", 30, if_busy=""):
        send(process, "\n\n")
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        time.sleep(0.5)
    assert (process.wait(), huntui.json("show")["total"]) == (code, 3)
