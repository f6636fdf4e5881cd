import pytest

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.store.backups import KEPT, list_backups, read_backup


@pytest.fixture
def log(tracker, clock):
    """Of a hunt with a press and a backup on each of ten days."""
    hunt_id = tracker.create("Mew", tracker.catalog.odds(Recipe())).id
    for _ in range(10):
        clock.skip(days=1)
        tracker.change(hunt_id, edits.press)
        tracker.back_up()
    return tracker.store.paths.log(hunt_id)


def days(tracker):
    return [path.stem for path in list_backups(tracker.store.paths)]


def test_backups_are_few_and_make_themselves(tracker, log, huntui):
    assert days(tracker) == [f"2026-03-{day:02}" for day in range(12 - KEPT, 12)]
    huntui("add")
    assert len(days(tracker)) == KEPT and days(tracker)[-1] > "2026-03-11"


@pytest.mark.parametrize("harm", [b"", b"garbage\n", None])
def test_a_damaged_store_never_evicts_the_last_good_backup(tracker, clock, log, huntui, harm):
    tracker.create("Other", tracker.catalog.odds(Recipe()))
    log.unlink() if harm is None else log.write_bytes(harm)
    for _ in range(20):
        clock.skip(days=1)
        tracker.back_up()
    assert "2026-03-11" in days(tracker) and len(days(tracker)) == KEPT + 1
    assert huntui.json("doctor")["problems"]
    assert huntui.json("doctor --restore")["problems"] == []
    assert huntui.json("show --hunt Mew")["count"] == 10


def test_restoring_keeps_what_is_newer_and_the_damaged_file(tracker, log, huntui, home):
    tracker.change(log.stem, edits.add(100))
    log.write_bytes(damaged := log.read_bytes().replace(b'"amount":1,', b"\0\0", 2))
    assert huntui.json("show")["count"] == 108
    huntui("doctor --restore 2026-03-09")
    assert huntui.json("show")["count"] == 110
    assert huntui.json("undo")["count"] == 10
    assert [path.read_bytes() for path in (home / "damaged").iterdir()] == [damaged]


def test_repair_ends_the_warnings(log, huntui):
    log.write_bytes(log.read_bytes() + b"junk\n")
    assert huntui.run("show").err
    huntui("doctor --repair")
    assert huntui.run("show").err == ""
    assert "no backup" in huntui.refused("doctor --restore 1999-01-01")


def test_a_backup_of_a_shortened_log_hides_nothing(tracker, clock, log, huntui):
    log.write_bytes(b"".join(log.read_bytes().splitlines(keepends=True)[:5]))
    clock.skip(days=1)
    tracker.back_up()
    assert any("backups hold more" in each for each in huntui.json("doctor")["problems"])
    assert "was 2, and is 10" in huntui("doctor --restore")


@pytest.mark.parametrize("name", ["settings.toml", "tabs.toml", "games/mine.toml"])
def test_settings_tabs_and_games_that_are_gone_come_back(tracker, clock, log, huntui, home, name):
    tracker.create("Behind", tracker.catalog.odds(Recipe()), opens_tab=False)
    (home / "games").mkdir()
    (home / "games" / "mine.toml").write_text('title = "Mine"', "utf-8")
    (home / "settings.toml").write_text("bell = true", "utf-8")
    clock.skip(days=1)
    tracker.back_up()
    before = (home / name).read_bytes()
    (home / name).unlink()
    assert f"{(home / name).name} is back." in huntui.json("doctor --restore")["mended"]
    assert (home / name).read_bytes() == before


def test_reading_makes_no_backup(tracker, huntui):
    tracker.create("Mew", tracker.catalog.odds(Recipe()))
    for command in ("show", "list", "report luck", "doctor"):
        huntui(command)
        assert days(tracker) == []


def test_an_import_is_backed_up_before_it_writes(tracker, huntui, tmp_path):
    mew = tracker.create("Mew", tracker.catalog.odds(Recipe()))
    (counter := tmp_path / "Eevee.txt").write_text("12", "utf-8")
    huntui("import --dry-run", counter)
    assert days(tracker) == []
    assert huntui.json("import", counter)["created"] == 1
    [day] = days(tracker)
    paths = tracker.store.paths
    assert set(read_backup(paths, day)) == {paths.log(mew.id), paths.tabs}
