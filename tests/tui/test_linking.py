def counts(tracker):
    return [tracker.hunt(tracker.pick(name)).total for name in ("Ralts", "Eevee")]


async def test_linking_counting_and_unlinking(huntui, app, tracker):
    for command in ("new Eevee --step 2", "new Zubat", "new Ralts"):
        huntui(command)
    async with app() as hunter:
        await hunter.press("L")
        await hunter.type("eev")
        await hunter.press("enter")
        await hunter.sees("1 Eevee ⇄3  2 Zubat  3 Ralts ⇄1", "are linked")
        await hunter.press("space space space u")
        assert counts(tracker) == [2, 4]
        await hunter.press("U")
        assert counts(tracker) == [3, 6]
        await hunter.press("minus")
        assert counts(tracker) == [2, 4]
        await hunter.press("a 7 enter")
        assert counts(tracker) == [9, 11]
        hunter.hotkey("add", hunts=["Eevee"])
        assert counts(tracker) == [10, 13]
        await hunter.press("1 p enter 3 u")
        await hunter.sees('Cannot undo: that is on "Eevee" too')
        await hunter.press("L enter")
        await hunter.sees("counts on its own")
        await hunter.sees_no("⇄")
        await hunter.press("space")
        assert counts(tracker) == [11, 13]


async def test_a_tab_names_its_partners(huntui, app):
    for command in (*(f"new {name}" for name in "ABCDE"), "link A C E", "link B D"):
        huntui(command)
    async with app() as hunter:
        await hunter.sees("1 A ⇄3,5  2 B ⇄4  3 C ⇄1,5  4 D ⇄2  5 E ⇄1,3")


async def test_one_hunt_has_nothing_to_link_with(app):
    async with app() as hunter:
        await hunter.press("L")
        await hunter.sees("there is no other yet")
