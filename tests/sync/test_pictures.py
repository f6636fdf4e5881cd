"""Pictures reach another machine or day: by sync, by a backup, or in a full export."""

import json
import zipfile

import pytest
from PIL import Image

from huntui.store.backups import KEPT, list_backups
from huntui.store.pictures import name_for

OTHER = "0" * 24 + ".png"


def pictures(machine):
    return {path.name: path.read_bytes() for path in machine.home.glob("pictures/*")}


@pytest.fixture
def picture(desk, tmp_path):
    """The copy in the desk's store."""
    Image.new("RGB", (3, 3), "red").save(tmp_path / "red.png")
    desk.huntui("set --picture", tmp_path / "red.png")
    [copy] = (desk.home / "pictures").iterdir()
    return copy


def test_sync_carries_them_both_ways(desk, couch, picture, tmp_path):
    desk.sync()
    couch.sync()
    assert pictures(couch) == pictures(desk)
    Image.new("RGB", (3, 3), "blue").save(tmp_path / "blue.png")
    couch.huntui("set --picture", tmp_path / "blue.png")
    couch.sync()
    desk.sync()
    assert pictures(couch) == pictures(desk) and len(pictures(desk)) == 2


def test_sync_takes_only_whole_pictures_under_their_own_names(desk, couch, folder, picture):
    desk.sync()
    shared, png = folder / "huntui-sync/+pictures", picture.read_bytes()
    strays = {picture.name: png[:-5], OTHER: png, "a.png": png, name_for(b"text"): b"text"}
    huge = png + bytes(2_000_000)
    strays[name_for(huge)] = huge
    for name, data in strays.items():
        (shared / name).write_bytes(data)
    couch.sync()
    assert (pictures(couch), couch.totals()) == ({}, [("Ralts", 100)])
    (shared / picture.name).write_bytes(png)
    couch.sync()
    assert pictures(couch) == {picture.name: png}


def test_trouble_with_pictures_keeps_back_no_count(desk, couch, folder, picture):
    (folder / "huntui-sync").mkdir(parents=True)
    (folder / "huntui-sync/+pictures").touch()
    assert "+pictures" in desk.sync_warning()
    couch.sync_warning()
    assert couch.totals() == [("Ralts", 100)]


@pytest.mark.parametrize("harm", [b"damage", None])
def test_a_lost_picture_outlives_the_weeks_and_is_restored(desk, picture, tracker, clock, harm):
    png = picture.read_bytes()
    for backup in list_backups(tracker.store.paths):
        backup.unlink()
    tracker.back_up()
    picture.unlink() if harm is None else picture.write_bytes(harm)
    for _ in range(KEPT + 3):
        clock.skip(days=1)
        tracker.back_up()
    [problem] = desk.huntui.json("doctor")["problems"]
    assert 'picture of "Ralts"' in problem
    assert desk.huntui.json("doctor --restore")["problems"] == []
    assert picture.read_bytes() == png


def test_pictures_keep_no_old_backup_alive(desk, picture, tracker, clock):
    for backup in list_backups(tracker.store.paths):
        backup.unlink()
    for _ in range(KEPT + 3):
        clock.skip(days=1)
        tracker.back_up()
    assert len(list_backups(tracker.store.paths)) == KEPT


def test_a_backup_restores_no_picture_under_a_wrong_name(desk, picture):
    with zipfile.ZipFile(desk.home / "backups/2020-01-01.zip", "w") as backup:
        for name in (OTHER, "a.png", "a.toml", "../b.png"):
            backup.writestr(f"pictures/{name}", picture.read_bytes())
    desk.huntui("doctor --restore 2020-01-01")
    assert list(pictures(desk)) == [picture.name] and not (desk.home / "b.png").exists()


def test_a_full_export_carries_them(desk, couch, picture, tmp_path):
    desk.huntui("export", file := tmp_path / "all.json")
    couch.huntui("import", file)
    assert pictures(couch) == pictures(desk)
    assert "nothing to add" in couch.huntui("import", file)
    (couch.home / "pictures" / picture.name).unlink()
    assert "adds 1 picture" in couch.huntui("import", file)
    assert pictures(couch) == pictures(desk)


def test_an_import_skips_a_picture_under_a_wrong_name(desk, couch, picture, tmp_path):
    desk.huntui("export", file := tmp_path / "all.json")
    file.write_text(file.read_text("utf-8").replace(picture.name, "../a.png"), "utf-8")
    outcome = json.loads(couch.huntui("import --json", file))
    assert (outcome["created"], outcome["skipped"]) == (1, ["1 picture is damaged."])
    assert not list(couch.home.rglob("*.png"))
