import errno

import pytest
from locket import lock_file

from huntui.store.logs.log import Log
from huntui.tui.hunt.actions import ACTIONS

ODD_NAME = '[/b] Nidoran♀, "ルート3" [Shiny] ../x'


async def test_the_first_press_counts(app):
    async with app() as hunter:
        await hunter.sees("1 in 4,096", "What do you hunt? Press n")
        counts = {"space": 1, "plus": 2, "add": 3, ".": 4, "minus": 3, "backspace": 2}
        for key, count in [*counts.items(), ("space", 3)]:
            await hunter.press(key)
            assert hunter.hunt.count == count, key
        await hunter.sees("3 attempts", "3 today")
    async with app() as hunter:
        await hunter.press("u u U")
        assert hunter.hunt.count == 2


async def test_space_counts_in_every_pane_and_never_behind_a_dialog(app):
    async with app() as hunter:
        await hunter.press("m space down space")
        for key in (
            "n",
            "e",
            "a",
            "o",
            "question_mark",
            "comma tab",
            "ctrl+p",
            "r",
            "c",
            "I",
            "E",
            "enter",
        ):
            before = hunter.hunt.count
            await hunter.press(f"{key} space")
            assert not hunter.is_on_hunt_screen, key
            await hunter.press("escape space")
            assert hunter.hunt.count == before + 1, key
        assert hunter.hunt.count == 14


async def test_three_whole_panes_at_80_by_24(app, huntui):
    huntui("new A --preset sv/event-outbreak --with charm --start 1234567")
    async with app() as hunter:
        await hunter.sees("1,234,567 encounters", "Applies", "When hunters find it", "▲", "? Help")
        await hunter.sees("unverified", ">99.99%", "Even odds")
        assert hunter.text.count("╭") == hunter.text.count("╯") == 3
        assert "…" not in hunter.text


@pytest.mark.parametrize("size", [(20, 5), (1, 1), (40, 12), (60, 30), (200, 60)])
async def test_every_action_at_any_size(app, huntui, size):
    huntui("new A --preset genshin/character --endless --start 80")
    async with app(size) as hunter:
        for action in [each for each in ACTIONS if each not in ("quit", "delete", "close_tab")]:
            await hunter.app.hunt_screen.act(action)
            await hunter.press("escape")
        before = hunter.hunt.total
        await hunter.press("space")
        assert hunter.hunt.total == before + 1
        assert size == (1, 1) or f"{hunter.hunt.count} pull" in hunter.text


async def test_every_action_with_no_hunt_open(app):
    async with app() as hunter:
        await hunter.press("w")
        for action in ACTIONS.keys() - {"quit"}:
            await hunter.app.hunt_screen.act(action)
            await hunter.press("escape")
        await hunter.press("space")
        await hunter.sees("No hunt is open", "nothing was counted")


async def test_a_name_shows_as_typed_everywhere(app, huntui):
    huntui("new --start 5 --copies 2", ODD_NAME)
    async with app() as hunter:
        assert hunter.text.count(ODD_NAME) == 2
        for key in "oerl":
            await hunter.press(key)
            await hunter.sees(ODD_NAME)
            await hunter.press("escape")
        await hunter.press("f space f space")
        await hunter.sees(f'"{ODD_NAME}" is finished')


async def test_a_find_is_celebrated_and_ends_the_count(app, huntui):
    huntui("new Arceus --start 1676")
    async with app() as hunter:
        await hunter.press("f space")
        await hunter.sees("Found!", "luckier than 66.4%", "nothing was counted")
        await hunter.press("u space")
        assert (hunter.hunt.count, hunter.hunt.is_finished) == (1677, False)


async def test_phases_with_names(app, huntui):
    huntui("new A --start 5")
    async with app() as hunter:
        await hunter.press("p space p P")
        await hunter.type("Zubat")
        await hunter.press("enter a 4 1 2 enter")
        await hunter.sees("Phase 3, 412 since Zubat")
        await hunter.press("a")
        await hunter.fill("Or set it to", "9")
        await hunter.press("enter")
        assert hunter.hunt.count == 9


async def test_a_ten_pull_asks_which(app, huntui):
    huntui("new F --preset genshin/character --step 10 --endless")
    async with app() as hunter:
        await hunter.press("space f 1 1 enter")
        await hunter.sees("from 1 to 10")
        await hunter.press("backspace backspace 7 tab 9 space 3 enter")
        await hunter.sees("Pity 1 of 90, guaranteed, at most 89 more")
        assert [find.attempts for find in hunter.hunt.finds] == [7]


async def test_a_missed_hit_is_asked_about(app, huntui):
    huntui("new F --preset genshin/character --start 89")
    async with app() as hunter:
        await hunter.press("space")
        assert "missed" not in hunter.text
        await hunter.press("space")
        await hunter.sees("Was one missed?", "91 pulls")
        await hunter.press("p enter")
        await hunter.sees("Pity 1 of 90")
        await hunter.press("u p 7 7 enter")
        await hunter.sees("Pity 14 of 90")


async def test_a_radar(app, huntui):
    huntui("new R --preset dppt/radar --start 39")
    async with app() as hunter:
        await hunter.press("space R")
        await hunter.sees("44 patches", "Chain 40", "Best chain 40, no breaks")
        await hunter.press("b")
        await hunter.sees("44 patches", "Chain 0", "Best chain 40, 1 break", "in 199 more")


async def test_the_odds_pane_changes_how_often_a_chain_holds(app, huntui):
    for command in ("new R --preset bdsp/radar --start 10", "break"):
        huntui(command)
    async with app() as hunter:
        await hunter.sees("93% of the time", "in 262 more")
        await hunter.click("93% of the time")
        await hunter.sees("How often the chain holds", "Yours has held 9 of", "(90.0%)")
        await hunter.fill("Chain holds", "100%")
        await hunter.press("enter")
        await hunter.sees("100% of the time", "in 106 more")


async def test_the_histogram_cycles_and_follows_a_resize(app):
    async with app() as hunter:
        for title in ("Finds that 0 attempts", "How many have it", "When hunters find it"):
            await hunter.press("h")
            await hunter.sees(title)
        await hunter.sees("297 to a bar")
        await hunter.pilot.resize_terminal(140, 40)
        await hunter.sees("159 to a bar")


async def test_a_slow_rule_counts_first_and_works_out_later(app, huntui):
    huntui("new A --rate 1/1000000 --featured 50% --start 1000000")
    async with app() as hunter:
        await hunter.press("space")
        assert "1,000,001 attempts" in hunter.text
        await hunter.sees("44.82%", "50% 1,146,19")


async def test_other_programs_show_up(app, huntui):
    async with app() as hunter:
        huntui("add 41")
        await hunter.sees("41 attempts")
        huntui("new Mew")
        await hunter.sees("1 My hunt  2 Mew", "─ My hunt ─")


async def test_presses_wait_in_order_for_a_busy_store(app, home):
    async with app() as hunter:
        with lock_file(home / "lock"):
            await hunter.press("space space space u")
            await hunter.sees("4 changes waiting", "0 attempts")
        await hunter.sees("2 attempts")


async def test_a_press_that_is_not_saved_says_so(app, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with app() as hunter:
        await hunter.press("space")
        with monkeypatch.context() as patch:
            patch.setattr(Log, "append", full)
            await hunter.press("space space")
            await hunter.sees("Not saved: No space left", "1 attempt")
        await hunter.press("space")
        await hunter.sees("2 attempts", "2 presses were not saved")


async def test_a_store_that_cannot_be_made_is_never_a_silent_zero(app, home):
    home.write_text("a file in the way", encoding="utf-8")
    async with app() as hunter:
        await hunter.press("space")
        await hunter.sees("No hunt is open")
        assert hunter.app.session.unsaved_notice.text


async def test_undo_after_a_delete_restores_and_leaves_the_neighbour_alone(app, huntui):
    huntui("new A")
    huntui("add 86")
    huntui("new B")
    async with app() as hunter:
        await hunter.press("D u")
        await hunter.sees("─ B ─")
        await hunter.press("D space u")
        await hunter.sees("─ A ─", "86 attempts")


async def test_a_tab_switch_shows_at_once_while_the_store_is_busy(app, huntui, home):
    huntui("new A")
    huntui("new B")
    async with app() as hunter:
        with lock_file(home / "lock"):
            await hunter.press("1 space space")
        await hunter.sees("─ A ─", "2 attempts")
    assert huntui.json("show")["count"] == 2


async def test_a_spark_is_announced_and_recorded(app, huntui):
    huntui("new A --preset arknights/limited --step 10 --at pulls=295 --at pity=40 --copies 2")
    async with app() as hunter:
        await hunter.press("space")
        await hunter.sees("earned a spark")
        await hunter.press("S")
        await hunter.sees("Pity 50 of 99", "1 of 2 found")


async def test_a_name_goes_on_the_hit_just_marked(app, huntui, clock):
    huntui("new A --step 5 --start 5 --rate 1% --unit pull")
    async with app() as hunter:
        await hunter.press("p enter")
        clock.skip(seconds=1)
        await hunter.press("p 2 enter P Z enter")
        assert [(mark.attempt, mark.name) for mark in hunter.hunt.phases] == [(2, "Z"), (5, "")]


@pytest.mark.parametrize(
    ("key", "words"), [("e", "open. n starts"), ("f", "nothing was marked"), ("u", "to undo")]
)
async def test_with_no_tab_open_a_key_says_what_it_did_not_do(app, key, words):
    async with app() as hunter:
        await hunter.press(f"w {key}")
        await hunter.sees(words)
        assert "counted" not in hunter.text


async def test_an_amount_can_be_put_on_yesterday(app, tracker, clock):
    async with app() as hunter:
        await hunter.press("a")
        await hunter.fill("Add", "30")
        await hunter.fill("Day added", "yesterday")
        await hunter.press("enter")
    [hunt] = tracker.hunts()
    assert (hunt.total, [(clock().date() - day).days for day in hunt.activity.days]) == (30, [1])
