"""The screen source in the app, through a stand-in for OBS."""

import asyncio

import pytest

from huntui.errors import HuntuiError
from huntui.live.sources.screen import source
from huntui.store.files import Paths
from huntui.store.settings import write_settings
from huntui.store.sources.secrets import write_secret
from huntui.tracker import local_now
from huntui.watching.feeds import cameras, monitor, playing
from huntui.watching.feeds.feed import Feed
from huntui.watching.hunt_markers import markers_of
from tests.drawn_game import encounter, teach, walking
from tests.obs_server import PASSWORD, ObsServer


@pytest.fixture
def clock():
    return local_now


@pytest.fixture
def obs(monkeypatch):
    monkeypatch.setattr(source, "FRAME_SECONDS", 0.03)
    monkeypatch.setattr(source, "RETRY_SECONDS", 0.05)
    with ObsServer() as server:
        yield server


@pytest.fixture
def mew(huntui):
    return huntui.json("new Mew")["id"]


@pytest.fixture
def watched(obs, mew, home):
    write_secret(Paths(home), "obs_password", PASSWORD)
    setting = {"feed": "obs", "name": "Game", "obs_address": obs.address}
    write_settings(home / "settings.toml", {f"screen.{key}": setting[key] for key in setting})


async def until(is_so):
    for _ in range(3000):
        if is_so():
            return
        await asyncio.sleep(0.01)
    raise AssertionError("It never came to that.")


async def meet(obs, words="A wild Mew!"):
    await asyncio.to_thread(obs.play, [*map(walking, range(20)), *[encounter(words)] * 8])


async def open_screen(hunter):
    await hunter.press("A")
    await hunter.click("Screen")
    await hunter.sees("Match")


async def test_obs_is_chosen_from_lists_and_its_password_is_kept_apart(app, obs, mew, home):
    async with app() as hunter:
        await open_screen(hunter)
        await hunter.press("c down")
        assert obs.connections == 0
        await hunter.press("enter")
        await hunter.fill("Password", PASSWORD)
        await hunter.fill("Address", obs.address)
        assert "hunter2" not in hunter.text
        await hunter.press("enter")
        await hunter.sees("Game (source)", "[b]Live (scene)")
        await hunter.press("enter")
        await hunter.sees("Now: Game in OBS", "Learning: 0 of 3", "▀" * 40)
        await hunter.press("space")
        await hunter.sees("Learning: 1 of 3", "Mew, 1 attempt")
        await hunter.press("o")
        await hunter.sees("Off.", "No picture")
    files = [each for each in home.rglob("*") if each.is_file()]
    assert [each.name for each in files if b"hunter2" in each.read_bytes()] == ["secrets.toml"]
    assert [each for each in files if b"JFIF" in each.read_bytes()] == []


async def test_no_camera_is_opened_until_it_is_chosen(app, mew, monkeypatch):
    opened = []

    def refuse(name):
        opened.append(name)
        raise HuntuiError("It is busy.")

    monkeypatch.setattr(cameras, "camera_names", lambda: ["Webcam", "Card"])
    monkeypatch.setattr(playing, "CameraFeed", refuse)
    async with app() as hunter:
        await open_screen(hunter)
        await hunter.press("c down down enter")
        await hunter.sees("Webcam")
        assert opened == []
        await hunter.press("down enter")
        await hunter.sees("It is busy. It is tried again")
        assert set(opened) == {"Card"}


async def test_a_lost_feed_is_said_once_and_its_encounter_counts_once(app, watched, obs, mew, home):
    teach(home, mew)
    async with app() as hunter:
        await meet(obs)
        await until(lambda: hunter.hunt.count == 1)
        obs.picture = None
        await hunter.sees("OBS does not answer")
        await hunter.press("escape")
        tries = obs.connections
        await until(lambda: obs.connections > tries + 2)
        assert "Nothing is counted" not in hunter.text
        await asyncio.to_thread(obs.play, [encounter()] * 12)
        await hunter.sees("The picture is back")
        assert hunter.hunt.count == 1
        await meet(obs)
        await until(lambda: hunter.hunt.count == 2)


async def test_another_program_s_press_is_heard_too(app, watched, obs, mew, home, huntui):
    teach(home, mew)
    async with app() as hunter:
        await meet(obs)
        await until(lambda: hunter.hunt.count == 1)
        await asyncio.to_thread(obs.play, [encounter()] * 10)
        huntui("add")
        await hunter.sees("your press added nothing")
    assert huntui.json("show")["count"] == 1


async def test_it_changes_over_with_the_hunt_and_offers_the_last_markers(
    app, watched, obs, mew, home, huntui
):
    teach(home, mew)
    ditto = huntui.json("new Ditto")["id"]
    async with app() as hunter:
        await hunter.sees('reuse those of "Mew"')
        await open_screen(hunter)
        await hunter.press("r")
        await hunter.sees("Counting, by 1 marker")
        await meet(obs)
        await hunter.sees("Ditto, 1 attempt", "Latest count, ", " seen")
        await hunter.press("f enter")
        await hunter.sees("Learning: 0 of 3")
        assert (markers_of(Paths(home), ditto), len(markers_of(Paths(home), mew))) == ([], 1)
        await hunter.press("escape escape 1")
        await open_screen(hunter)
        await hunter.sees("Mew, 0 attempts", "Counting")
        await meet(obs)
        await hunter.sees("Mew, 1 attempt")
    assert [hunt["count"] for hunt in huntui.json("list")] == [1, 1]


async def test_a_box_is_drawn_on_an_encounter_that_has_gone_by(app, watched, obs):
    async with app() as hunter:
        await open_screen(hunter)
        await asyncio.to_thread(obs.play, [encounter()] * 12)
        await hunter.press("space")
        await asyncio.to_thread(obs.play, [*[encounter()] * 8, *map(walking, range(10))])
        await hunter.press("b")
        await hunter.sees("Inside the box", "a count, ")
        await hunter.pilot.mouse_down(offset=(35, 11))
        await hunter.pilot.mouse_up(offset=(42, 12))
        await hunter.press("enter")
        await hunter.sees("The box is blank")
        await hunter.pilot.mouse_down(offset=(9, 11))
        await hunter.pilot.mouse_up(offset=(1, 10))
        await hunter.press("up shift+right a right enter")
        await hunter.sees("Counting, by 1 marker")
        await meet(obs, "Ann wants to")
        await meet(obs, "A wild Ditto")
        await hunter.sees("Mew, 2 attempts", " seen")
        await hunter.press("b enter")
        await hunter.sees("Counting, by 2 markers")
        await meet(obs)
        await hunter.sees("Mew, 3 attempts")
        await hunter.press("u")
        await hunter.sees("Press b to draw a box round")
        await hunter.press("b enter")
        await hunter.sees("Counting, by 1 marker")


async def test_a_part_of_a_monitor_is_drawn_with_the_keys(app, mew, home, monkeypatch):
    parts = []

    class Monitor(Feed):
        def __init__(self, _, part):
            parts.append(part)

        grab, close = staticmethod(encounter), staticmethod(lambda: None)

    monkeypatch.setattr(monitor, "MonitorFeed", Monitor)
    monkeypatch.setattr(monitor, "monitor_sizes", lambda: [(800, 600), (320, 180)])
    async with app() as hunter:
        await open_screen(hunter)
        await hunter.press("c enter")
        await hunter.click("Monitor 2, 320 × 180")
        await hunter.press("p")
        await hunter.sees("Choose a part")
        await hunter.press("a a right f w down down enter")
        await hunter.sees("Now: part of monitor 2")
        await until(lambda: parts[-1] == (0.0156, 0.0111, 0.9688, 0.9889))


async def test_the_screens_beneath_catch_up_with_a_resize(app, watched, obs):
    async with app() as hunter:
        await open_screen(hunter)
        await hunter.sees("▀" * 40)
        await hunter.press("b")
        await hunter.pilot.resize_terminal(120, 30)
        await hunter.press("escape")
        await hunter.pilot.pause()
        assert {screen.outer_size for screen in hunter.app.screen_stack} == {(120, 30)}


async def test_with_no_feed_a_part_is_refused_with_what_to_do(app, mew):
    async with app() as hunter:
        await open_screen(hunter)
        await hunter.press("p")
        await hunter.sees("Press c and choose a monitor first")
