import errno
import hashlib
import json
import shutil
from pathlib import Path

import pytest

from huntui.catalog.odds import Recipe
from huntui.hunt.hunt import FIRST_HUNT
from huntui.store.store import Store
from huntui.sync import rounds
from huntui.sync.folder import SharedFolder
from huntui.sync.log_tail import LogTail
from huntui.tracker import Tracker

RELEASED = Path(__file__).parent.parent / "store"


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def put_parcel(folder, hunt_id, data):
    path = folder / "huntui-sync" / hunt_id / f"1-{hashlib.sha256(data).hexdigest()[:24]}-a.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def test_two_machines_agree_and_send_only_what_is_new(desk, couch):
    _, created = desk.sync()
    assert couch.sync() == (created, 0)
    desk.huntui("add 10")
    couch.huntui("add 50")
    assert [desk.sync(), couch.sync(), desk.sync()] == [(0, 1), (1, 1), (1, 0)]
    assert desk.totals() == couch.totals() == [("Ralts", 160)]
    assert desk.sync() == couch.sync() == (0, 0)


def test_a_copied_data_folder_rewrites_nothing(desk, couch, folder):
    desk.sync()
    desk.huntui("add 1")
    shutil.copytree(desk.home, couch.home)
    for machine, amount in [(desk, 10), (couch, 20), (desk, 30), (couch, 40)]:
        before = files_in(folder)
        machine.huntui("add", amount)
        machine.sync()
        assert before.items() < files_in(folder).items()
    desk.sync()
    assert desk.totals() == couch.totals() == [("Ralts", 201)]


@pytest.mark.parametrize("kept", [0, 30, -5])
def test_a_half_arrived_file_waits_and_so_does_a_hunt_without_its_start(desk, couch, folder, kept):
    desk.sync()
    [(first, (data, _))] = files_in(folder).items()
    desk.huntui("add 5")
    desk.sync()
    first.write_bytes(data[:kept])
    assert couch.sync() == (0, 0)
    assert couch.totals() == []
    first.write_bytes(data)
    couch.sync()
    assert couch.totals() == [("Ralts", 105)]


def test_an_emptied_folder_gets_everything_again(desk, couch, folder):
    desk.huntui("new Zubat --start 7")
    desk.sync()
    shutil.rmtree(folder / "huntui-sync")
    assert "Files have gone" in desk.sync_warning()
    assert desk.sync() == (0, 0)
    couch.sync()
    assert desk.totals() == couch.totals() == [("Ralts", 100), ("Zubat", 7)]


@pytest.mark.parametrize("keeps_cache", [True, False])
def test_a_file_that_icloud_has_evicted_is_not_gone(desk, couch, folder, keeps_cache):
    desk.sync()
    [parcel] = files_in(folder)
    stub = parcel.rename(parcel.with_name(f".{parcel.name}.icloud"))
    if not keeps_cache:
        shutil.rmtree(desk.home / "cache")
    desk.huntui("add")
    result = desk.huntui.run("sync --json", folder)
    assert "iCloud has not downloaded 1 file" in result.err and "gone" not in result.err
    outcome = json.loads(result.out)
    assert (outcome["complete"], outcome["sent"]) == (False, int(keeps_cache))
    assert "iCloud" in couch.sync_warning() and couch.totals() == []
    stub.rename(parcel)
    assert desk.sync() == (0, int(not keeps_cache))
    couch.sync()
    assert couch.totals() == [("Ralts", 101)]


@pytest.mark.parametrize("tabs", ["none saved", "open", "pinned", "all closed"])
@pytest.mark.parametrize(
    ("way_on", "totals"),
    [
        ("restore --hunt Zubat", [("Ralts", 100), ("Zubat", 9)]),
        ("pin --hunt Ralts", [("Ralts", 101)]),
        ("new Abra", [("Abra", 1), ("Ralts", 100)]),
    ],
)
def test_a_press_for_a_hunt_that_was_deleted_elsewhere_is_refused(
    desk, couch, tabs, way_on, totals
):
    desk.huntui("new Zubat --start 7")
    desk.sync()
    couch.sync()
    if tabs == "all closed":
        (couch.home / "tabs.toml").write_text("open = []")
    for command in {"open": ["pin", "unpin"], "pinned": ["pin"]}.get(tabs, []):
        couch.huntui(command)
    assert couch.huntui.json("add")["name"] == "Zubat"
    desk.huntui("delete --hunt Zubat")
    desk.sync()
    assert 'Another machine moved "Zubat" to the trash' in couch.sync_warning()
    for command in ("add", "found", "undo"):
        assert '"Zubat" was the active hunt, and another machine' in couch.huntui.refused(command)
    assert couch.huntui.json("show --hunt Ralts")["total"] == 100
    couch.huntui(way_on)
    couch.huntui("add")
    assert couch.totals() == totals


def test_a_hunt_that_arrives_does_not_become_the_active_one(desk, couch):
    desk.sync()
    couch.sync()
    desk.huntui("new Zubat")
    desk.sync()
    couch.sync()
    assert couch.huntui.json("add")["name"] == "Ralts"


def test_a_folder_that_went_missing_is_not_made_again(desk, folder, tmp_path):
    desk.sync()
    folder.rename(tmp_path / "unplugged")
    desk.huntui("add")
    assert "cannot be read" in desk.sync_warning()
    assert not folder.exists()
    (tmp_path / "unplugged").rename(folder)
    assert desk.sync() == (0, 1)


def test_the_default_folder_is_the_one_in_the_settings(desk, folder):
    assert "No sync folder is set" in desk.huntui.refused("sync")
    (desk.home / "settings.toml").write_text(f"[sync]\nfolder = '{folder}'", "utf-8")
    assert not desk.huntui.json("sync")["complete"]
    folder.mkdir()
    assert desk.huntui.json("sync")["sent"] > 0


def test_a_read_only_folder_is_still_read(desk, couch, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    desk.sync()
    couch.huntui("new Abra")
    couch.huntui("new Zubat")
    with monkeypatch.context() as patch:
        patch.setattr(SharedFolder, "write", refuse)
        assert "cannot be written: Read-only" in couch.sync_warning()
    couch.sync()
    desk.sync()
    assert desk.totals() == couch.totals() == [("Abra", 0), ("Ralts", 100), ("Zubat", 0)]


def test_a_lost_cache_sends_nothing_twice(desk):
    desk.sync()
    shutil.rmtree(desk.home / "cache")
    desk.huntui("add")
    assert desk.sync() == (0, 1)


def test_a_log_that_lost_events_gets_them_back(desk):
    older = desk.log.read_bytes()
    desk.huntui("add 5")
    desk.sync()
    desk.log.write_bytes(older)
    desk.huntui("add 7")
    assert "it has lost 1 event" in desk.sync_warning()
    assert desk.totals() == [("Ralts", 112)]


def test_an_idle_round_reads_no_log_and_takes_no_lock(desk, folder, monkeypatch):
    desk.sync()
    put_parcel(folder, desk.log.stem, b"whole")
    max(files_in(folder), key=lambda path: path.name.startswith("1-")).write_bytes(b"half")
    for owner, name in [(LogTail, "__iter__"), (Store, "log"), (Store, "locked")]:
        monkeypatch.delattr(owner, name)
    assert desk.sync() == (0, 0)


def test_a_long_log_travels_in_several_parcels(desk, couch, folder, monkeypatch):
    monkeypatch.setattr(rounds, "_PARCEL_BYTES", 1000)
    monkeypatch.setattr(rounds, "_EVENTS_IN_A_MERGE", 12)
    for _ in range(40):
        desk.huntui("add")
    desk.sync()
    assert len(files_in(folder)) > 3
    couch.sync()
    assert couch.log.read_bytes() == desk.log.read_bytes()


def test_newer_files_get_one_warning_and_unknown_events_travel(desk, couch, folder):
    line = b'{"kind":"picture","id":"p","stamp":5,"file":"a.png"}\n'
    desk.log.write_bytes(desk.log.read_bytes() + line)
    desk.sync()
    for hunt_id in (desk.log.stem, "another"):
        put_parcel(folder, hunt_id, b'{"huntui":"hunt","format":99}\n')
    assert "newer huntui" in couch.sync_warning()
    assert line in couch.log.read_bytes()


def test_strange_names_in_the_folder_make_no_hunt(desk, couch, folder):
    for name in (".hidden", "x" * 100):
        put_parcel(folder, name, desk.log.read_bytes())
    (folder / "huntui-sync" / "desktop.ini").touch()
    assert couch.sync() == (0, 0)


def test_the_first_hunt_is_sent_once_it_is_used(couch):
    tracker = Tracker(Store(couch.home))
    tracker.create(FIRST_HUNT, tracker.catalog.odds(Recipe()))
    assert couch.sync() == (0, 0)
    couch.huntui("add")
    assert couch.sync() == (0, 3)


def test_format_1_logs_are_sent_as_they_are_and_converge(desk, couch):
    shutil.rmtree(desk.home)
    shutil.copytree(RELEASED / "format-1-merged" / "desk", desk.home)
    shutil.copytree(RELEASED / "format-1-merged" / "couch", couch.home)
    before = files_in(desk.home / "hunts")
    desk.sync()
    assert files_in(desk.home / "hunts") == before
    couch.sync()
    desk.sync()
    assert desk.huntui.json("list") == couch.huntui.json("list")
    assert couch.sync() == desk.sync() == (0, 0)


def test_a_hunt_whose_name_cannot_travel_is_named(desk):
    desk.log.rename(desk.log.with_stem("Misty's"))
    (desk.home / "tabs.toml").unlink()
    assert "Misty's.jsonl is not synced" in desk.sync_warning()
