import pytest
from PIL import Image

from huntui.pictures.sprites import forget_sprites
from huntui.store.files import Paths
from huntui.store.settings import write_settings
from tests.sprite_server import sprite, sprite_server

SQUARE = "▀" * 16


@pytest.fixture
def server(home, monkeypatch):
    with sprite_server(monkeypatch) as server:
        write_settings(Paths(home).settings, {"sprites.address": server.address})
        yield server
    forget_sprites(Paths(home))


async def test_a_picture_is_chosen_and_removed(app, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (8, 8), "red").save("red.png")
    (tmp_path / "x").write_text("no picture")
    async with app() as hunter:
        await hunter.press("i x enter")
        await hunter.sees("It is not a picture")
        await hunter.press("backspace r")
        await hunter.sees("red.png")
        await hunter.press("right enter")
        await hunter.sees("The picture is saved")
        await hunter.press("i")
        await hunter.sees(SQUARE, "Remove picture")
        await hunter.click("Remove picture")
        await hunter.sees("The picture is removed")
        assert not hunter.hunt.picture
        await hunter.press("u")
        assert hunter.hunt.picture


async def test_sprites_are_fetched_only_while_on_and_only_once(app, huntui, server, home):
    huntui("new Pikachu")
    server.answers["/25.png"] = sprite()
    async with app() as hunter:
        await hunter.press("i")
        await hunter.sees("127.0.0.1")
        await hunter.pilot.pause(0.5)
        assert server.asked == []
        await hunter.press("tab right enter i")
        await hunter.sees(SQUARE, "Shiny sprites")
    asked = list(server.asked)
    async with app() as hunter:
        await hunter.press("i")
        await hunter.sees(SQUARE, "Shiny sprites")
        await hunter.press("tab right enter")
        await hunter.sees("Shiny sprites are off")
    assert server.asked == asked == ["/25.png"]
    assert not list(home.glob("cache/sprites/*"))


async def test_a_silent_server_holds_up_no_press_and_no_quitting(app, huntui, server, home):
    huntui("new Pikachu")
    write_settings(Paths(home).settings, {"sprites.fetch": True})
    server.answers["/25.png"] = lambda answer: server.ending.wait()
    async with app() as hunter:
        await hunter.press("i")
        while not server.asked:
            await hunter.pilot.pause(0.05)
        await hunter.press("escape space")
        assert (hunter.hunt.count, hunter.app.session.notice.text) == (1, "")
    assert server.asked == ["/25.png"]


async def test_a_picture_that_arrives_late_shows_in_shades_without_colour(
    app, huntui, home, tmp_path, monkeypatch
):
    monkeypatch.setenv("NO_COLOR", "1")
    halves = Image.new("RGB", (8, 8), "navy")
    halves.paste("yellow", (0, 0, 4, 8))
    halves.save(tmp_path / "a.png")
    huntui("new Vorki --picture", tmp_path / "a.png")
    (home / "pictures").rename(home / "on-its-way")
    async with app() as hunter:
        await hunter.press("i")
        await hunter.pilot.pause(0.3)
        (home / "on-its-way").rename(home / "pictures")
        await hunter.sees("█" * 8 + "░" * 8)
