"""A change to several hunts is on all or on none, wherever its writing stops."""

import errno
import os
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from huntui.errors import StoreError
from huntui.hunt.editing import edits
from huntui.store.logs.log import Log
from huntui.store.store import Store
from huntui.tracker import Tracker


class Killed(BaseException):
    pass


@pytest.fixture
def ids(huntui):
    ids = [huntui.json(f"new H{step} --step {step}")["id"] for step in (1, 2, 3)]
    huntui("link H1 H2 H3")
    huntui("add 6")
    return ids


def totals(home, ids):
    """As a program that only reads sees them, the last to be written first."""
    reader = Tracker(Store(home))
    return [reader.hunt(each).total for each in reversed(ids)][::-1]


def kill_at(patch, moment):
    """The moments are just before and just after each write."""
    moments = iter(range(100))

    def mortal(write):
        def wrapper(*args, **options):
            if threading.current_thread() is not threading.main_thread():  # A checkpoint.
                write(*args, **options)
                return
            if next(moments) == moment:
                raise Killed
            write(*args, **options)
            if next(moments) == moment:
                raise Killed

        return wrapper

    for owner, name in ((Path, "replace"), (Log, "append"), (Path, "unlink"), (Log, "cut_to")):
        patch.setattr(owner, name, mortal(getattr(owner, name)))


def fill_disk(patch, hunt_id):
    append = Log.append

    def failing(log, lines):
        if log.path.stem == hunt_id:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        append(log, lines)

    patch.setattr(Log, "append", failing)


CHANGES = {
    "press": (lambda tracker, hunt_id: tracker.count(hunt_id, edits.press), [7, 8, 9]),
    "burst": (lambda tracker, hunt_id: tracker.count(hunt_id, edits.press, 3), [9, 12, 15]),
    "undo": (Tracker.undo, [0, 0, 0]),
}


@pytest.mark.parametrize("moment", range(10))
@pytest.mark.parametrize("name", CHANGES)
def test_a_kill_at_each_write(huntui, home, ids, tracker, monkeypatch, name, moment):
    change, after = CHANGES[name]
    with monkeypatch.context() as patch:
        kill_at(patch, moment)
        with pytest.raises(Killed):
            change(tracker, ids[0])
    with monkeypatch.context() as patch, suppress(Killed):
        kill_at(patch, 1)  # Whoever completes it may be killed too.
        totals(home, ids)
    assert totals(home, ids) == (after if moment else [6, 6, 6])
    assert not (home / "intent.json").exists()
    assert huntui.run("doctor").code == 0


@pytest.mark.parametrize("cut", [1, 30, -5, -1])
def test_a_kill_within_a_line(home, ids, tracker, monkeypatch, cut):
    append = Log.append

    def torn(log, lines):
        append(log, lines[:cut] if log.path.stem == ids[1] else lines)
        if log.path.stem == ids[1]:
            raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(Log, "append", torn)
        with pytest.raises(Killed):
            tracker.count(ids[0], edits.press)
    assert totals(home, ids) == [7, 8, 9]


@pytest.mark.parametrize("full", range(3))
def test_a_full_disk_leaves_it_on_none(home, ids, tracker, monkeypatch, full):
    with monkeypatch.context() as patch:
        fill_disk(patch, ids[full])
        with pytest.raises(StoreError, match="Not saved"):
            tracker.count(ids[0], edits.press)
    assert [tracker.hunt(each).total for each in ids] == totals(home, ids) == [6, 6, 6]
    tracker.count(ids[0], edits.press)
    assert totals(home, ids) == [7, 8, 9]
    assert tracker.store.take_warnings() == []


@pytest.mark.parametrize("moment", range(7, 13))
def test_a_kill_while_a_failed_press_is_taken_back(home, ids, tracker, monkeypatch, moment):
    with monkeypatch.context() as patch:
        fill_disk(patch, ids[2])
        kill_at(patch, moment)
        with pytest.raises(Killed):
            tracker.count(ids[0], edits.press)
    assert totals(home, ids) == ([6, 6, 6] if moment == 12 else [7, 8, 9])


def test_a_press_that_cannot_be_completed_waits_and_others_count(huntui, home, ids, monkeypatch):
    huntui("new Alone")
    with monkeypatch.context() as patch:
        kill_at(patch, 3)
        with pytest.raises(Killed):
            Tracker(Store(home)).count(ids[0], edits.press)
    with monkeypatch.context() as patch:
        fill_disk(patch, ids[1])
        code, out, err = huntui.run("add --hunt Alone")
        assert (code, out[:8]) == (0, "Alone: 1")
        assert "has yet to reach" in err
        assert huntui.run("add --hunt H1").code == 1
    assert totals(home, ids) == [7, 8, 9]


def test_an_intent_lost_to_a_power_cut_is_a_warning(huntui, home, ids):
    (home / "intent.json").write_bytes(b"\0" * 40)
    assert "power cut" in huntui.run("add").err
    assert totals(home, ids) == [7, 8, 9]
