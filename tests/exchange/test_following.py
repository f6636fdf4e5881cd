import json
import signal
import subprocess
import sys
import time

import pytest

from huntui.errors import StoreError
from huntui.exchange import importing
from huntui.exchange.following import Follower, bring_in, changed_hunts
from tests.exchange.loot_lines import append, line, lines


@pytest.fixture
def log(tmp_path):
    (path := tmp_path / "boss.log").write_text(lines(1, 3))
    return path


class Followed:
    """A follower, and what its face would say."""

    def __init__(self, path, tracker):
        self._words = []
        self.follower = Follower(
            path, lambda: self._words.extend(changed_hunts(bring_in(path, tracker).report))
        )

    def said(self, looks=3):
        self._words = []
        for _ in range(looks):
            self.follower.look()
        return self._words


def test_a_half_written_line_waits_for_its_end(log, tracker):
    followed = Followed(log, tracker)
    assert followed.said() == ["General Graardor: new: 0 drops; total 3."]
    kill = line(4, "Bandos hilt")
    append(log, kill[:90])
    assert followed.said(20) == []
    append(log, kill[90:])
    assert followed.said() == ["General Graardor: adds 1 kill, with Bandos hilt; total 4."]


@pytest.mark.parametrize("spoil", [lambda log: log.unlink(), lambda log: log.write_text("")])
def test_only_a_problem_that_lasts_is_one(log, tracker, spoil):
    followed = Followed(log, tracker)
    followed.said()
    spoil(log)
    assert (followed.said(), followed.follower.problem) == ([], "")
    assert followed.said(40) == []
    assert "boss.log" in followed.follower.problem
    log.write_text(lines(3, 5))
    assert followed.said() == ["General Graardor: adds 2 kills; total 5."]
    assert not followed.follower.problem


def test_a_file_that_is_missing_from_the_start_is_a_problem(tmp_path, tracker):
    followed = Followed(tmp_path / "gone.log", tracker)
    followed.said(20)
    assert "gone.log" in followed.follower.problem


def test_a_locked_file_is_read_once_it_is_free(log, tracker, monkeypatch):
    def locked(path):
        raise StoreError(f"Cannot read {path}: Permission denied.")

    followed = Followed(log, tracker)
    with monkeypatch.context() as patch:
        patch.setattr(importing, "read_file", locked)
        assert followed.said() == []
    assert len(followed.said()) == 1


def test_any_kind_of_file_can_be_followed(tmp_path, tracker):
    followed = Followed(path := tmp_path / "Ralts.txt", tracker)
    for count in (9, 1234):
        path.write_text(str(count))
        followed.said()
        assert [hunt.total for hunt in tracker.hunts()] == [count]


def test_mistakes_in_the_command_end_it(huntui, log):
    assert "--dry-run" in huntui.refused("import --follow --dry-run", log)
    assert huntui.run("import --follow", log.with_name("typo.log")).code == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Only a console can send ctrl+c there.")
def test_two_real_followers_count_each_kill_once_and_stop_cleanly(huntui, log):
    def start(*more):
        return subprocess.Popen(
            [sys.executable, "-m", "huntui", "import", log, "--follow", *more],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    followers = [start(), start("--json")]
    try:
        assert all("ctrl+c" in each.stderr.readline() for each in followers)
        for number in range(4, 8):
            log.with_suffix(".new").write_text(lines(number - 2, number, {5: ["Bandos hilt"]}))
            log.with_suffix(".new").replace(log)
            while (total := huntui.json("list")[0]["total"]) < number:
                time.sleep(0.05)
            assert total == number
        time.sleep(1)
        for each in followers:
            each.send_signal(signal.SIGINT)
        (text, errors), (objects, more_errors) = (each.communicate() for each in followers)
    finally:
        for each in followers:
            each.kill()
    assert ([each.returncode for each in followers], errors, more_errors) == ([0, 0], "", "")
    updates = sum(json.loads(each)["updated"] for each in objects.splitlines())
    assert text.count("adds 1 kill") + updates == 4
    [hunt] = huntui.json("list")
    assert (hunt["total"], len(hunt["finds"])) == (7, 1)
