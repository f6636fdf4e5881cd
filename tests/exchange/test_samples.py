"""The sample files, and the command as a user runs it."""

import json
import sys

import pytest

from huntui.cli import exchange
from tests.exchange.making import SAMPLES, files_in

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_its_hunts_and_importing_again_changes_nothing(huntui, home, name):
    huntui("import", SAMPLES / name)
    saved = files_in(home)
    assert "nothing to add" in huntui("import", SAMPLES / name)
    assert files_in(home) == saved
    hunts = {hunt["preset"]: hunt for hunt in huntui.json("list")}
    assert len(saved) == len(EXPECTED[name])
    for expected in EXPECTED[name]:
        hunt = hunts[expected.get("preset")]
        finds = [find["attempts"] for find in hunt["finds"]]
        got = hunt | hunt["state"] | {"finds": finds, "one_in": round(1 / hunt["next"])}
        assert {key: got[key] for key in expected} == expected
        assert (hunt["active_seconds"], hunt["today"]) == (0, 0)


def test_a_file_is_known_by_its_content_and_not_its_name(bring):
    for name in ("hunts.xlsx", "srgf-1.json"):
        bring((SAMPLES / name).read_bytes(), "misnamed.csv")
    assert len(bring.hunts()) == 4


def test_a_dry_run_shows_the_preview_and_writes_nothing(huntui, home):
    out = huntui("import --dry-run", SAMPLES / "hunts-european.csv")
    assert "would create 3 hunts" in out
    assert "Row 7: a row of totals." in out
    data = huntui.json("import --dry-run", SAMPLES / "uigf-3.json")
    assert (data["written"], data["created"], data["hunts"][0]["total"]) == (False, 1, 246)
    assert not home.exists()


def test_imported_hunts_open_no_tabs(huntui, tracker):
    mine = huntui.json("new Mine")["id"]
    huntui("import", SAMPLES / "uigf-4.json")
    assert list(tracker.store.tabs().open) == [mine]


def test_the_reports_work_at_once_on_an_imported_history(huntui):
    huntui("import", SAMPLES / "uigf-3.json")
    assert huntui.json("report lifetime")["finds"] == 3
    assert huntui.json("report plan --budget 132")["chance"] == pytest.approx(1)
    assert "Luck: Genshin character" in huntui("report luck")


def test_a_missing_file_is_a_failure_to_read(huntui, tmp_path):
    result = huntui.run("import", tmp_path / "gone.csv")
    assert result.code == 1
    assert "Cannot read" in result.err


def test_a_name_cannot_steer_the_terminal(huntui, bring):
    assert "\x1b" not in huntui("import", bring.file("Name,Count\n\x1b[2JRalts,5\n"))
    assert "\x1b" not in huntui.refused("import", bring.file("Name,Count\nRalts,\x1b[2J\n"))


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_long_import_shows_progress_only_on_a_terminal(huntui, monkeypatch, is_terminal):
    monkeypatch.setattr(exchange, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert ("Saving 33%" in huntui.run("import", SAMPLES / "hunts.csv").err) == is_terminal
