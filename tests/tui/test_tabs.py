from huntui.store.settings import Hotkey


async def test_hotkeys_stay_with_the_pinned_tab_and_keys_with_the_one_in_front(huntui, app):
    huntui("new Eevee")
    huntui("new Ralts")
    async with app() as hunter:

        def totals():
            return [hunt.total for hunt in hunter.app.session.tracker.hunts()]

        await hunter.press("F 1 space")
        await hunter.sees("1 Eevee  2 ◉ Ralts")
        hunter.app._on_hotkey("add", Hotkey("f9"), 0)
        assert totals() == [1, 1]
        hunter.app._on_hotkey("undo", Hotkey("f10"), 5)
        assert totals() == [1, 0]
        await hunter.press("F")
        await hunter.sees("1 ◉ Eevee  2 Ralts")
        await hunter.press("F")
        await hunter.sees("1 Eevee  2 Ralts", "Unpinned")
        await hunter.press("F w")
        await hunter.sees("Closed", "Unpinned")
        hunter.app._on_hotkey("add", Hotkey("f9"), 10)
        assert totals() == [1, 1]


async def test_a_finished_hunts_tab_is_marked(huntui, app):
    huntui("new Eevee --start 5")
    huntui("new Ralts")
    async with app() as hunter:
        await hunter.sees("1 Eevee  2 Ralts")
        huntui("found --hunt Eevee")
        await hunter.sees("1 Eevee ✦  2 Ralts")
