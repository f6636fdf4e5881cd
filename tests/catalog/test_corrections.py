"""A corrected preset is for new hunts. `before-corrections` was saved with the older catalogue."""

import shutil
from pathlib import Path

import pytest
from pytest import approx

from huntui.catalog.library import Catalog


@pytest.fixture
def saved(home):
    shutil.copytree(Path(__file__).parent / "before-corrections", home)


def test_the_primordial_crystal_is_one_in_520_wherever_it_drops(huntui):
    assert huntui.json("odds --preset osrs/primordial-crystal")["one_in"] == approx(520)
    tables = [each.table for each in Catalog().game("osrs").methods.values() if each.table]
    rates = [drop.rate for table in tables for drop in table.drops if "Primordial" in drop.name]
    assert set(rates) == {1 / 520}


@pytest.mark.parametrize(
    ("parent", "one_in"), [("ditto", 64), ("carrier", 64), ("other", 128), ("other-carrier", 128)]
)
def test_a_carrier_passes_on_what_a_shiny_parent_does(huntui, parent, one_in):
    assert huntui.json(f"odds --preset gsc/egg --with parent={parent}")["one_in"] == one_in


def test_a_saved_hunt_keeps_the_odds_that_it_recorded(huntui, saved):
    def chance(command):
        return huntui.json(f"{command} --hunt Crystal")["chance_so_far"]

    assert chance("show") == approx(1 - (511 / 512) ** 300)
    assert chance("add 100") == approx(1 - (511 / 512) ** 400)
    assert chance("set --count 500") == approx(1 - (511 / 512) ** 500)
    huntui("set --preset osrs/primordial-crystal --hunt Crystal")
    assert chance("add 100") == approx(1 - (511 / 512) ** 500 * (519 / 520) ** 100)
    assert chance("set --preset osrs/primordial-crystal --from-start") == approx(
        1 - (519 / 520) ** 600
    )


def test_a_saved_egg_hunt_takes_a_carrier(huntui, saved):
    huntui("set --with parent=carrier --hunt Egg")
    chance = huntui.json("add 10 --hunt Egg")["chance_so_far"]
    assert chance == approx(1 - (127 / 128) ** 40 * (63 / 64) ** 10)
