import pytest
from textual.events import Key

from huntui.hunt.editing import edits

FURINA = "new Furina --preset genshin/character --at pity=33 --at guaranteed --copies 2"


async def test_a_plan_fits_the_screen_and_is_remembered_for_its_game(app, huntui, clock):
    huntui(FURINA)
    async with app() as hunter:
        await hunter.press("g")
        await hunter.fill("Budget", "12k primos")
        await hunter.fill("Income", "90 primos/day")
        await hunter.fill("Deadline", "40")
        await hunter.press("enter")
        await hunter.sees("With 97 pulls by 10 Apr", "pity 33 of 90, guaranteed", "237 pulls")
        await hunter.sees("1st 100% · 2nd 20.6%", "days to a bar", "g plan")
    huntui("new Sword --preset genshin/weapon")
    clock.skip(days=10)
    async with app() as hunter:
        await hunter.press("g")
        await hunter.sees("With 97 pulls by 10 Apr", "2026-04-10")
    huntui("new Kafka --preset hsr/character")
    async with app() as hunter:
        await hunter.press("g")
        await hunter.sees("Half of the time")
        await hunter.press("tab 7 escape g")
        await hunter.sees("With 7 pulls")
        await hunter.press("tab x")
        await hunter.sees("is no amount")
        await hunter.press("escape g")
        await hunter.sees("With 7 pulls")


async def test_a_deadline_that_has_passed_is_dropped(app, huntui, home):
    huntui(FURINA)
    (home / "budgets.toml").write_text('[games.genshin]\nincome = "1/day"\nby = "2026-02-28"')
    async with app() as hunter:
        await hunter.press("g")
        await hunter.sees("You have an even chance of having both copies by 3 Jul.")


@pytest.mark.parametrize(
    ("key", "label"),
    [("g", "Budget"), ("s", "Trials"), ("v", "Attempts"), ("c", "Attempts")],
)
async def test_a_mistake_keeps_the_focus_in_its_field(app, huntui, key, label):
    huntui(FURINA)
    async with app() as hunter:
        await hunter.press(key)
        screen = hunter.app.screen
        await hunter.fill(label, "9x")
        await hunter.press("enter")
        await hunter.sees("! ")
        await hunter.type("lt")
        assert hunter.app.screen is screen and screen.focused.value == "9xlt"


async def test_enter_goes_to_the_field_with_the_mistake_and_then_to_the_report(app, huntui):
    huntui(FURINA)
    async with app() as hunter:
        await hunter.press("g tab x tab enter")
        await hunter.sees("is no amount")
        assert hunter.app.focused.parent.label == "Budget"
        await hunter.press("9 enter")
        await hunter.sees("With 9 pulls")
        assert hunter.app.screen.page.has_focus


async def test_damaged_budgets_are_named_and_do_not_stop_the_plan(app, huntui, home):
    huntui(FURINA)
    (home / "budgets.toml").write_text("games = 3")
    async with app() as hunter:
        await hunter.press("g")
        await hunter.sees("Half of the time")
        await hunter.press("escape")
        await hunter.sees("budgets.toml")


async def test_the_chart_fits_under_an_opening_sentence_of_two_lines(app, huntui):
    huntui("new A --rate 1/400 --hard-pity 900 --unit encounters --copies 3")
    async with app() as hunter:
        await hunter.press("g")
        await hunter.fill("Income", "10/day")
        await hunter.fill("Deadline", "100")
        await hunter.press("enter")
        await hunter.sees("Starts from", "Each copy", "to a bar", "c calculator")
        assert hunter.app.screen.query_one(".lead").size.height == 2


async def test_keys_that_follow_a_tab_in_one_bunch_go_to_the_next_field(app, huntui):
    huntui(FURINA)
    async with app() as hunter:
        await hunter.press("g tab")
        for key, character in (("7", "7"), ("tab", "\t"), ("8", "8")):
            hunter.app.post_message(Key(key, character))
        await hunter.sees("! Income")
        assert [each.value for each in hunter.app.screen.query("Input")][:2] == ["7", "8"]


@pytest.mark.parametrize("odds", ["--preset sv/wild", "--rate 1/6"])
async def test_a_rate_typed_in_the_list_of_games_is_taken(app, huntui, odds):
    huntui(f"new A {odds}")
    async with app() as hunter:
        await hunter.press("c")
        await hunter.fill("Attempts", "4")
        await hunter.fill("Hits in a row", "4")
        await hunter.fill("Game and method", "75%")
        await hunter.sees("Rate 75%")
        await hunter.press("enter")
        await hunter.sees("4 hits in a row within 4 attempts is 31.6")


async def test_a_remembered_budget_is_not_spent_twice(app, huntui, tracker, clock):
    huntui("new Furina --preset genshin/character --start 7")
    async with app() as hunter:
        await hunter.press("g")
        await hunter.fill("Budget", "16k primos")
        await hunter.fill("Income", "160/day")
        await hunter.fill("Deadline", "19")
        await hunter.sees("With 119 pulls")
        await hunter.press("escape")
        tracker.change(hunter.hunt.id, edits.add(50))
        hunter.app.poll()
        await hunter.press("g")
        await hunter.sees("With 69 pulls", "62.85%", "8,000 Primogems", "16k primos, less 50 pulls")
        await hunter.press("escape")
        clock.skip(days=5)
        await hunter.press("g")
        await hunter.sees("With 69 pulls", "8,800 Primogems", "plus 5 days of income")
        await hunter.fill("Budget", "16k primos")
        await hunter.press("escape g")
        await hunter.sees("With 114 pulls")
        assert "less 50" not in hunter.text


async def test_the_plan_remembers_its_other_hunts_until_one_is_chosen_again(app, huntui):
    huntui("new Weapon --preset genshin/weapon")
    huntui(FURINA)
    async with app() as hunter:
        await hunter.press("g")
        for title in ("Plan: Furina, Weapon ─", "Plan: Furina ─"):
            await hunter.fill("Together with", "wea")
            await hunter.press("enter")
            await hunter.sees(title)
            await hunter.press("escape g")
            await hunter.sees(title)


async def test_a_budget_saved_with_no_date_is_taken_as_it_is_and_says_so(app, huntui, home):
    huntui(FURINA)
    (home / "budgets.toml").write_text('[games.genshin]\nsavings = "90"\n[paces]\n')
    async with app() as hunter:
        await hunter.press("g")
        await hunter.sees("With 90 pulls", "check that you still have it")


async def test_the_hunts_own_copies_have_a_label_that_fits(app, huntui):
    huntui(FURINA)
    async with app() as hunter:
        await hunter.press("g")
        await hunter.sees("Copies wanted    all it needs")
