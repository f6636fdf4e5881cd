import pytest

from huntui.hunt.events import Described


async def test_hotkeys_stay_with_the_pinned_tab_and_keys_with_the_one_in_front(huntui, app):
    huntui("new Eevee")
    huntui("new Ralts")
    async with app() as hunter:

        def totals():
            return [hunt.total for hunt in hunter.app.session.tracker.hunts()]

        await hunter.press("F 1 space")
        await hunter.sees("1 Eevee  2 ◉ Ralts · 0")
        hunter.hotkey("add")
        assert totals() == [1, 1]
        await hunter.sees("1 Eevee  2 ◉ Ralts · 1")
        hunter.hotkey("undo")
        assert totals() == [1, 0]
        await hunter.press("F")
        await hunter.sees("1 ◉ Eevee  2 Ralts")
        await hunter.press("F")
        await hunter.sees("1 Eevee  2 Ralts", "Unpinned")
        await hunter.press("F w")
        await hunter.sees("Closed", "Unpinned")
        hunter.hotkey("add")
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


def totals(tracker):
    return [hunt.total for hunt in tracker.hunts()]


async def test_two_windows_each_count_on_their_own_front_tab(huntui, app, tracker):
    huntui("new Mew")
    huntui("new Eevee")
    async with app() as first:
        await first.press("1")
        async with app() as second:
            await second.press("2 space")
            first.app.poll()
            await first.press("space space")
            assert totals(tracker) == [2, 1]
            assert tracker.hunt(tracker.pick(None)).name == "Eevee"
            await first.press("1")
            assert tracker.hunt(tracker.pick(None)).name == "Mew"
            second.app.poll()
            await second.press("space")
            assert totals(tracker) == [2, 2]


async def test_a_hunt_started_outside_comes_to_the_front_only_of_an_idle_window(huntui, app):
    async with app() as hunter:
        huntui("new Mew")
        await hunter.sees("─ Mew ─")
        huntui("new Eevee")
        await hunter.sees("1 Mew  2 Eevee", "─ Mew ─")
        await hunter.press("w w")
        huntui("new Zubat")
        await hunter.sees("─ Zubat ─")


async def test_a_tab_closed_outside_stays_in_front_until_another_is_chosen(huntui, app, tracker):
    mew = huntui.json("new Mew")["id"]
    huntui("new Eevee")
    async with app() as hunter:
        await hunter.press("1")
        tracker.arrange_tabs(lambda tabs: tabs.without(mew))
        hunter.app.poll()
        await hunter.press("space")
        await hunter.sees("1 Mew  2 Eevee")
        assert totals(tracker) == [1, 0]
        await hunter.press("2")
        await hunter.sees_no("Mew")


@pytest.mark.parametrize("has_noticed", [True, False])
async def test_a_press_for_a_hunt_deleted_outside_counts_on_none(huntui, app, tracker, has_noticed):
    huntui("new Eevee")
    huntui("new Mew")
    async with app() as hunter:
        huntui("delete --hunt Mew")
        if has_noticed:
            await hunter.sees('"Mew" is in the trash. o opens', "No hunt is open")
        await hunter.app.hunt_screen.act("add")
        await hunter.sees('"Mew" is in the trash, so nothing was counted')
        huntui("restore --hunt Mew")
        await hunter.sees("─ Mew ─")
        assert totals(tracker) == [0, 0]
        huntui("delete --hunt Mew")
        await hunter.sees("No hunt is open")
        await hunter.press("] space")
        assert totals(tracker) == [1]


async def test_an_undo_is_not_for_a_hunt_deleted_outside(huntui, app, tracker):
    huntui("new Eevee")
    huntui("new Mew")
    async with app() as hunter:
        await hunter.press("space")
        huntui("delete --hunt Eevee")
        await hunter.sees_no("Eevee")
        await hunter.press("u")
        assert totals(tracker) == [0]
