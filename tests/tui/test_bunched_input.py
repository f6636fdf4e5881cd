"""Keys and clicks that come before a screen has caught up, and screens with no room."""

import asyncio

import pytest
from textual import events
from textual.widgets import Button, OptionList

from huntui.tui.widgets.bars import Clickable
from tests.tui.hunt_kinds import banner

OPENERS = {
    "palette": "ctrl+p",
    "all hunts": "o",
    "new": "n",
    "help": "question_mark",
    "settings": "comma",
    "journal": "j",
    "collection": "C",
    "luck": "r",
    "plan": "g",
    "import": "I",
}


@pytest.fixture(autouse=True)
def hunt(tracker, clock):
    banner(tracker, clock)


def click(screen, x, y):
    return events.Click(screen, x, y, 0, 0, 1, False, False, False, x, y).stop()


@pytest.mark.parametrize("size", [(1, 1), (3, 3)], ids=str)
async def test_every_screen_takes_keys_with_no_room(app, size):
    async with app(size) as hunter:
        for name, key in OPENERS.items():
            await hunter.press(key)
            assert not hunter.is_on_hunt_screen, name
            while any(not each.option_count for each in hunter.app.screen.query(OptionList)):
                await hunter.pilot.pause()
            await hunter.press("pageup pagedown down escape")
            assert hunter.is_on_hunt_screen, name


async def test_a_page_key_as_the_palette_fills(app):
    async with app() as hunter:
        await hunter.app.hunt_screen.act("palette")
        screen = hunter.app.screen
        options = screen.query_one(OptionList)
        while not options.option_count:
            await asyncio.sleep(0)
        await hunter.app.run_action("command_list('page_up')", screen)
        await hunter.pilot.pause()
        await hunter.press("pagedown")
        assert options.highlighted == min(options.size.height, options.option_count - 1)


async def test_two_clicks_outside_the_palette_close_only_it(app):
    async with app() as hunter:
        await hunter.press("ctrl+p")
        palette = hunter.app.screen
        for _ in range(2):
            palette.post_message(click(palette, 0, 23))
        await hunter.sees_no("Search the actions")
        await hunter.press("space")
        assert hunter.is_on_hunt_screen and hunter.hunt.total == 343


@pytest.mark.parametrize("name", ["journal", "collection", "luck", "plan"])
async def test_two_clicks_on_back_close_one_screen(app, name):
    async with app() as hunter:
        await hunter.press(OPENERS[name])
        for _ in range(2):
            hunter.app.screen.post_message(Clickable.Chosen("close"))
        await hunter.pilot.pause()
        await hunter.press("space")
        assert hunter.is_on_hunt_screen and hunter.hunt.total == 343


@pytest.mark.parametrize("name", ["new", "settings", "all hunts"])
async def test_two_clicks_on_cancel_close_one_dialog(app, name):
    async with app() as hunter:
        await hunter.press(OPENERS[name])
        button = next(each for each in hunter.app.screen.query(Button) if each.name == "close")
        for _ in range(2):
            hunter.app.screen.post_message(Button.Pressed(button))
        await hunter.pilot.pause()
        await hunter.press("space")
        assert hunter.is_on_hunt_screen and hunter.hunt.total == 343
