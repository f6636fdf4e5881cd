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
