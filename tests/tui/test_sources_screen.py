"""The Sources screen, the pause, and the indicator beside the tabs."""

import pytest

from huntui.errors import HuntuiError
from huntui.inputs import hotkeys
from huntui.live.source import Source
from huntui.live.sources.registry import SOURCES
from huntui.store.settings import write_settings
from huntui.store.sources.followed import FollowedFile, read_followed, write_followed
from tests.exchange.loot_lines import lines


class Stub(Source):
    title = "The stub"

    def __init__(self, fails):
        self._fails = fails

    def run(self, sink):
        if self._fails:
            raise HuntuiError("Its cable is out.")
        sink.set_status("doing well, in a long sentence")
        while sink.wait(1):
            pass


@pytest.fixture
def all_on(monkeypatch):
    """Every source is on, and the hotkeys fail."""

    def stub(row):
        return row._replace(make=lambda *_: Stub(row.name == "hotkeys"), wanted=lambda _: [None])

    monkeypatch.setattr("huntui.live.session.SOURCES", [stub(row) for row in SOURCES])


async def test_the_indicator_names_every_source_and_leads_to_the_reason(app, all_on):
    async with app() as hunter:
        await hunter.sees("!hotkeys")
        assert all(row.name in hunter.lines[0] for row in SOURCES) and "My hunt" in hunter.lines[0]
        await hunter.click("!hotkeys")
        await hunter.sees("on: doing well", "on: ! not working")
        await hunter.click("Hotkeys ")
        await hunter.press("escape")
        await hunter.sees("Its cable is out.")
    async with app((40, 24)) as hunter:
        await hunter.sees(f"!{len(SOURCES)} sources")


async def test_a_pause_shows_everywhere_and_lasts_over_a_restart(app, all_on, monkeypatch):
    monkeypatch.setattr("huntui.tui.app.HuntApp.notify", lambda *_, **__: None)
    async with app() as hunter:
        await hunter.press("Z")
        await hunter.sees("SOURCES PAUSED", "Z resumes them")
    async with app() as hunter:
        hunter.hotkey("add")
        await hunter.press("space")
        assert hunter.hunt.total == 1
        await hunter.sees("SOURCES PAUSED")
        await hunter.press("z u")
        await hunter.sees("The sources are PAUSED")
        await hunter.press("z A")
        await hunter.sees("PAUSED: doing well", "on: doing well")  # Sync counts nothing.
        await hunter.press("Z escape")
        await hunter.sees_no("PAUSED")
        hunter.hotkey("add")
        assert hunter.hunt.total == 1


async def test_one_followed_file_is_stopped_without_the_others(app, home, tmp_path):
    home.mkdir()
    for name in ("one.log", "two.log"):
        (tmp_path / name).write_text(lines(1, 3))
    one, two = (FollowedFile(str(tmp_path / name)) for name in ("one.log", "two.log"))
    write_followed(home / "following.toml", [one, two])
    async with app() as hunter:
        await hunter.click("following 2 files")
        await hunter.click("Followed files")
        await hunter.sees("Stop: following one.log")
        await hunter.press("down enter")
        await hunter.sees("Stopped following one.log")
        assert read_followed(home / "following.toml", print) == [two]
        await hunter.press("enter")
        await hunter.sees("Follow a file", "press f", "drag it here")


async def test_sync_is_turned_on_there(app, home):
    async with app() as hunter:
        await hunter.press("A up enter")
        await hunter.fill("Sync folder", "box")
        await hunter.press("enter")
        await hunter.sees("on: synced 12:00")
    assert (home / "box").is_dir()


async def test_hotkeys_name_the_command_that_adds_their_extra(app, home, monkeypatch):
    def lack(_):
        raise ModuleNotFoundError(name="pynput")

    monkeypatch.setattr(hotkeys, "import_module", lack)
    write_settings(home / "settings.toml", {"hotkeys.add": "f9"})
    async with app() as hunter:
        await hunter.sees("! hotkeys")
        assert hunter.app.session.runner.failure("hotkeys").endswith("-m pip install pynput")
