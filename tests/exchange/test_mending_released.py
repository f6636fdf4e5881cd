"""Hunts that the first release made of the field samples, most of them misread.

`samples/released/` has the logs that it wrote, and `listed.json` what its `list --json` gave.
"""

import json
import shutil

import pytest

from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks, amend, remove_entry
from tests.exchange.making import SAMPLES, files_in
from tests.exchange.test_field_samples import EXPECTED, FIELD, figures

RELEASED = SAMPLES / "released"
LISTED = json.loads((RELEASED / "listed.json").read_text(encoding="utf-8"))
RIGHT = {name.rpartition(".")[0]: case["hunts"] for name, case in EXPECTED.items()} | {
    "paimon-edited-pity": [{"total": 6, "find_count": 0}]
}
# The release skipped every pull of these two, so it left no hunt.
NO_HUNT = ["row-number-type", "starward-genshin"]


def released(name, home):
    """Puts the release's logs in the store, and gives the file that they came from."""
    if name not in NO_HUNT:
        shutil.copytree(RELEASED / name, home / "hunts", dirs_exist_ok=True)
    [file] = FIELD.glob(f"{name}.*")
    return file


def assert_has(huntui, expected):
    hunts = [figures(hunt) for hunt in huntui.json("list")]
    assert len(hunts) == len(expected)
    for wanted in expected:
        assert wanted in [{key: hunt.get(key) for key in wanted} for hunt in hunts]


@pytest.mark.parametrize("name", [*sorted(LISTED.keys() - {"odds-line"}), *NO_HUNT])
def test_it_opens_as_saved_and_its_file_mends_it_as_one_undo(huntui, home, tracker, name):
    file, saved = released(name, home), LISTED.get(name, [])
    assert_has(huntui, saved)
    huntui("import", file)
    assert_has(huntui, RIGHT[name])
    logs = files_in(home)
    assert "nothing to add" in huntui("import", file)
    assert files_in(home) == logs
    if saved and name != "cut-sheet-name":  # That one only lacked a second banner.
        tracker.undo(saved[0]["id"])
        assert_has(huntui, saved)
        huntui("import", file)
        assert_has(huntui, RIGHT[name])


def hits_of(tracker):
    [hunt] = tracker.hunts()
    return hunt.id, [mark for mark in hunt.timeline.marks if mark.is_hit]


@pytest.mark.parametrize("name", ["repeated-id", "shifted-clock"])
@pytest.mark.parametrize("copy", [0, 1])
def test_what_the_user_did_to_either_copy_outlives_the_mending(bring, home, tracker, name, copy):
    file = released(name, home)
    hunt_id, hits = hits_of(tracker)
    for edit in (
        remove_entry(hits[copy].id),
        amend(hits[2 + copy].id, note="at last"),
        edits.add(3),
        add_marks([NewMark("phase")]),
    ):
        tracker.change(hunt_id, edit)
    report = bring(file.read_bytes())
    assert report["hunts"][0]["change"] == "takes off 60 counted twice"
    assert bring.story() == (63, "p13 f48 p63")
    assert hits_of(tracker)[1][1].note == "at last"


def test_a_hit_that_the_user_put_right_is_not_moved_twice(bring, home, tracker):
    file = released("newest-first", home)
    hunt_id, hits = hits_of(tracker)
    tracker.change(hunt_id, amend(hits[-1].id, attempt=48))
    bring(file.read_bytes())
    assert bring.story() == (60, "p13 f48")


def test_repeats_that_the_user_took_off_are_not_taken_off_twice(bring, home, tracker):
    file = released("repeated-id", home)
    tracker.change(hits_of(tracker)[0], edits.add(-20))
    bring(file.read_bytes())
    assert bring.story() == (60, "p13 f48")


@pytest.mark.parametrize("first", ["shifted-clock-before.json", "shifted-clock.json"])
def test_either_file_mends_a_hunt_on_two_clocks(bring, home, first):
    released("shifted-clock", home)
    for name in (first, "shifted-clock-before.json", "shifted-clock.json"):
        bring((FIELD / name).read_bytes())
        assert bring.story() == (60, "p13 f48")


def part_of(file, start, end):
    content = json.loads(file.read_bytes())
    account = content["hk4e"][0] if "hk4e" in content else content
    account["list"] = account["list"][start:end]
    return content


@pytest.mark.parametrize("name", ["repeated-id", "shifted-clock"])
@pytest.mark.parametrize(("start", "end"), [(0, 10), (0, 35), (25, 60), (14, 16), (50, 55)])
def test_a_shorter_export_destroys_nothing(bring, home, name, start, end):
    file = released(name, home)
    bring(part_of(file, start, end))
    assert bring.story()[0] >= 60
    bring(file.read_bytes())
    assert bring.story() == (60, "p13 f48")
    assert not bring(part_of(file, start, end))["written"]
