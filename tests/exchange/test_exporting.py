"""The full export and the CSV, out and in again."""

import csv
import json
import os
import subprocess
import sys

import pytest

from huntui.exchange.exporting import export
from tests.exchange.making import SAMPLES, files_in, records, uigf

NAMES = ["=1+1", "+1", "-", "@a", "'=b", "Total", 'a,"b";\nc', "Flabébé  色違い", "n/a", "007"]
FORMAT_1 = """{"huntui":"backup","format":1,"hunts":[
{"id":"0123456789abcdef","events":[
{"kind":"details","name":"Ralts","id":"a","at":"2026-03-01T12:00:00+01:00","part_of":"creation"},
{"kind":"attempts","amount":7,"origin":"typed","id":"b","at":"2026-03-01T12:00:05+01:00"}
]}
]}
"""


@pytest.fixture
def move(monkeypatch, tmp_path):
    """Goes to another machine."""
    return lambda name: monkeypatch.setenv("HUNTUI_HOME", str(tmp_path / name))


@pytest.fixture
def busy_store(huntui):
    huntui("import", SAMPLES / "uigf-3.json")
    for line in (
        "new Gone|delete --hunt Gone",
        "new Ralts --preset sv/egg --with masuda --notes hello|add 30|add|add|undo",
        "set --with charm|phase --note Zubat|add 5|found",
        "new Custom --rate 1% --hard-pity 50 --featured 50% --endless|add 9|found|add 4",
    ):
        for command in line.split("|"):
            huntui(command)


def test_a_full_export_restores_every_event(huntui, busy_store, home, move, tmp_path):
    huntui("export", tmp_path / "all.json")
    hunts = huntui.json("list")
    move("other")
    huntui("import", tmp_path / "all.json")
    assert files_in(tmp_path / "other") == files_in(home)
    assert huntui.json("list") == hunts
    huntui("restore --hunt Gone")


@pytest.mark.parametrize("ending", ["json", "csv"])
def test_out_in_and_out_again_gives_the_same_instants_in_two_time_zones(tmp_path, ending):
    def run(home, zone, *commands):
        script = f"from huntui.cli.main import main\nfor c in {commands!r}: assert not main(c)"
        env = os.environ | {"HUNTUI_HOME": str(tmp_path / home), "TZ": zone}
        subprocess.run([sys.executable, "-c", script], env=env, check=True, capture_output=True)

    first, second = str(tmp_path / f"first.{ending}"), str(tmp_path / f"second.{ending}")
    made = [["import", str(SAMPLES / "hunts.csv")], ["new", "Mine"], ["add"], ["found"]]
    run("a", "AAA-9", *made, ["export", first])
    run("b", "BBB8", ["import", first], ["export", second])
    texts = [(tmp_path / name).read_text(encoding="utf-8") for name in (first, second)]
    if ending == "csv":  # The last column is the id, which a CSV does not hand on.
        texts = [sorted(line.rpartition(",")[0] for line in text.splitlines()) for text in texts]
    assert texts[0] == texts[1]
    assert "2024-03-24T12:00:00" in str(texts[1])


def test_full_exports_merge_both_ways_without_doubling(huntui, move, tmp_path):
    def export_here(name):
        huntui("export --force", tmp_path / name)

    huntui("new Ralts --start 100")
    export_here("a.json")
    huntui("add 10")
    move("other")
    huntui("import", tmp_path / "a.json")
    huntui("add 5")
    export_here("b.json")
    move("home")
    for _ in range(2):
        huntui("import", tmp_path / "b.json")
    export_here("a.json")
    assert [hunt["count"] for hunt in huntui.json("list")] == [115]
    move("other")
    huntui("import", tmp_path / "a.json")
    assert [hunt["count"] for hunt in huntui.json("list")] == [115]


@pytest.mark.parametrize("shares_the_hunt", [True, False])
def test_pulls_imported_on_both_machines_are_not_doubled(
    huntui, bring, move, tmp_path, shares_the_hunt
):
    pulls, full_export = records("..F..Q.."), tmp_path / "all.json"
    bring(uigf(pulls[:4]))
    huntui("export", full_export)
    bring(uigf(pulls))
    move("other")
    if shares_the_hunt:
        huntui("import", full_export)
    huntui("import", bring.file(uigf(pulls)))
    huntui("export --force", full_export)
    bring(full_export.read_bytes())
    assert bring.story() == (8, "f3 p6")


def test_the_first_full_export_format_is_read_and_written_as_promised(bring, tracker, tmp_path):
    assert bring(FORMAT_1)["format"] == "a huntui backup"
    assert bring.counts() == [("Ralts", 7)]
    export(tmp_path / "out.json", tracker, overwrite=False)
    written = json.loads((tmp_path / "out.json").read_bytes())
    stamps = [event.pop("stamp") for event in written["hunts"][0]["events"]]
    assert stamps == [1772362800000000, 1772362805000000]
    assert written == json.loads(FORMAT_1) | {"format": 3}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format":1', '"format":4', "saved by a newer huntui"),
        ("0123456789abcdef", "../outside", "cannot be the id of a hunt"),
        ("0123456789abcdef", "NUL", "cannot be the id of a hunt"),
        ("0123456789abcdef", "com1 .old", "cannot be the id of a hunt"),
        ('"id":"b",', "", "one without an id"),
        ('"amount":7', '"amount":"many"', "at hunts[0].events[1].amount"),
        ("\n]}\n]}", "", "cut off"),
    ],
)
def test_a_bad_full_export_is_refused(bring, old, new, message):
    assert message in bring.refused(FORMAT_1.replace(old, new))


def test_a_csv_keeps_names_as_text_and_imports_again(huntui, move, tmp_path):
    for count, name in enumerate(NAMES):
        huntui(f"new --start {count} --notes==A1 --", name)
    huntui("export", tmp_path / "all.csv")
    with (tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    move("other")
    huntui("import", tmp_path / "all.csv")
    hunts = sorted((h["count"], h["name"], h["notes"]) for h in huntui.json("list"))
    assert hunts == [(count, name, "=A1") for count, name in enumerate(NAMES)]


def test_a_csv_cannot_steer_a_terminal_but_keeps_line_breaks(huntui, tmp_path):
    huntui("new --notes", "a\x1b]0;b\x07\r\nc\td\re\x9b\u202e", "\x1b[2JRalts")
    huntui("export", tmp_path / "all.csv")
    with (tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert row["Name"] == "\ufffd[2JRalts"
    assert row["Notes"] == "a\ufffd]0;b\ufffd\nc\td\ne\ufffd\ufffd"


def test_a_csv_keeps_each_hunts_odds_and_state(huntui, busy_store, move, tmp_path):
    def hunts():
        keys = ("preset", "modifiers", "count", "status", "copies", "state", "next", "notes")
        return {hunt["name"]: [hunt[key] for key in keys] for hunt in huntui.json("list")}

    before = hunts()
    huntui("export", tmp_path / "all.csv")
    move("other")
    huntui("import", tmp_path / "all.csv")
    assert hunts() == before
    assert not huntui.json("import", tmp_path / "all.csv")["written"]


@pytest.mark.parametrize("ending", ["show", "found", "found|set --rate 1/9"])
@pytest.mark.parametrize("beginning", ["", "--copies 2 --start 50|found"], ids=["first", "second"])
def test_a_csv_keeps_the_odds_that_each_attempt_was_made_at(
    huntui, move, tmp_path, beginning, ending
):
    first, _, more = beginning.partition("|")
    steps = f"new A --preset swsh/wild {first}|{more}|add 3000|set --with charm|add 1000|{ending}"
    for step in filter(None, steps.split("|")):
        huntui(step)
    huntui("export", tmp_path / "all.csv")
    move("other")
    huntui("import", tmp_path / "all.csv")
    assert huntui.json("show")["chance_so_far"] == pytest.approx(0.7689, abs=5e-5)


def test_earlier_odds_that_cannot_be_read_are_named_and_the_count_comes_in(bring):
    report = bring("Name,Count,huntui rule,huntui earlier odds,huntui id\nA,9,rate=1/8,[[,id-1\n")
    assert "the earlier odds" in report["skipped"][0]
    assert bring.counts() == [("A", 9)]


def test_a_csv_adds_nothing_to_the_store_that_it_came_from(huntui, busy_store, tmp_path):
    huntui("export", tmp_path / "all.csv")
    huntui("set --name Renamed --count 2")
    assert not huntui.json("import", tmp_path / "all.csv")["written"]


def test_export_overwrites_only_when_told_to(huntui, tmp_path):
    path = tmp_path / "all.JSON"
    path.write_bytes(b"mine")
    assert "already exists" in huntui.refused("export", path)
    assert path.read_bytes() == b"mine"
    assert "Exported 0 hunts" in huntui("export --force", path)
    assert json.loads(path.read_bytes())["hunts"] == []


def test_export_names_the_endings_that_it_knows(huntui, tmp_path):
    assert ".json (a full export) or .csv" in huntui.refused("export", tmp_path / "all.xlsx")


def test_a_hunt_that_cannot_be_read_does_not_stop_the_full_export(huntui, home, tmp_path):
    huntui("new Ralts")
    (home / "hunts" / "later.jsonl").write_bytes(b'{"huntui":"hunt","format":99}\n')
    out = huntui("export", tmp_path / "all.json")
    assert "Exported 1 hunt" in out
    assert "lacks 1" in out
