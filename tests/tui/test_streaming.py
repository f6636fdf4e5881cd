import pytest

from huntui.hunt.editing import edits
from huntui.wording import percent
from tests.cli.test_overlay import add_sprite, plates, shown
from tests.sprite_server import sprite, sprite_server


@pytest.fixture
def obs(home):
    home.mkdir()
    settings = "[stream]\nfolder = 'obs'\ntemplate = '{timer} {odds}'"
    (home / "settings.toml").write_text(settings, "utf-8")
    return home / "obs"


async def until(hunter, is_so):
    for _ in range(400):
        if is_so():
            return
        await hunter.pilot.pause(0.05)
    raise AssertionError("The stream never followed.")


async def test_the_pinned_hunts_timer_runs_on_behind_another_tab(obs, huntui, app, clock, tracker):
    huntui("new Ralts --preset sv/wild --with sparkling=3 --timer sparkling")
    huntui("pin")
    huntui("new Other")
    clock.now = tracker.hunt(tracker.pick(None)).timer.ends
    clock.skip(seconds=-65)
    async with app() as hunter:
        await until(hunter, lambda: (obs / "active.txt").read_text("utf-8") == "1:05 1 in 1,024")
        clock.skip(seconds=1)
        await until(hunter, lambda: (obs / "active.txt").read_text("utf-8") == "1:04 1 in 1,024")
        clock.skip(seconds=70)
        await until(hunter, lambda: (obs / "active.txt").read_text("utf-8") == "0:00 1 in 4,096")


async def test_the_overlay_follows_tabs_and_a_sprite_that_comes_later(obs, huntui, app, home):
    huntui("new Ralts")
    huntui("new Eevee")
    async with app() as hunter:
        await hunter.press("1")
        await until(hunter, lambda: shown(obs)["name"] == "Ralts")
        assert shown(obs)["picture"] == ""
        add_sprite(home, 280)
        await until(hunter, lambda: shown(obs)["picture"])
        await hunter.press("F 2")
        hunter.app.poll()
        assert shown(obs)["name"] == "Ralts"


async def test_a_tables_chance_comes_after_its_count(obs, huntui, app):
    huntui("new Boss --item A=1/2 --item B=1/2 --start 1")
    async with app() as hunter:
        await hunter.press("space")
        await until(hunter, lambda: shown(obs)["count"] == "2")
        await until(hunter, lambda: shown(obs)["chance"])
        assert shown(obs)["chance"]["words"] == percent((3 / 4) ** 2)
        await hunter.app.hunt_screen.act("add")
    assert (shown(obs)["count"], shown(obs)["chance"]["words"]) == ("3", percent((7 / 8) ** 2))


async def test_a_press_waits_for_no_file_and_is_never_streamed_over_a_newer_one(
    obs, huntui, app, tracker
):
    huntui("new Ralts --start 7")
    async with app() as hunter:
        await hunter.app.hunt_screen.act("add")
        assert (hunter.hunt.count, shown(obs)["count"]) == (8, "7")
        hunter.app.poll()
        assert shown(obs)["count"] == "8"
        await hunter.app.hunt_screen.act("add")
        tracker.count(hunter.hunt.id, edits.add(10))
        hunter.app.poll()
        assert shown(obs)["count"] == "19"


async def test_a_press_is_streamed_once_a_busy_store_is_free(obs, huntui, app, tracker):
    huntui("new Ralts --start 7")
    async with app() as hunter:
        await hunter.app.hunt_screen.act("add")
        with tracker.locked():
            await hunter.pilot.pause(0.2)
            assert shown(obs)["count"] == "7"
        await until(hunter, lambda: shown(obs)["count"] == "8")


async def test_the_pinned_hunts_sprite_is_fetched_unseen(obs, huntui, app, home, monkeypatch):
    for command in ("new Ralts", "pin", "new Other"):
        huntui(command)
    with sprite_server(monkeypatch) as server:
        server.answers["/280.png"] = sprite()
        with (home / "settings.toml").open("a", encoding="utf-8") as settings:
            settings.write(f"\n[sprites]\nfetch = true\naddress = '{server.address}'")
        async with app() as hunter:
            await until(hunter, lambda: shown(obs)["picture"])
    assert server.asked == ["/280.png"]


async def test_turning_the_stream_on_says_what_to_give_obs(app, home):
    async with app() as hunter:
        await hunter.press("comma")
        await hunter.fill("Stream folder", "obs")
        await hunter.press("enter")
        await hunter.sees("add overlay.html from that folder as a browser source")
        await until(hunter, (home / "obs" / "overlay.html").exists)


async def test_linked_tables_each_get_their_slow_chance(obs, huntui, app):
    def chances():
        return [(each["count"], each["chance"] and each["chance"]["words"]) for each in plates(obs)]

    for command in ("new A --item Axe=1/2", "new B --item Hat=1/4", "link A B"):
        huntui(command)
    async with app() as hunter:
        await hunter.press("space")
        await until(hunter, lambda: chances() == [("1", "25.00%"), ("1", "50.00%")])


async def test_a_part_chosen_in_the_settings_reaches_the_overlay(obs, huntui, app):
    huntui("new A --rate 1/100")
    async with app() as hunter:
        await hunter.press("comma")
        await hunter.go_to("Overlay: odds")
        await hunter.press("right enter")
        await until(hunter, lambda: shown(obs)["rate"] == "1 in 100")
