import pytest

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.hunt.events import Marked
from huntui.tui.journal import entry_list
from huntui.tui.journal.entry_forms import kinds_for

ODD_NAME = "[/b] [Shiny] ルート3"


@pytest.fixture
def banner(huntui):
    huntui("new F --preset genshin/character --endless --start 230")
    for mark in ("phase --attempt 74", "found --attempt 121", "found --attempt 199"):
        huntui(mark)


def rows(hunter):
    """Each entry's attempt, kind and attempts taken, oldest first."""
    cells = [line.strip("│›! ").split() for line in hunter.lines[6:15]]
    return [" ".join(row[:3]) for row in reversed(cells) if row]


async def test_the_past_is_corrected_and_all_follows(app, banner):
    async with app() as hunter:
        await hunter.press("j")
        assert rows(hunter) == ["74 Lost 74", "121 Guaranteed 47", "199 Won 78"]
        await hunter.press("enter")
        await hunter.fill("Pull", "190")
        await hunter.go_to("Kind")
        await hunter.press("left enter end enter")
        await hunter.fill("Pull", "60")
        await hunter.press("enter")
        assert rows(hunter) == ["60 Lost 60", "121 Guaranteed 61", "190 Lost 69"]
        await hunter.sees("Pity 40 of 90, guaranteed", "109 pulls")
        before = hunter.hunt.timeline.marks
        await hunter.press("up d")
        assert rows(hunter) == ["60 Lost 60", "190 Lost 130"]
        await hunter.press("u")
        assert hunter.hunt.timeline.marks == before
        await hunter.sees("›  121")
        await hunter.press("u u")
        assert rows(hunter) == ["74 Lost 74", "121 Guaranteed 47", "199 Won 78"]
        await hunter.press("U")
        assert rows(hunter)[-1] == "190 Lost 69"
        await hunter.press("j")
        assert hunter.is_on_hunt_screen


async def test_only_touched_fields_are_saved_and_text_stays_text(app, huntui, banner):
    last = huntui.json("journal")[-1]
    async with app() as hunter:
        await hunter.press("j enter")
        huntui(f"amend {last['id']} --note elsewhere --attempt 200")
        hunter.app.focused.value = ODD_NAME
        await hunter.press("enter")
        await hunter.sees(f"─ {ODD_NAME} ─", "elsewhere")
    saved = huntui.json("journal")[-1]
    assert (saved["name"], saved["attempt"], saved["at"]) == (ODD_NAME, 200, last["at"])


async def test_a_refusal_shows_in_the_form_and_a_doubt_after_it(app, banner):
    async with app() as hunter:
        await hunter.press("j enter")
        await hunter.fill("Date", "x")
        await hunter.press("enter")
        await hunter.sees("no such date")
        await hunter.press("escape enter")
        await hunter.fill("Pull", "231")
        await hunter.press("enter")
        await hunter.sees("There is no pull 231")
        await hunter.press("backspace 0 enter")
        await hunter.sees("! That hit took 109 pulls, past the hard pity")


async def test_an_entry_is_added_to_an_empty_journal(app, huntui):
    huntui("new A --start 50")
    async with app() as hunter:
        await hunter.press("j d enter")
        await hunter.sees("Nothing but counting")
        await hunter.press("a")
        await hunter.fill("Attempt", "20")
        await hunter.fill("Name", "Z")
        await hunter.fill("Date", "2024-03-02")
        await hunter.press("enter")
        await hunter.sees("Phase 2, 30 since Z", "2024-03-02  Z")


async def test_it_follows_its_own_hunt_and_keeps_its_place(app, huntui, banner):
    async with app() as hunter:
        await hunter.press("j")
        huntui("phase --name Qiqi")
        huntui("new Other")
        await hunter.sees("Qiqi", "Pity 0 of 90", "›  199", "Journal: F")
        await hunter.click("230  Lost")
        await hunter.click("230  Lost")
        await hunter.sees("The entry at pull 230")


async def test_a_long_journal_words_only_the_rows_in_view(app, tracker, monkeypatch):
    marks = [Marked("phase", 7 * n, f"Hit{n}") for n in range(1, 5001)]
    tracker.create("A", tracker.catalog.odds(Recipe()), edits.add(35_000), lambda _: marks)
    worded = set()
    monkeypatch.setattr(entry_list, "date_words", lambda entry: worded.add(entry.id) or "")
    async with app() as hunter:
        await hunter.press("j")
        await hunter.sees("Hit5000", "1 of 5,000", "It took 7 attempts")
        await hunter.press("end")
        await hunter.sees("─ Hit1 ─")
    assert 20 <= len(worded) < 50


async def test_a_removal_warns_of_the_hit_that_it_leaves_past_hard_pity(app, banner):
    async with app() as hunter:
        await hunter.press("j down d")
        await hunter.sees("brings it back", "The hit at pull 199 took 125")


async def test_a_lower_count_says_that_it_removed_entries(app, huntui):
    huntui("new A --start 50")
    huntui("phase")
    async with app() as hunter:
        await hunter.press("a")
        await hunter.fill("Or set it to", "20")
        await hunter.press("enter")
        await hunter.sees("removed the phase (attempt 50)")


async def test_the_footer_keeps_the_reports_and_a_mark_points_to_the_journal(app):
    async with app() as hunter:
        await hunter.press("space p")
        await hunter.sees("n New  r Reports", "j opens the journal")


@pytest.mark.parametrize(
    ("rule", "kinds"),
    [
        ("", ["phase", "find", "failed"]),
        ("--rate 1% --spark 200", ["phase", "find", "failed", "spark"]),
        ("--preset bdsp/radar", ["phase", "find", "failed", "break"]),
    ],
)
def test_only_kinds_that_the_game_has_are_offered(huntui, tracker, rule, kinds):
    hunt = tracker.hunt(huntui.json(f"new A --start 50 {rule}")["id"])
    assert list(kinds_for(hunt)) == kinds


async def test_a_first_ten_pull_is_asked_about_without_renumbering(app, huntui):
    huntui("new A --preset genshin/character")
    async with app() as hunter:
        await hunter.press("0 p")
        await hunter.sees("10 is the latest.")
