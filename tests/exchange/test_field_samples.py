"""Invented files of the kinds that people really have, each with its right answer."""

import json

import pytest

from tests.exchange.making import SAMPLES, files_in

FIELD = SAMPLES / "field"
EXPECTED = json.loads((FIELD / "expected.json").read_text(encoding="utf-8"))


def figures(hunt):
    finds = [find["attempts"] for find in hunt["finds"]]
    one_in = round(1 / hunt["next"]) if hunt["next"] else None
    return hunt | hunt["state"] | {"finds": finds, "find_count": len(finds), "one_in": one_in}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_gives_its_hunts_and_importing_again_changes_nothing(huntui, home, name):
    case = EXPECTED[name]
    command = f"import {case.get('options', '')}"
    if first := case.get("import_first"):
        huntui("import", FIELD / first)
    huntui(command, FIELD / name)
    hunts = [figures(hunt) for hunt in huntui.json("list")]
    assert len(hunts) == len(case["hunts"])
    for expected in case["hunts"]:
        assert expected in [{key: hunt.get(key) for key in expected} for hunt in hunts]
    saved = files_in(home)
    assert "nothing to add" in huntui(command, FIELD / name)
    assert files_in(home) == saved
