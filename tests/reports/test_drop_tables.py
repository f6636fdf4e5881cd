"""Reports of a drop table, against values worked by hand."""

import pytest
from pytest import approx


@pytest.fixture(autouse=True)
def boss(huntui):
    huntui(
        "new B --slot Hilt=1/10 --slot Junk=1/2 --item Pet=1/20 --unit kills "
        "--start 30 --want Hilt=2 --want Pet"
    )
    huntui("found --name Hilt --attempt 10")
    huntui("found --name Junk --attempt 12")


def test_the_driest_is_named(huntui):
    # 1 / 0.9**20 is 8.2, and 1 / 0.95**30 is only 4.7.
    words = "Hilt, 20 kills without another, 2.0 times the drop rate; 1 in 8 players go this dry"
    assert words in " ".join(huntui("show").split())
    assert huntui("show --format '{held}/{wanted} {driest} {dry}'").strip() == "0/2 Hilt 20"


def test_a_drop_is_judged_since_the_last_of_its_name(huntui):
    assert "Hilt (2 of 2), 5 kills after the last: lucky, as only 40.95%" in huntui(
        "found --name Hilt --attempt 15"
    )
    entries = huntui.json("journal")
    assert [entry["since_hit"] for entry in entries] == [10, 12, 5]
    assert entries[2]["chance"] == approx(1 - 0.9**5)
    assert "not a target" in huntui("journal")


def test_a_full_set_is_judged_when_it_was_completed(huntui):
    huntui("found --name Hilt --attempt 15")
    huntui("found --name Pet --attempt 20")
    luck = huntui.json("report luck")
    assert luck["chance_so_far"] == approx((1 - 0.9**20 - 2 * 0.9**19) * (1 - 0.95**20))
    assert [each["expected_finds"] for each in luck["targets"]] == approx([3, 1.5])


def test_lifetime_counts_targets_and_attempts_once(huntui):
    life = huntui.json("report lifetime")
    assert (life["attempts"], life["finds"], life["expected_finds"]) == (30, 1, approx(4.5))
    assert life["longest_drought"] == {
        "name": "B: Hilt",
        "attempts": 20,
        "chance": approx(1 - 0.9**20),
    }


def test_the_audit_allows_for_many_tests(huntui):
    assert huntui.json("report audit")["verdict"] == "consistent"
    huntui("add 170")
    audit = huntui.json("report audit")
    assert audit["verdict"] == "inconsistent"
    assert audit["p_value"] == approx(2 * audit["targets"][0]["p_value"])


@pytest.mark.parametrize("ending", ["csv", "json"])
def test_an_export_brings_the_table_back(huntui, tmp_path, monkeypatch, ending):
    huntui("found --name Junk --attempt 12")
    before, path = huntui.json("show"), str(tmp_path / f"out.{ending}")
    huntui("export", path)
    monkeypatch.setenv("HUNTUI_HOME", str(tmp_path / "other"))
    for _ in range(2):
        huntui("import", path)
        (after,) = huntui.json("list")
        assert after["targets"] == before["targets"]
        assert [find["name"] for find in after["finds"]] == ["Hilt", "Junk", "Junk"]
    assert "30 kills" in huntui("show --hunt B")


def test_a_drop_marked_on_two_machines_is_one_and_a_double_stays_two(huntui, tmp_path, monkeypatch):
    folder = tmp_path / "folder"
    folder.mkdir()
    huntui("export", tmp_path / "all.json")
    huntui("found --name Pet")
    huntui("found --name Hilt")
    huntui("sync", folder)
    monkeypatch.setenv("HUNTUI_HOME", str(tmp_path / "other"))
    huntui("import", tmp_path / "all.json")
    huntui("found --hunt B --name Pet")
    huntui("found --hunt B --name Pet")
    huntui("sync", folder)
    assert [each["found"] for each in huntui.json("show --hunt B")["targets"]] == [2, 2]


def test_a_held_copy_has_no_luck_of_its_own(huntui):
    huntui("new H --item Pet=1/20 --start 30 --have Pet")
    (entry,) = huntui.json("journal --hunt H")
    assert (entry["held"], entry["since_hit"], entry["chance"]) == (True, None, None)
    assert "Held" in huntui("journal --hunt H")
