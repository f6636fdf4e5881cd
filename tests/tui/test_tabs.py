from huntui.hunt.events import Described
from huntui.store.settings import Hotkey


async def test_hotkeys_stay_with_the_pinned_tab_and_keys_with_the_one_in_front(huntui, app):
    huntui("new Eevee")
    huntui("new Ralts")
    async with app() as hunter:

        def totals():
            return [hunt.total for hunt in hunter.app.session.tracker.hunts()]

        await hunter.press("F 1 space")
        await hunter.sees("1 Eevee  2 ◉ Ralts · 0")
        hunter.app._on_hotkey("add", Hotkey("f9"), 0)
        assert totals() == [1, 1]
        await hunter.sees("1 Eevee  2 ◉ Ralts · 1")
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


async def test_an_old_imports_uid_is_on_no_tab_and_in_no_title(huntui, app, tracker):
    uid = "800000001"
    hunt_id = huntui.json("new", f"Star Rail collaboration character {uid}")["id"]
    source = f"gacha hsr collaboration-character {uid}"
    tracker.change(hunt_id, lambda _: [Described(source=source)])
    huntui("new Ralts")
    async with app((140, 40)) as hunter:
        await hunter.sees(f"… ({hunt_id[:4]})  2 Ralts")
        for keys in ("1", "j", "escape r", "escape o"):
            await hunter.press(keys)
            await hunter.sees("Star Rail collab")
            assert uid not in hunter.text


async def test_a_window_on_the_pinned_hunt_ignores_another_windows_glance(huntui, app, tracker):
    eevee, ralts = (huntui.json(f"new {name}")["id"] for name in ("Eevee", "Ralts"))

    def glance_at(hunt_id):
        tracker.arrange_tabs(lambda tabs: tabs.showing(hunt_id))
        hunter.app.poll()

    async with app() as hunter:
        await hunter.press("F")
        glance_at(eevee)
        await hunter.press("space")
        assert [hunt.total for hunt in tracker.hunts()] == [0, 1]
        await hunter.press("1")
        assert hunter.hunt.id == eevee
        glance_at(ralts)
        assert hunter.hunt.id == ralts
        glance_at(eevee)
        await hunter.press("F")
        assert (hunter.hunt.id, tracker.store.active()) == (ralts, ralts)
        glance_at(eevee)
        assert hunter.hunt.id == eevee
        await hunter.press("F")
        huntui("new Zubat")
        await hunter.sees("─ Zubat ─")
