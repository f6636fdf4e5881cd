"""An import leaves the store free between hunts, and copes with what happens there."""

import pytest

from huntui.errors import BusyError
from huntui.exchange.importing import apply_import, imported, preview_import
from huntui.hunt.editing import edits
from huntui.store.store import Store
from huntui.tracker import Tracker


@pytest.fixture
def other(tracker):
    """Another program, which does not wait for a lock."""
    other = Tracker(Store(tracker.store.paths.home), tracker.now, patience=0)
    yield other
    other.close()


def halfway(action):
    return lambda share: action() if share == 0.5 else None


def test_a_press_between_two_hunts_is_saved_and_the_update_allows_for_it(bring, tracker, other):
    bring("Name,Count\nRalts,10\nZubat,10\n")
    preview = preview_import(bring.file("Name,Count\nRalts,20\nZubat,20\n"), tracker)
    press = halfway(lambda: other.count(other.pick("Zubat"), edits.press))
    report = apply_import(preview, tracker, press)
    assert bring.counts() == [("Ralts", 20), ("Zubat", 20)]
    assert [hunt["change"] for hunt in report.data["hunts"]] == ["adds 10", "adds 9"]


def test_a_hunt_that_goes_to_the_trash_meanwhile_is_not_updated(bring, tracker, other):
    bring("Name,Count\nRalts,10\nZubat,10\n")
    preview = preview_import(bring.file("Name,Count\nRalts,20\nZubat,20\n"), tracker)
    delete = halfway(lambda: other.change(other.pick("Zubat"), edits.describe(deleted=True)))
    apply_import(preview, tracker, delete)
    assert [hunt.total for hunt in tracker.hunts(deleted=True)] == [10]


def test_two_imports_never_run_at_once(bring, tracker, other):
    path = bring.file("Name,Count\nRalts,20\nZubat,20\n")

    def import_too():
        with pytest.raises(BusyError, match="another import"):
            apply_import(preview_import(path, other), other)

    apply_import(preview_import(path, tracker), tracker, halfway(import_too))
    assert bring.counts() == [("Ralts", 20), ("Zubat", 20)]


def test_it_gives_the_id_of_each_hunt(bring, tracker):
    bring("Name,Count\nRalts,10\n")
    done = imported(preview_import(bring.file("Name,Count\nRalts,20\nZubat,2\n"), tracker), tracker)
    assert [tracker.hunt(each.hunt_id).name for each in done.hunts] == ["Ralts", "Zubat"]
