import pytest

from huntui.tui.hunt.actions import ACTIONS
from huntui.tui.reports.frame import ReportScreen
from tests.escapes import ESCAPES, HUNTS, UNPRINTABLE, fill_with_escapes

# These would leave the hunt or the app.
LEAVING = ("tab", "delete", "quit", "undo", "redo", "compact")


@pytest.mark.parametrize("name", HUNTS)
async def test_no_screen_paints_an_escape(app, huntui, home, name):
    fill_with_escapes(huntui, home)
    leaks = []
    async with app((140, 40)) as hunter:
        await hunter.press(str(HUNTS.index(name) + 1))
        await hunter.sees(name, "to a bar")
        for action in (each for each in ACTIONS if not any(word in each for word in LEAVING)):
            await hunter.app.hunt_screen.act(action)
            await hunter.pilot.pause()
            while isinstance(screen := hunter.app.screen, ReportScreen) and screen._is_working:
                await hunter.pilot.pause(0.02)
            await hunter.pilot.pause()
            leaks += [(action, line) for line in hunter.lines if UNPRINTABLE.search(line)]
            while not hunter.is_on_hunt_screen:
                await hunter.app.pop_screen()
    assert not leaks


async def test_a_toast_loses_its_escapes_and_keeps_its_shape(app):
    async with app() as hunter:
        hunter.app.notify(f"Words{ESCAPES}", title=f"Title{ESCAPES}", markup=False)
        await hunter.sees("Title]0;x5m", "Words]0;x5m")
        assert {len(line) for line in hunter.lines} == {80}
