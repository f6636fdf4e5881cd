from datetime import datetime

import pytest
from pytest import approx

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks, doubt_about
from huntui.hunt.editing.odds_edits import start_timer


def story(huntui):
    return [(each["since_hit"], each["result"]) for each in huntui.json("journal")]


@pytest.fixture
def banner(huntui):
    """The ids of its three hits."""
    huntui("new F --preset genshin/character --endless --start 230")
    for mark in ("found --attempt 199", "phase --attempt 74 --name Qiqi", "found --attempt 121"):
        huntui(mark)
    return [entry["id"] for entry in huntui.json("journal")]


def test_amendments_move_pity_and_guarantee(huntui, banner):
    assert story(huntui) == [(74, "lost"), (47, "guaranteed"), (78, "won")]
    huntui("amend --attempt 60", banner[0][:6])
    state = huntui.json("amend --kind phase --attempt 190", banner[2])["state"]
    assert story(huntui) == [(60, "lost"), (61, "guaranteed"), (69, "lost")]
    assert (state["pity"], state["guaranteed"]) == (40, 1)
    before = huntui.json("journal")
    huntui("amend --remove", banner[1])
    assert [entry["id"] for entry in huntui.json("journal")] == banner[::2]
    huntui("undo")
    assert huntui.json("journal") == before
    huntui("undo")
    assert story(huntui) == [(60, "lost"), (61, "guaranteed"), (78, "won")]


def test_a_hit_has_its_name_note_date_and_luck(huntui, banner):
    huntui("amend --name Furina --note birthday --date 2024-03-02", banner[1])
    entry = huntui.json("journal")[1]
    assert (entry["name"], entry["note"], entry["at"][:16]) == (
        "Furina",
        "birthday",
        "2024-03-02T12:00",
    )
    assert entry["chance"] == approx(1 - 0.994**47)
    assert [find["name"] for find in huntui.json("show")["finds"]] == ["Furina", None]
    line = " ".join(huntui("journal").splitlines()[5].split())
    assert line == f"{banner[1][:6]} 121 Guaranteed 47 29.2% 2024-03-02 Furina · birthday"
    assert huntui.json("amend --name= ", banner[1])["finds"][0]["name"] is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--attempt 231", "total of 230"),
        ("--attempt 0", "from 1"),
        ("--attempt 121", "already marked"),
        ("--date 2023-02-29", "no such date"),
        ("--date 2999-01-01", "has not come"),
        ("--kind spark", "no spark"),
        ("--kind fnid", '"find"'),
        ("--remove --name X", "no other change"),
        ("", "Say what"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(huntui, banner, options, cause):
    before = huntui.json("journal")
    assert cause in huntui.refused(f"amend {banner[0]} {options}")
    assert "no entry" in huntui.refused("amend xyz --remove")
    assert huntui.json("journal") == before


def test_a_mark_can_be_made_again_where_one_was_moved_from(huntui, banner):
    huntui("amend --attempt 60", banner[0])
    huntui("phase --attempt 74 --name Qiqi")
    assert [entry["attempt"] for entry in huntui.json("journal")] == [60, 74, 121, 199]


def test_a_change_of_odds_is_moved_and_removed(huntui):
    huntui("new A --rate 1/100 --start 50")
    huntui("set --rate 1/10")
    huntui("add 10")
    [entry] = huntui.json("journal")
    assert (entry["kind"], entry["attempt"], entry["since_hit"]) == ("odds", 50, None)
    assert "Only a hit" in huntui.refused("amend --kind find", entry["id"])
    moved = huntui.json("amend --attempt 40", entry["id"])
    assert moved["chance_so_far"] == approx(1 - 0.99**40 * 0.9**20)
    removed = huntui.json("amend --remove", entry["id"])
    assert (removed["chance_so_far"], removed["next"]) == approx((1 - 0.99**60, 0.01))


def test_a_break_is_added_in_the_past_and_moved(huntui):
    huntui("new S --preset usum/sos --start 40")
    assert huntui.json("break --attempt 25")["state"] == {"chain": 15}
    [entry] = huntui.json("journal")
    assert huntui.json("amend --attempt 10", entry["id"])["state"] == {"chain": 30}


def test_the_end_of_a_timer_is_an_entry_that_can_be_moved(huntui, tracker, clock):
    catalog = tracker.catalog
    odds = catalog.odds(Recipe("sv/wild", (("sparkling", "3"),)))
    hunt = tracker.create("A", odds, start_timer(catalog, "sparkling", 30, clock()), edits.add(9))
    clock.skip(hours=1)
    tracker.change(hunt.id, edits.press)
    [entry] = huntui.json("journal")
    assert (entry["attempt"], entry["at"]) == (9, "2026-03-01T12:30:00+01:00")
    moved = huntui.json("amend --attempt 5", entry["id"])
    assert moved["chance_so_far"] == approx(1 - (4095 / 4096) ** (5 * 4 + 5))


def test_a_hunt_that_ended_long_ago_is_entered_and_corrected(huntui):
    huntui("new Lugia --preset hgss/static --start 4000 --found 2014-03-02 --hours 41.5")
    hunt = huntui.json("set --count 3900")
    figures = [hunt[key] for key in ("status", "count", "total", "today", "active_seconds")]
    assert figures == ["found", 3900, 3900, 0, 149_400]
    assert datetime.fromisoformat(hunt["finds"][0]["at"]).year == 2014
    assert huntui.json("set --count 4100 --hours 2:30")["active_seconds"] == 9000
    assert huntui.json("undo") == hunt
    assert huntui.json("set --found 2015-01-01")["finds"][0]["at"].startswith("2015-01-01")
    assert "--from-start" in huntui.run("set --preset sv/wild").err
    assert huntui.json("set --from-start")["chance_so_far"] == approx(1 - (4095 / 4096) ** 3900)
    huntui("amend --remove", huntui.json("journal")[0]["id"])
    assert huntui.json("add")["count"] == 3901


def test_a_winning_count_moves_what_came_after_the_find(huntui):
    huntui("new F --preset genshin/character --start 70")
    for mark in ("phase --attempt 20", "found --attempt 64", "phase --attempt 68"):
        huntui(mark)
    for count in (50, 80):
        hunt = huntui.json(f"set --count {count}")
        assert (hunt["count"], hunt["total"]) == (count, count + 6)
        assert [each["attempt"] for each in huntui.json("journal")] == [20, count, count + 4]


def test_a_typed_state_survives_a_take_off(huntui):
    huntui("new R --preset bdsp/radar --start 300 --at chain=0")
    assert huntui.json("add -1")["state"] == {"chain": 0}
    assert huntui.json("add 1")["state"] == {"chain": 1}
    assert huntui.json("set --count 200")["state"] == {"chain": 0}


def test_a_mark_lands_on_the_attempt_that_was_asked_about(tracker):
    odds = tracker.catalog.odds(Recipe(rate="1%", unit="pull"))
    hunt = tracker.create("A", odds, edits.describe(step=10), edits.start_at(100))
    third = doubt_about(hunt, "find").attempts[2]
    tracker.count(hunt.id, edits.press, 2)
    assert tracker.change(hunt.id, add_marks([NewMark("find", third)])).hunt.count == 93


def test_there_is_doubt_after_a_typed_amount_and_not_after_a_reroll(tracker):
    hunt = tracker.create("R", tracker.catalog.odds(Recipe("bdsp/radar")), edits.start_at(50))
    assert doubt_about(hunt, "find") is None
    for edit, among in ((edits.add(10), 10), (edits.reroll(), 1), (edits.press, 1)):
        doubt = doubt_about(tracker.change(hunt.id, edit).hunt, "find")
        assert (len(doubt.attempts) if doubt else 1) == among


def test_a_ten_pull_across_the_hard_pity_is_still_numbered_to_ten(tracker):
    odds = tracker.catalog.odds(Recipe("genshin/character"))
    hunt = tracker.create("F", odds, edits.start_at(81))
    assert doubt_about(tracker.count(hunt.id, edits.add(10)).hunt, "find") == (range(82, 92), 90)
    assert doubt_about(tracker.count(hunt.id, edits.add(1)).hunt, "find") == (range(1, 93), 90)
    assert doubt_about(tracker.count(hunt.id, edits.add(10)).hunt, "find") == (range(1, 103), 90)


def test_a_loss_under_the_guarantee_is_saved_with_a_warning(huntui):
    huntui("new F --preset genshin/character --start 78")
    assert not huntui.run("phase").err
    huntui("add 20")
    assert "guaranteed on pull 98, so it could not be lost" in huntui.run("phase").err
    assert huntui.json("show")["phases"] == 2


def test_what_is_likely_a_mistake_gets_a_warning(huntui):
    assert "100%" in huntui.run("new A --share 1").err
    huntui("new B --start 12345")
    assert "--from-start" in huntui.run("set --preset rse/static").err
    assert huntui.json("set --from-start")["chance_so_far"] == approx(0.7784, abs=5e-5)
    assert huntui.run("set --preset sv/wild").err == ""
    huntui("new F --preset genshin/character --endless --start 95")
    assert "past the hard pity of 90" in huntui.run("found").err
    assert huntui.run("amend --attempt 90", huntui.json("journal")[0]["id"]).err == ""


def places(huntui):
    return [(each["kind"], each["attempt"]) for each in huntui.json("journal")]


def test_a_lower_winning_count_moves_named_hits_and_removes_bare_ones(huntui):
    huntui("new M --start 4000 --found 2014-03-02")
    huntui("phase --attempt 3800 --name Zubat")
    huntui("phase --attempt 200")
    assert huntui.run("set --count 3900").err == ""
    assert huntui.run("set --count 100").err == (
        "huntui: The lower count removed the phase (attempt 200), and moved Zubat (attempt 3,800) "
        "back to attempt 100. Undo takes that back.\n"
    )
    assert places(huntui) == [("phase", 100), ("find", 100)]
    assert huntui.run("undo").err == ""
    assert places(huntui) == [("phase", 200), ("phase", 3800), ("find", 3900)]


@pytest.mark.parametrize("lowering", ["add -1", "set --count 9"])
@pytest.mark.parametrize(
    ("mark", "left", "said"),
    [
        ("--name Zubat", [("phase", 9)], "moved Zubat (attempt 10) back to attempt 9"),
        ("--note cave", [("phase", 9)], "moved the phase (attempt 10) back to attempt 9"),
        ("", [], "removed the phase (attempt 10)"),
    ],
)
def test_a_take_off_keeps_a_hit_with_a_name_or_a_note(huntui, lowering, mark, left, said):
    huntui("new M --start 10")
    huntui(f"phase {mark}")
    assert said in huntui.run(lowering).err
    assert places(huntui) == left
    assert [each["name"] for each in huntui.json("collection")] == ["Zubat"] * ("Zubat" in mark)


@pytest.mark.parametrize("change", ["--remove", "--attempt 80"])
def test_an_amendment_warns_of_the_next_hit_past_hard_pity(huntui, banner, change):
    assert "hard pity" not in huntui("journal")
    warning = huntui.run(f"amend {change}", banner[1]).err
    assert "The hit at pull 199 took" in warning
    assert "The hit at pull 199 took" in huntui("journal")
    assert huntui.run("amend --name X", banner[0]).err == ""


def test_amend_says_what_the_entry_now_is(huntui, banner):
    said = huntui("amend --attempt 60 --date 2024-03-02", banner[0]).splitlines()[0]
    assert said == "Amended: Lost at pull 60 · Qiqi · 2024-03-02."


def test_a_taken_attempt_in_the_past_gets_advice_that_fits(huntui, banner):
    assert "Pull 121 is already marked as a find. Choose another" in huntui.refused(
        "amend --attempt 121", banner[0]
    )
    huntui("phase")
    assert "Count the next" in huntui.refused("phase")
    assert "Choose another" in huntui.refused("amend --attempt 230", banner[0])


def test_a_loss_on_a_banner_with_no_guarantee_has_no_result(huntui):
    huntui("new A --rate 1% --hard-pity 90 --share 50% --start 20")
    huntui("phase")
    assert huntui.json("journal")[0]["result"] is None
    assert "Lost" in huntui("journal")


@pytest.mark.parametrize("attempt", [40, 130])
def test_the_total_follows_a_finished_hunts_find(huntui, attempt):
    huntui("new M --rate 1/100 --start 100")
    huntui("found")
    hunt = huntui.json(f"amend --attempt {attempt}", huntui.json("journal")[0]["id"])
    assert (hunt["total"], hunt["count"], places(huntui)) == (attempt, attempt, [("find", attempt)])
    assert huntui.json("report luck")["expected_finds"] == approx(attempt / 100)
    assert (huntui.json("undo")["total"], places(huntui)) == (100, [("find", 100)])


@pytest.mark.parametrize(
    ("steps", "attempt"),
    [
        (["new M --start 100", "found --attempt 90"], 40),
        (["new M --start 100", "phase --attempt 70", "found"], 40),
        (["new M --start 100 --endless", "found"], 40),
        (["new M --preset genshin/standard --start 90", "add 10", "found"], 97),
    ],
    ids=["attempts after it", "a hit after it", "endless", "inside a ten-pull"],
)
def test_the_total_stays_if_the_hunt_went_on(huntui, steps, attempt):
    for step in steps:
        huntui(step)
    find = huntui.json("journal")[-1]["id"]
    assert huntui.json(f"amend --attempt {attempt}", find)["total"] == 100
    assert ("find", attempt) in places(huntui)
