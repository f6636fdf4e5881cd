import pytest
from pytest import approx


def test_pulls_since_the_find_give_pity_and_count_once(huntui):
    huntui("new Furina --preset genshin/character --step 10")
    huntui("add 80")
    furina = huntui.json("found --ago 6")
    before = huntui.json("report lifetime")
    nahida = huntui.json("new Nahida --after Furina")
    assert nahida["state"] == {"pity": 6, "guaranteed": 0, "radiance": 0}
    assert (furina["total"] + nahida["total"], nahida["today"], nahida["step"]) == (80, 0, 10)
    after = huntui.json("report lifetime")
    assert after | {"hunts": 0} == before | {"hunts": 0}
    assert huntui.json("show --hunt Furina")["total"] == 80


def test_two_targets_expect_what_one_hunt_for_both_would(huntui):
    for name, copies in (("Both", 2), ("First", 1)):
        huntui(f"new {name} --preset genshin/character --copies {copies} --start 80")
        huntui("found --ago 6")
    huntui("new Second --after First")
    for name in ("Both", "Second"):
        huntui(f"add 72 --hunt {name}")
    expected = {h["name"]: h["expected_finds"] for h in huntui.json("report lifetime")["hunts"]}
    assert expected["First"] + expected["Second"] == approx(expected["Both"])


@pytest.mark.parametrize(
    "commands",
    [
        ["new A --preset genshin/weapon", "add 60", "phase --ago 3"],
        ["new A --preset arknights/rate-up --at pulls=140", "add 20"],
        ["new A --preset blue-archive/rate-up --endless", "add 230", "found --ago 9"],
        ["new A --preset bdsp/radar", "add 25"],
        ["new A --deck 9/47", "add 5", "found"],
        ["new A --rate 1/100", "add 50"],
        ["new A --preset osrs/cerberus", "add 50", "found --name Hellpuppy"],
    ],
)
def test_any_hunt_can_be_followed(huntui, commands):
    before = [huntui.json(command) for command in commands][-1]
    after = huntui.json("new B --after A")
    for key in ("state", "preset"):
        assert after[key] == before[key]
    assert (after["total"], after["finds"], after["status"]) == (0, [], "hunting")
    assert huntui.json("report lifetime")["attempts"] == before["total"]


def test_a_modifier_still_runs_out(huntui):
    huntui("new A --preset sv/wild --with charm --timer charm=30")
    assert "left" in huntui("new B --after A") + huntui("show")


def test_what_clashes_is_refused(huntui):
    huntui("new A --preset genshin/character --start 95")
    assert "Mark that hit first" in huntui.refused("new B --after A")
    for option in ("--rate 1%", "--share 50%", "--preset genshin/weapon", "--start 6"):
        assert "cannot go with" in huntui.refused(f"new B --after A {option}")
    assert "Nobody" in huntui.refused("new B --after Nobody")
    assert "name of a hunt" in huntui.refused("new B --after ''")
    assert len(huntui.json("list")) == 1
    assert huntui.json("new B --after A --at pity=5")["state"]["pity"] == 5
