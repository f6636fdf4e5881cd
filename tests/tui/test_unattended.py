"""What the open app does besides drawing: backups, the bell, stream files and slow work."""

import shutil
import threading
import zipfile

import pytest

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.reports import simulate


@pytest.fixture
def log(tracker):
    """Of a hunt at 1,200, with no backup yet."""
    hunt = tracker.create("Mew", tracker.catalog.odds(Recipe()), edits.add(1200, "start"))
    return tracker.store.paths.log(hunt.id)


def backed_up_logs(home):
    """Those in the backup of the day on the clock."""
    with zipfile.ZipFile(home / "backups" / "2026-03-01.zip") as archive:
        return [archive.read(name) for name in archive.namelist() if name.startswith("hunts/")]


async def until(hunter, has_happened):
    for _ in range(600):
        if has_happened():
            return
        await hunter.pilot.pause(0.05)
    raise AssertionError(f"It never happened:\n{hunter.text}")


@pytest.fixture
def slow_backup_timer(monkeypatch):
    monkeypatch.setattr("huntui.tui.app._BACKUP_DELAY", 3600)


async def test_the_app_backs_up_while_it_is_open(app, home, log):
    async with app() as hunter:
        await until(hunter, (home / "backups" / "2026-03-01.zip").exists)
        assert backed_up_logs(home) == [log.read_bytes()]


async def test_the_app_backs_up_when_it_closes(app, home, log, slow_backup_timer):
    async with app() as hunter:
        await hunter.press("space")
        assert not (home / "backups").exists()
        await hunter.press("q")
    assert backed_up_logs(home) == [log.read_bytes()]


async def test_the_app_backs_up_before_an_import(
    app, home, log, tmp_path, slow_backup_timer, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Eevee.txt").write_text("12", "utf-8")
    async with app() as hunter:
        await hunter.press("I")
        await hunter.type("Eevee.txt")
        await hunter.press("enter")
        await hunter.sees("would create 1 hunt")
        assert not (home / "backups").exists()
        await hunter.press("enter")
        await hunter.sees("created 1 hunt")
        assert backed_up_logs(home) == [log.read_bytes()]


@pytest.mark.parametrize(("settings", "rings"), [("bell = true", 1), ("", 0)])
async def test_the_bell_rings_for_each_saved_press_if_asked(
    app, home, monkeypatch, settings, rings
):
    home.mkdir()
    (home / "settings.toml").write_text(settings, "utf-8")
    rung = []
    monkeypatch.setattr("textual.app.App.bell", lambda _: rung.append("ding"))
    async with app() as hunter:
        await hunter.press("space")
        assert len(rung) == rings
        await hunter.press("backspace")
        assert len(rung) == 2 * rings
        await hunter.press("backspace")
        await hunter.sees("already 0")
        assert len(rung) == 2 * rings


async def test_stream_files_start_a_new_day_at_midnight(app, home, log, clock):
    settings = '[stream]\nfolder = "obs"\ntemplate = "{count}, {today} today"'
    (home / "settings.toml").write_text(settings, "utf-8")
    files = [home / "obs" / "active.txt", home / "obs" / f"{log.stem}.txt"]

    def all_say(text):
        return lambda: all(file.exists() and file.read_text("utf-8") == text for file in files)

    async with app() as hunter:
        await hunter.press("space space")
        await until(hunter, all_say("1202, 2 today"))
        clock.skip(hours=12)
        await until(hunter, all_say("1202, 0 today"))


async def test_escape_stops_the_work_of_a_running_report(app, log, monkeypatch):
    began, may_go_on, ended = threading.Event(), threading.Event(), threading.Event()
    really_simulate, finished = simulate.simulate, []

    def held_simulation(*arguments):
        began.set()
        may_go_on.wait(60)
        try:
            finished.append(really_simulate(*arguments))
            return finished[-1]
        finally:
            ended.set()

    monkeypatch.setattr(simulate, "simulate", held_simulation)
    async with app() as hunter:
        await hunter.press("s")
        await until(hunter, began.is_set)
        await hunter.sees("escape cancels")
        await hunter.press("escape")
        await hunter.sees("Mew")
        may_go_on.set()
        await until(hunter, ended.is_set)
        assert finished == []


async def test_a_closed_report_that_works_on_holds_up_no_figure(app, huntui, monkeypatch):
    began, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(simulate, "attempts_to_complete", lambda *_: began.set() or may_end.wait())
    huntui("new Boss --item A=1/2 --item B=1/2 --start 1")
    async with app() as hunter:
        try:
            await hunter.sees("25.00% of hunters")
            await hunter.press("s")
            await until(hunter, began.is_set)
            await hunter.press("escape space")
            await hunter.sees("56.25% of hunters")
        finally:
            may_end.set()


async def test_an_app_left_open_backs_up_each_day(app, home, log, clock, monkeypatch):
    monkeypatch.setattr("huntui.tui.app._BACKUP_CHECK_SECONDS", 0.05)
    async with app() as hunter:
        await until(hunter, (home / "backups" / "2026-03-01.zip").exists)
        clock.skip(days=1)
        await until(hunter, (home / "backups" / "2026-03-02.zip").exists)


async def test_a_running_app_takes_in_a_conflicted_copy(huntui, home, app, tmp_path, monkeypatch):
    monkeypatch.setattr("huntui.tui.app._COPIES_SECONDS", 0.1)
    name = huntui.json("new Ralts")["id"]
    shutil.copytree(home, tmp_path / "other")
    monkeypatch.setenv("HUNTUI_HOME", str(tmp_path / "other"))
    huntui("add 77")
    async with app() as hunter:
        (tmp_path / f"other/hunts/{name}.jsonl").rename(home / f"hunts/{name} (copy).jsonl")
        await hunter.sees("has taken in 1 event")
        await hunter.press("space")
        assert hunter.hunt.count == 78
