"""A row that could be misread is named, and the user may bring in the rest."""

from huntui.exchange.checked_file import Choices
from huntui.exchange.importing import preview_import
from tests.exchange.making import files_in

SHEET = "Name,Count,Found\nAbra,~8k,\nBagon,5,\nCacnea,7,soon\nDitto,9,2024-03-24\n"


def test_the_preview_has_every_doubtful_row_with_its_cause(bring, tracker):
    many = SHEET + "".join(f"Eevee {number},?,\n" for number in range(30))
    preview = preview_import(bring.file(many), tracker, choices=Choices())
    assert [row.where for row in preview.doubtful] == [f"Row {n}" for n in (2, 4, *range(6, 36))]
    assert [hunt.name for hunt in preview.hunts] == ["Bagon", "Ditto"]
    assert preview.report().data["doubtful"][1] == {
        "where": "Row 4",
        "cause": '"soon" is not a date. Write it like 2024-03-24.',
    }
    assert all(str(row) in bring.refused(many) for row in preview.doubtful)


def test_the_rest_comes_in_by_choice_and_the_mended_rows_follow(bring, huntui, home):
    assert huntui.json("import --skip-doubtful", bring.file(SHEET))["created"] == 2
    assert bring.counts() == [("Bagon", 5), ("Ditto", 9)]
    before = files_in(home)
    assert "nothing to add. That leaves out 2" in huntui(
        "import --skip-doubtful", bring.file(SHEET)
    )
    assert files_in(home) == before
    mended = bring(SHEET.replace("~8k", "8000").replace("soon", ""))
    assert [hunt["action"] for hunt in mended["hunts"]] == ["create", "keep", "create", "keep"]
    assert bring.counts() == [("Abra", 8000), ("Bagon", 5), ("Cacnea", 7), ("Ditto", 9)]


def test_the_command_writes_nothing_and_names_the_rows_and_the_option(bring, huntui):
    refusal = huntui.refused("import", bring.file(SHEET))
    assert all(words in refusal for words in ("Row 2", "Row 4", "--skip-doubtful"))
    dry_run = huntui.run("import --dry-run", bring.file(SHEET))
    assert dry_run.code == 2
    assert all(words in dry_run.out for words in ("Doubtful", "~8k", "Bagon"))
    assert "Row 4" not in dry_run.out.partition("Assumed")[2]
    assert bring.counts() == []


def test_a_file_with_no_sound_row_is_refused_even_so(bring, huntui):
    assert "Row 2" in huntui.refused("import --skip-doubtful", bring.file("Name,Count\nAbra,?\n"))


def test_a_counter_file_has_doubtful_lines_too(bring, huntui):
    huntui("import --skip-doubtful", bring.file("Abra: ~8k\nRalts: 7\n"))
    assert bring.counts() == [("Ralts", 7)]
