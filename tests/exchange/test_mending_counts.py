"""Counter files with odds; and importing again what an earlier release misread.

`export.json` is what release 0.1.0 made of the files beside it.
"""

from datetime import date

import pytest

from tests.exchange.making import SAMPLES, files_in

RELEASED = SAMPLES / "released_counts"


@pytest.fixture
def hunts(huntui):
    huntui("import", RELEASED / "export.json")
    return lambda: {hunt["name"]: hunt for hunt in huntui.json("list")}


def test_a_sheet_mends_its_hunts_as_one_undo_each(huntui, hunts, home, tracker):
    huntui("add 7 --hunt", "Alolan Vulpix")
    before = hunts()
    assert huntui.json("import", RELEASED / "sheet.csv")["updated"] == 2
    assert hunts().keys() == before.keys()
    keys = ("count", "phases", "active_seconds", "notes")
    assert [hunts()["Ralts"][key] for key in keys] == [5000, 2, 45_000, "at last"]
    assert [hunts()["Alolan Vulpix"][key] for key in keys] == [807, 2, 11_700, ""]
    vulpix = tracker.hunt(hunts()["Alolan Vulpix"]["id"])
    assert (vulpix.species, vulpix.created.date()) == (37, date(2024, 4, 5))
    saved = files_in(home)
    huntui("import", RELEASED / "sheet.csv")
    assert files_in(home) == saved
    huntui("undo --hunt Ralts")
    huntui("undo --hunt", "Alolan Vulpix")
    assert hunts() == before


def test_a_hunt_that_was_named_by_its_dex_number_is_renamed(huntui, hunts):
    assert huntui.json("import", RELEASED / "numbered.csv")["created"] == 0
    assert "133" not in hunts()
    assert (hunts()["Eevee"]["count"], hunts()["Eevee"]["notes"]) == (40, "")


def test_a_line_of_odds_mends_the_hunt_and_trashes_the_stray(huntui, hunts):
    huntui("add 9 --hunt Mew")
    huntui("import", RELEASED / "Mew.txt")
    assert "shiny_odds" not in hunts()
    mew = hunts()["Mew"]
    assert (mew["count"], mew["next"]) == (740, pytest.approx(1 / 8192))
    assert mew["chance_so_far"] == pytest.approx(1 - (8191 / 8192) ** 740)
    huntui("restore --hunt shiny_odds")
    assert huntui.json("import", RELEASED / "Mew.txt")["updated"] == 0


def test_odds_set_by_hand_and_a_stray_in_use_are_left_alone(huntui, hunts):
    huntui("set --hunt Mew --rate 1/100")
    huntui("add 1 --hunt shiny_odds")
    before = hunts()
    report = huntui.json("import", RELEASED / "Mew.txt")
    assert hunts() == before
    assert "keeps its own odds" in report["assumed"][0]
    assert "you have used it" in report["hunts"][1]["change"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("count:731\r\nshiny_chance:8192\r\n", [("Mew", 731, 8192)]),
        ("Odds: 1/1,365\nEncounters: 731", [("Mew", 731, 1365)]),
        ("731\nShiny odds = 1 in 512", [("Mew", 731, 512)]),
        ("odds: 1:8192\nRalts: 731", [("Ralts", 731, 8192)]),
        ("shinyOdds=8,192\ncount=731", [("Mew", 731, 8192)]),
        ("Drop rate: 0.5%\nKC: 731", [("Mew", 731, 200)]),
        ("Count: 731\nChance: 8.5%", [("Mew", 731, 4096)]),
        ("Abra: 5\nOdds: 512\nRalts: 7\nOdds: 100", [("Abra", 5, 512), ("Ralts", 7, 100)]),
    ],
)
def test_a_counter_file_gives_its_odds(bring, text, expected):
    bring(text, "Mew.txt")
    assert [(h["name"], h["count"], round(1 / h["next"])) for h in bring.hunts()] == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("odds: 8192", "no count"),
        ("count: 5\nodds: 1/0", "Row 2"),
        ("count: 5\nodds: 512\nshiny odds: 100", "several odds"),
    ],
)
def test_doubtful_odds_are_refused(bring, text, message):
    assert message in bring.refused(text)
