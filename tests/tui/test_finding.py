"""The palette's search words, the list of hunts, the help, and the card's form."""

import pytest
from PIL import Image

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.reports.kinds import refusals_on
from huntui.tui.hunt.actions import ACTIONS, SEARCH_WORDS
from huntui.tui.sources.ways import WAYS


@pytest.fixture
def furina(tracker):
    return tracker.create("Furina", tracker.catalog.odds(Recipe("genshin/character")), edits.add(7))


def test_search_words_name_real_actions():
    assert {each.action for each in SEARCH_WORDS} <= ACTIONS.keys()


async def test_a_search_word_leads_to_its_field(app, furina):
    places = {"rename": "Name", "set pity": "Pity now", "OBS": "Stream folder", "notes": "Notes"}
    async with app() as hunter:
        for typed, label in places.items():
            await hunter.press("ctrl+p")
            await hunter.type(typed)
            await hunter.press("enter")
            await hunter.sees(label)
            assert hunter.app.focused.parent.label == label
            await hunter.press("escape")


async def test_each_field_that_search_words_name_exists(app, furina):
    async with app() as hunter:
        labels = {"", "Chain now"}  # A banner has no chain.
        labels |= {way.title for way in WAYS}
        for key in ("e", "comma"):
            await hunter.press(key)
            labels |= {field.label for field in hunter.app.screen.query("Field")}
            await hunter.press("escape")
    assert {each.field for each in SEARCH_WORDS} <= labels


async def test_the_help_shows_every_key_at_once_on_a_small_screen(app, furina):
    offered = [a for a in ACTIONS.values() if a.id not in refusals_on(furina)]
    async with app() as hunter:
        await hunter.press("question_mark")
        await hunter.sees("Chance so far:", "from where you are.")
        await hunter.press("a")
        titles = {a.title for a in offered if not a.id.startswith("tab_")}
        await hunter.sees(*titles - {"Phase"}, "p Lost 50/50")


async def test_a_card_is_saved_and_not_over_another(app, furina, pictures_folder):
    async with app() as hunter:
        await hunter.press("K enter")
        await hunter.sees("Saved the card of Furina")
        with Image.open(pictures_folder / "furina-2026-03-01.png") as card:
            assert card.size == (1200, 630)
        await hunter.press("enter K enter")
        await hunter.sees("exists")
