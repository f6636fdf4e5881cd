"""A mark is made at its key, and what is asked afterwards costs no press."""

import pytest
from textual.events import Key

from tests.tui.test_keys import remap


def entries(hunter):
    return [(mark.attempt, mark.name) for mark in hunter.hunt.timeline.marks]


async def test_a_phase_asks_its_species_and_presses_count_meanwhile(app, huntui):
    huntui("new Seedot --preset rse/wild --start 40")
    async with app() as hunter:
        await hunter.press("p")
        await hunter.sees("encounter 40. Which species?")
        assert entries(hunter) == [(40, "")]
        await hunter.press("space space")
        await hunter.type("Tail")
        hunter.hotkey("add")
        await hunter.sees("Taillow")
        await hunter.press("plus enter")
        assert (hunter.hunt.total, entries(hunter)) == (44, [(40, "Taillow")])
        await hunter.press("p")
        await hunter.type("iron h")
        await hunter.press("enter space p escape")
        assert entries(hunter)[1:] == [(44, "Iron Hands"), (45, "")]


async def test_keys_in_one_bunch_keep_their_order_round_the_prompt(app, huntui):
    huntui("new Seedot --preset rse/wild --start 40")
    async with app() as hunter:
        for character in "p  Tail\r p \x1b ":
            key = {" ": "space", "\r": "enter", "\x1b": "escape"}.get(character, character)
            hunter.app.post_message(Key(key, character))
        await hunter.sees("45 encounters")
        assert entries(hunter) == [(40, "Taillow"), (43, "")]


async def test_the_prompt_follows_a_count_key_of_ones_own(app, huntui, home):
    huntui("new Seedot --preset rse/wild --start 40")
    remap(home, 'add = "enter"')
    async with app() as hunter:
        await hunter.press("p enter Z u b enter")
        assert (hunter.hunt.total, entries(hunter)) == (41, [(40, "Zubat")])


async def test_a_saved_name_is_not_completed_and_a_space_declines(app, huntui):
    huntui("new A --preset rse/wild --start 40")
    huntui("phase --name Tail")
    async with app() as hunter:
        await hunter.press("P")
        await hunter.sees("Name the phase")
        assert "Taillow" not in hunter.text
        await hunter.press("enter")
        assert entries(hunter) == [(40, "Tail")]
        await hunter.press("P Z u space enter")
        assert entries(hunter) == [(40, "Zu")]
        await hunter.press("P Z u b enter")
        assert entries(hunter) == [(40, "Zubat")]


@pytest.mark.parametrize(
    ("options", "key", "attempt"),
    [("xy/horde", "space", 15), ("dppt/radar", "R", 14), ("rse/wild --step 2", "space", 12)],
)
async def test_a_horde_a_reroll_or_two_consoles_mark_at_once(app, huntui, options, key, attempt):
    huntui(f"new A --start 10 --preset {options}")
    async with app() as hunter:
        await hunter.press(f"{key} f")
        assert hunter.is_on_hunt_screen and entries(hunter) == [(attempt, "")]


async def test_a_second_shiny_in_one_horde_asks_which_it_was(app, huntui):
    huntui("new A --preset xy/horde")
    async with app() as hunter:
        await hunter.press("space p escape p 2 enter")
        assert entries(hunter) == [(2, ""), (5, "")]
