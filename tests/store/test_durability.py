"""What a power cut could lose is flushed in time, and only its own version trusts a cache."""

import errno
import os
import stat
import sys
import threading

import pytest

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.store.files import replace_file
from huntui.store.logs import log_format


@pytest.fixture
def flushes(monkeypatch):
    """The status of each file or folder, at the moment that it was flushed."""
    flushed, really_flush = [], os.fsync

    def fsync(descriptor):
        flushed.append(os.fstat(descriptor))
        really_flush(descriptor)

    monkeypatch.setattr(os, "fsync", fsync)
    return flushed


def is_flushed(path, flushes):
    now = path.stat()
    return any(os.path.samestat(then, now) and then.st_size == now.st_size for then in flushes)


@pytest.fixture
def timers(monkeypatch):
    """Each timer that was started. None goes off until the test calls its function."""
    started = []
    monkeypatch.setattr(threading.Timer, "start", lambda timer: started.append(timer))
    return started


@pytest.fixture
def log(tracker):
    return tracker.store.paths.log(tracker.create("Mew", tracker.catalog.odds(Recipe())).id)


def test_a_file_is_flushed_whole_before_it_takes_the_old_ones_place(tmp_path, monkeypatch):
    path, seen = tmp_path / "file", []
    path.write_bytes(b"old")

    def fsync(descriptor):
        if stat.S_ISREG((status := os.fstat(descriptor)).st_mode):
            seen.append((status.st_size, path.read_bytes()))

    monkeypatch.setattr(os, "fsync", fsync)
    replace_file(path, b"newer")
    assert seen == [(len(b"newer"), b"old")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot open a folder.")
def test_its_folder_is_flushed_after_that(tmp_path, monkeypatch):
    path, seen = tmp_path / "file", []
    path.write_bytes(b"old")

    def fsync(descriptor):
        if os.path.samestat(os.fstat(descriptor), tmp_path.stat()):
            seen.append(path.read_bytes())

    monkeypatch.setattr(os, "fsync", fsync)
    replace_file(path, b"newer")
    assert seen == [b"newer"]


def test_a_new_hunt_its_tab_and_the_backup_are_flushed(huntui, home, flushes):
    huntui("new Mew")
    [log], [backup] = (home / "hunts").iterdir(), (home / "backups").iterdir()
    for path in (log, home / "tabs.toml", backup):
        assert is_flushed(path, flushes), path


def test_presses_are_flushed_within_a_second_by_one_timer(tracker, log, flushes, timers):
    for _ in range(2):
        tracker.change(log.stem, edits.press)
        tracker.change(log.stem, edits.press)
        assert not is_flushed(log, flushes)  # A press does not wait for the disk.
        [timer] = timers
        assert timer.interval < 1
        timers.pop().function()
        assert is_flushed(log, flushes)


def test_a_command_flushes_its_press_before_it_ends(huntui, log, flushes, timers):
    huntui("add")
    assert is_flushed(log, flushes)


def test_a_flush_that_fails_is_reported(huntui, log, timers, monkeypatch):
    def fail(_):
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    monkeypatch.setattr(os, "fsync", fail)
    warnings = huntui.run("add").err.splitlines()
    assert any("may not be on the disk" in each and str(log) in each for each in warnings)


def test_a_checkpoint_is_trusted_only_by_the_version_that_made_it(huntui, monkeypatch):
    huntui("new Mew --start 7")
    really_decode = log_format.decode
    # The next version reads the same bytes differently.
    monkeypatch.setattr(
        log_format, "decode", lambda data: really_decode(data.replace(b":7,", b":8,"))
    )
    assert huntui.json("show")["count"] == 7
    monkeypatch.setattr("huntui.store.logs.checkpoint.__version__", "99.0")
    assert huntui.json("show")["count"] == 8
