import pytest


@pytest.fixture
def hunts(huntui):
    huntui("new Wishes --preset genshin/character --start 41")
    huntui("new Mewtwo --start 7")
    huntui("set --notes sandwich")
    huntui("new [b]Zubat[/b] --preset rse/wild")


async def test_the_search_keeps_the_headings_and_enter_opens_the_match(app, hunts):
    async with app() as hunter:
        await hunter.press("o")
        await hunter.sees("Genshin Impact  41 pulls", "pity 41", "›• [b]Zubat[/b]")
        await hunter.type("sandw")
        await hunter.sees("Your own odds", "›• Mewtwo")
        assert "pity 41" not in hunter.text
        await hunter.press("enter")
        await hunter.sees("─ Mewtwo ─")


async def test_enter_on_an_account_offers_its_card(app, hunts):
    async with app() as hunter:
        await hunter.press("o up enter")
        await hunter.sees("Choose a hunt")
        await hunter.press("pageup")
        await hunter.sees("saves this account as a card", " Card ")
        await hunter.press("enter")
        await hunter.sees("A picture of Genshin Impact")
