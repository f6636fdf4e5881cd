async def test_a_find_offers_the_next_target(app, huntui):
    huntui("new Furina --preset genshin/character")
    huntui("add 80")
    async with app() as hunter:
        assert "Next target" not in hunter.text
        await hunter.press("f")
        await hunter.sees("Which of the last")
        await hunter.press("7 4 enter")
        await hunter.sees("N starts the next target", "N Next target")
        assert hunter.is_on_hunt_screen
        await hunter.press("N enter")
        await hunter.sees("Carried over: pity 6", "needs a name")
        await hunter.type("Nahida")
        await hunter.press("enter space")
        await hunter.sees("─ Nahida ─", "Pity 7 of 90")
    assert huntui.json("report lifetime")["attempts"] == 81


async def test_flat_odds_offer_no_next_target(app):
    async with app() as hunter:
        await hunter.press("space f")
        await hunter.sees("n starts a new hunt")
        assert "Next target" not in hunter.text


async def test_the_edit_form_leaves_a_banners_state_behind(app, huntui):
    huntui("new Furina --preset genshin/character --at pity=37")
    async with app() as hunter:
        await hunter.press("e")
        await hunter.click("Genshin Impact, Character")
        await hunter.type("genshin weapon")
        await hunter.press("enter")
        await hunter.sees("Fate points")
        assert " 37 " not in next(line for line in hunter.lines if "Pity now" in line)
        await hunter.click("Save")
        await hunter.sees("Pity 0 of 80")


async def test_a_pull_after_the_find_is_pointed_to_the_next_target(app, huntui):
    huntui("new Furina --preset genshin/character --start 80")
    huntui("found --ago 0")
    async with app() as hunter:
        await hunter.press("0")
        await hunter.sees("nothing was counted")
        assert "Start the next target" in hunter.text


def test_the_journal_says_in_words_whether_a_guarantee_was_carried_over(huntui):
    huntui("new Furina --preset genshin/character --start 80")
    huntui("new Nahida --after Furina")
    assert "no guarantee" in huntui("journal")
    huntui("phase --hunt Furina --ago 6")
    huntui("new Venti --after Furina")
    assert "pity 6, guaranteed," in huntui("journal")
