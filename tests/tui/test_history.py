"""Marks, odds and time land where their user meant them."""

import pytest


async def test_a_find_lands_on_the_attempt_that_the_dialog_showed(app, huntui):
    huntui("new A --step 10 --start 100 --endless --rate 1% --unit pull")
    async with app() as hunter:
        await hunter.press("f 3")
        await hunter.sees("1 is pull 91, and 10 is pull 100")
        huntui("add")
        huntui("add")
        await hunter.fill("Name", "Z")
        await hunter.press("enter")
        await hunter.press("p 1 1 5 enter")
    entries = [(each["attempt"], each["name"]) for each in huntui.json("journal")]
    assert entries == [(93, "Z"), (115, None)]


@pytest.mark.parametrize(
    ("preset", "keys", "asked"),
    [
        ("genshin/character", "a 1 0 enter f", "10 pulls"),
        ("genshin/character", "0 f", "10 pulls"),
        ("dppt/radar", "a 4 enter f", "4 patches"),
    ],
)
async def test_a_mark_after_several_attempts_asks_which(app, huntui, preset, keys, asked):
    huntui(f"new A --preset {preset} --start 5")
    async with app() as hunter:
        assert ("0 +10" in hunter.text) == ("genshin" in preset)
        await hunter.press(keys)
        await hunter.sees(f"Which of the last {asked}?")
        assert not hunter.hunt.finds


@pytest.mark.parametrize(("answer", "chance"), [("enter", "77.84%"), ("right enter", "95.09%")])
async def test_a_first_game_offers_to_cover_the_past(app, huntui, tmp_path, answer, chance):
    (tmp_path / "Mudkip.txt").write_text("12345", encoding="utf-8")
    huntui("import", str(tmp_path / "Mudkip.txt"))
    async with app() as hunter:
        await hunter.press("o enter m enter")
        await hunter.type("emerald reset")
        await hunter.press("enter")
        await hunter.sees("Also for the 12,345 attempts so far?")
        await hunter.press(answer)
        await hunter.sees("Emerald", chance)


async def test_the_edit_form_covers_the_past_and_modifiers_follow(app, huntui):
    huntui("new A --start 1203")
    async with app() as hunter:
        await hunter.press("e")
        await hunter.fill("Game and method", "sv/wild")
        await hunter.press("enter enter")
        await hunter.click("Shiny Charm")
        await hunter.sees("58.57%", "whole hunt")


async def test_doubtful_input_is_saved_with_a_warning(app, huntui):
    huntui("new F --preset genshin/character --start 95 --endless")
    async with app() as hunter:
        await hunter.press("f 9 5 enter")
        await hunter.sees("past the hard pity")
        await hunter.press("n B tab s v enter")
        await hunter.fill("Encounter rate", "1")
        await hunter.press("enter")
        await hunter.sees('! A share of "1" is 100%')


async def test_an_old_hunt_is_entered_corrected_and_reopened(app, huntui):
    async with app() as hunter:
        await hunter.press("n L")
        await hunter.fill("Count so far", "4000")
        await hunter.fill("Found on", "2014-03-02")
        await hunter.fill("Hours hunted", "41.5")
        await hunter.press("enter")
        await hunter.sees("4,000 attempts", "O reopens it")
        await hunter.press("e")
        await hunter.fill("Found after", "3900")
        await hunter.press("enter")
    shown = huntui.json("show")
    assert (shown["status"], shown["total"], shown["today"]) == ("found", 3900, 0)
    assert (shown["active_seconds"], shown["finds"][0]["at"][:10]) == (149_400, "2014-03-02")
    assert "41 h 30 typed in" in huntui("show")
    assert "2014-03-02" in huntui("show")
    assert "41 h 30 typed in" in huntui("report time")
    async with app() as hunter:
        await hunter.press("O enter space")
        assert (hunter.hunt.count, hunter.hunt.total) == (1, 3901)
        await hunter.press("u u O right enter space")
        assert (hunter.hunt.count, hunter.hunt.finds) == (3901, [])


async def test_the_stopwatch_ticks_and_a_night_is_taken_off(app, clock):
    async with app() as hunter:
        await hunter.press("W")
        clock.skip(seconds=65)
        await hunter.sees("Stopwatch 0:01:05", "running. W stops it")
        await hunter.press("W")
        await hunter.sees("stopped: 1 min")
        await hunter.press("W")
        clock.skip(hours=9)
        await hunter.sees("has run for 9 h 00. W stops it")
        await hunter.press("W 1 0 enter")
        await hunter.sees("only run for")
        await hunter.press("backspace enter")
        assert hunter.hunt.activity.seconds == 3665
        await hunter.press("t")
        await hunter.sees("1 h 01 by stopwatch")
