"""A hunt on a drop table, on the hunt screen and in its journal."""

import pytest

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.hunt.editing.target_edits import add_held


def start(tracker, preset, *changes):
    return tracker.create("Boss", tracker.catalog.odds(Recipe(preset)), *changes)


@pytest.fixture
def graardor(tracker):
    return start(tracker, "osrs/graardor", edits.start_at(300), add_held(["Bandos boots"]))


def targets(hunter):
    return {each.name: (each.found, each.wanted) for each in hunter.hunt.targets}


async def test_the_checklist_sets_targets_and_copies_held_as_one_change(app, graardor):
    async with app() as hunter:
        before = targets(hunter)
        await hunter.press("d a enter")
        await hunter.sees("Tick at least one target.")
        await hunter.press("space down plus plus right space left down down 1 2 enter")
        assert targets(hunter) == {
            "Bandos chestplate": (0, 1),
            "Bandos tassets": (1, 2),
            "Bandos hilt": (0, 12),
        }
        assert hunter.hunt.total == 300
        await hunter.press("u")
        assert targets(hunter) == before


async def test_keys_that_mean_nothing_on_a_table_are_not_offered(app, graardor):
    async with app() as hunter:
        assert "d Targets" in hunter.lines[-1]
        assert "Phase" not in hunter.lines[-1]
        await hunter.press("p")
        await hunter.sees("A drop table has no phases.")
        await hunter.press("question_mark")
        await hunter.sees("Drops wanted")
        assert not any(word in hunter.text for word in ("Phase", "Reopen", "spark", "Chain"))


async def test_other_hunts_have_no_targets(app):
    async with app() as hunter:
        assert "Targets" not in hunter.text
        await hunter.press("d")
        await hunter.sees("Only a hunt on a drop table has targets.")
