"""A syncing service's conflicted copy in the folder of hunts is part of its hunt."""

import json
import os
import shutil

import pytest

from huntui.errors import BusyError
from huntui.hunt.editing import edits
from huntui.store import repair
from huntui.store.backups import KEPT, list_backups
from huntui.store.store import Store
from tests.store.machines import Machine, meet_by_folder
from tests.store.test_migration import CREATED, added, old_event

ID = "0123456789abcdef"
DROPBOX = f"{ID} (Misty's conflicted copy 2026-03-01)"
NAMES = [
    DROPBOX,
    f"{ID}.sync-conflict-20260301-120000-ABCDEFG",
    f"{ID}-PC",
    f"{ID} (1)",
    f"{ID} 2",
    f"Kopie von {ID}",
    "a",
]
OURS, THEIRS = CREATED + added(1, 100) + added(2, 10), CREATED + added(1, 100) + added(3, 50)
DELETED = old_event(4, "details", deleted=True)


@pytest.fixture
def put(home):
    def put(name, data):
        (path := home / "hunts" / f"{name}.jsonl").write_bytes(data)
        return path

    (home / "hunts").mkdir(parents=True)
    put(ID, OURS)
    return put


@pytest.fixture
def machine(put, home, clock):
    machine = Machine(home, clock)
    yield machine
    machine.tracker.close()


def totals(huntui):
    return [(hunt["id"], hunt["total"]) for hunt in huntui.json("list")]


def logs(home):
    return sorted(path.stem for path in (home / "hunts").iterdir())


def old_export(path, **hunts):
    listed = [
        {"id": name, "events": list(map(json.loads, log.splitlines()[1:]))}
        for name, log in hunts.items()
    ]
    path.write_text(json.dumps({"huntui": "backup", "format": 1, "hunts": listed}), "utf-8")
    return path


@pytest.mark.parametrize("name", NAMES)
def test_a_copy_is_taken_in_and_kept(huntui, put, home, name):
    put(name, THEIRS)
    assert '"Mew" has taken in 1 event' in huntui.run("show").err
    assert totals(huntui) == [(ID, 160)] and logs(home) == [ID]
    assert THEIRS in [path.read_bytes() for path in (home / "originals").iterdir()]
    assert huntui.json("doctor")["problems"] == []


def test_copies_in_the_present_format_count_each_press_once(huntui, put, home):
    huntui("add 1")
    log, copies = home / "hunts" / f"{ID}.jsonl", {}
    shared = log.read_bytes()
    for name in NAMES:
        huntui("add 2")
        copies[name] = log.read_bytes()
        log.write_bytes(shared)
    shutil.rmtree(home / "cache")
    for name, data in copies.items():
        put(name, data)
    huntui("add 1000")
    assert totals(huntui) == [(ID, 1111 + 2 * len(NAMES))] and logs(home) == [ID]


def test_a_copy_that_cannot_be_taken_in_yet_is_no_second_hunt(huntui, put, home, monkeypatch):
    def busy(*_):
        raise BusyError("Locked.")

    put(DROPBOX, THEIRS)
    with monkeypatch.context() as patch:
        patch.setattr(Store, "locked", busy)
        assert "must wait" in huntui.run("list").err
        assert totals(huntui) == [(ID, 110)] and logs(home) == [ID, DROPBOX]
    assert totals(huntui) == [(ID, 160)]


def test_a_copy_from_a_newer_huntui_is_left_alone(huntui, put, home):
    put(DROPBOX, THEIRS.replace(b'"format":1', b'"format":99'))
    assert "newer huntui" in huntui.run("add").err
    assert totals(huntui) == [(ID, 111)] and logs(home) == [ID, DROPBOX]


@pytest.mark.parametrize("kept", [0, 40, -9])
def test_a_half_arrived_copy_waits_for_the_rest_but_not_for_ever(huntui, put, home, kept):
    put(DROPBOX, THEIRS[:kept])
    assert totals(huntui) == [(ID, 110)] and logs(home) == [ID, DROPBOX]
    put(DROPBOX, THEIRS)
    assert totals(huntui) == [(ID, 160)] and logs(home) == [ID]
    os.utime(put(DROPBOX, THEIRS[:kept]), (1e9, 1e9))
    assert totals(huntui) == [(ID, 160)] and logs(home) == [ID]


def test_a_copy_fills_a_log_that_was_emptied(huntui, put):
    put(ID, b"")
    put(DROPBOX, THEIRS)
    assert totals(huntui) == [(ID, 150)]


def test_another_hunt_with_a_name_like_a_copy_stays(huntui, put):
    put(f"{ID} 2", THEIRS.replace(b'"id":"e', b'"id":"x'))
    assert totals(huntui) == [(ID, 110), (f"{ID} 2", 150)]


def test_a_tab_on_the_copy_moves_to_its_hunt(huntui, put, home):
    huntui("new Abra")
    put(DROPBOX, THEIRS)
    (home / "tabs.toml").write_text(f'open = ["{DROPBOX}"]\nactive = "{DROPBOX}"', "utf-8")
    huntui("show")
    assert huntui.run("add").err == "" and totals(huntui)[0] == (ID, 161)


def test_a_copy_that_was_deleted_leaves_its_hunt_out_of_the_trash(huntui, put):
    put(DROPBOX, THEIRS + DELETED)
    assert totals(huntui) == [(ID, 160)]


def test_no_log_is_opened_to_look_for_copies_while_all_names_are_our_own(machine, monkeypatch):
    monkeypatch.setattr(Store, "_beginning", None)
    monkeypatch.delattr(Store, "locked")
    machine.tracker.take_in_copies()
    assert machine.tracker.store.ids() == [ID]


@pytest.mark.parametrize("name", NAMES)
def test_an_export_that_holds_a_copy_imports_as_one_hunt(huntui, tmp_path, name):
    path = old_export(tmp_path / "old.json", **{name: THEIRS + DELETED, ID: OURS})
    assert huntui.json("import", path)["created"] == 1
    assert totals(huntui) == [(ID, 160)]
    assert not huntui.json("import", path)["written"]


@pytest.mark.parametrize("name", [DROPBOX, f"{ID} 2"])
def test_an_export_of_only_the_copy_goes_to_its_hunt(huntui, put, home, tmp_path, name):
    assert huntui.json("import", old_export(tmp_path / "o.json", **{name: THEIRS}))["updated"] == 1
    assert logs(home) == [ID] and totals(huntui) == [(ID, 160)]


def test_a_backup_that_holds_a_copy_restores_one_hunt_and_makes_way(machine, put, home, clock):
    tracker = machine.tracker
    put(DROPBOX, THEIRS + DELETED)
    tracker.back_up()
    [first] = list_backups(tracker.store.paths)
    shutil.rmtree(home / "hunts")
    repair.mend(tracker.store, [first.stem])
    assert logs(home) == [ID] and [hunt.total for hunt in tracker.hunts()] == [160]
    assert repair.mend(tracker.store, [first.stem]) == ["There was nothing to mend."]
    repair.check(tracker.store)
    assert tracker.store.take_warnings() == []
    for _ in range(KEPT):
        clock.skip(days=1)
        tracker.back_up()
    assert not first.exists()


def test_a_machine_with_only_the_copy_syncs_to_one_hunt(machine, home, tmp_path, clock):
    (tmp_path / "far" / "hunts").mkdir(parents=True)
    (tmp_path / "far" / "hunts" / f"{ID} 2.jsonl").write_bytes(THEIRS)
    far = Machine(tmp_path / "far", clock)
    for total in (160, 161):
        meet_by_folder(far, machine)
        assert far.shown() == machine.shown() and logs(home) == logs(far.home) == [ID]
        assert far.tracker.change(ID, edits.press).hunt.total == total + 1
    far.tracker.close()
