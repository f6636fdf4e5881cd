import io
import sys

import pytest

from huntui.catalog.odds import Recipe
from huntui.errors import InputError
from huntui.hunt.editing import edits
from huntui.stats.model.rule import MOST_ATTEMPTS
from huntui.store.logs.log import Log
from tests.store.machines import MEETINGS, Machine


@pytest.fixture
def totals(huntui):
    """A steps by 1 and B by 2, and they are linked. C steps by 5, and is not."""
    for command in ("new A", "new B --step 2", "new C --step 5", "link A b"):
        huntui(command)
    return lambda: [hunt["total"] for hunt in sorted(huntui.json("list"), key=lambda h: h["name"])]


def test_counts_follow_the_link_and_other_changes_do_not(huntui, totals):
    for command, expected in (
        ("add --hunt A", [1, 2, 0]),
        ("add --hunt B", [2, 4, 0]),
        ("add --hunt C", [2, 4, 5]),
        ("add 10 --hunt A", [12, 14, 5]),
        ("add -13 --hunt A", [0, 1, 5]),
        ("add -1 --hunt A", [0, 0, 5]),
        ("undo --hunt A", [0, 1, 5]),
        ("undo --hunt B", [12, 14, 5]),
        ("redo --hunt A", [0, 1, 5]),
        ("set --count 7 --hunt A", [7, 1, 5]),
        ("add --hunt A --hunt B --hunt a", [8, 3, 5]),
        ("add --hunt C --hunt A", [9, 5, 10]),
        ("undo --hunt B", [8, 3, 5]),
        ("unlink B", [8, 3, 5]),
        ("add --hunt A", [9, 3, 5]),
        ("add --hunt B", [9, 5, 5]),
    ):
        huntui(command)
        assert totals() == expected, command
    huntui("doctor")


def test_what_is_linked_is_shown(huntui, totals):
    assert [hunt["linked"] for hunt in huntui.json("list")] == [["B"], ["A"], []]
    assert "Linked with" in huntui("show --hunt A")
    assert "linked with" in huntui("list")
    assert [line[:2] for line in huntui("add --hunt B").splitlines()] == ["B:", "A:"]
    assert [other["count"] for other in huntui.json("add --hunt A")["others"]] == [4]
    assert '"C", "B" and "A" are linked' in huntui("link C B")
    assert "Undid the link" in huntui("undo --hunt A")
    assert [hunt["linked"] for hunt in huntui.json("list")] == [["B"], ["A"], []]
    huntui("unlink A")
    assert "linked with" not in huntui("list")


def test_linking_again_changes_nothing(huntui, totals):
    huntui("add --hunt A")
    huntui("link B A")
    huntui("undo --hunt A")
    assert totals() == [0, 0, 0]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("link A", "two different hunts"),
        ("link A a", "two different hunts"),
        ("link A Nobody", "Nobody"),
        ("unlink C", "not linked"),
        ("add --hunt A --hunt Nobody", "Nobody"),
        ("found --hunt A --hunt B", "more than once"),
        ("delete --hunt A --hunt B", "more than once"),
        ("report luck --hunt A --hunt B", "more than once"),
    ],
)
def test_refusals(huntui, totals, command, words):
    assert words in huntui.refused(command)
    assert totals() == [0, 0, 0]


def test_a_later_change_is_in_the_way_of_undo_and_redo(huntui, totals):
    huntui("add --hunt A")
    huntui("phase --hunt B")
    assert 'First undo a phase on "B"' in huntui.refused("undo --hunt A")
    assert totals() == [1, 2, 0]
    huntui("undo --hunt B")
    huntui("undo --hunt A")
    assert totals() == [0, 0, 0]
    huntui("set --notes later --hunt B")
    assert '"B"' in huntui.refused("redo --hunt A")
    assert totals() == [0, 0, 0]


def test_a_finished_hunt_stops_and_the_others_go_on(huntui, totals):
    huntui("add --hunt A")
    huntui("found --hunt A")
    huntui("add --hunt B")
    assert '"A" is finished' in huntui("add --hunt A")
    assert totals() == [1, 6, 0]
    huntui("undo --hunt A")
    assert totals() == [1, 4, 0]
    assert huntui.json("show --hunt A")["status"] == "found"
    huntui("found --hunt B")
    assert "finished" in huntui.refused("add --hunt A")
    assert "finished" in huntui.refused("add --hunt C --hunt A")
    assert totals() == [1, 4, 0]


def test_a_complete_table_stops_and_a_deleted_hunt_too(huntui, totals):
    for command in ("new D --item Pet=1/9", "link D A", "add", "found --name Pet", "add"):
        huntui(command)
    assert totals() == [2, 4, 0, 1]
    huntui("delete --hunt B")
    huntui("add --hunt A")
    huntui("restore --hunt B")
    assert totals() == [3, 4, 0, 1]
    huntui("add --hunt A")
    assert totals() == [4, 6, 0, 1]


def test_a_reroll_stays_with_its_hunt(huntui, totals):
    huntui("new D --preset bdsp/radar")
    huntui("link D A")
    huntui("add 4 --reroll --hunt D")
    assert totals() == [0, 0, 0, 4]


def test_each_line_of_stdin_is_a_press_on_each(huntui, totals, tmp_path, monkeypatch):
    (tmp_path / "lines").write_bytes(b"\n" * 600)
    with io.FileIO(tmp_path / "lines") as lines:
        monkeypatch.setattr(sys, "stdin", lines)
        huntui("add - --hunt A --hunt C")
    assert totals() == [600, 1200, 3000]
    huntui("undo --hunt B")
    assert totals() == [599, 1198, 2995]


def test_a_burst_stops_where_one_hunt_is_full(huntui, totals, tracker):
    huntui(f"set --hunt B --count {MOST_ATTEMPTS - 5}")
    assert len(tracker.count(tracker.pick("A"), edits.press, 9).events) == 2
    assert totals() == [2, MOST_ATTEMPTS - 1, 0]


def test_a_press_reads_only_the_logs_that_it_counts_on(huntui, totals, tracker, monkeypatch):
    a, b, c = map(tracker.pick, "ABC")
    read, catch_up = set(), Log.catch_up
    monkeypatch.setattr(Log, "catch_up", lambda log: (read.add(log.path.stem), catch_up(log)))
    tracker.count(a, edits.press)
    assert read == {a, b}
    read.clear()
    tracker.count(c, edits.press)
    assert read == {c}


@pytest.fixture
def pair(tmp_path, clock):
    one, other = Machine(tmp_path / "one", clock), Machine(tmp_path / "other", clock, -3)
    odds = one.tracker.catalog.odds(Recipe())
    ids = [one.tracker.create(f"H{n}", odds, edits.describe(step=n)).id for n in (1, 2)]
    one.tracker.link(ids)
    yield one, other, ids
    for machine in (one, other):
        machine.tracker.close()


@pytest.mark.parametrize("meet", MEETINGS)
def test_two_machines_merge_their_linked_presses_and_can_undo_them_all(pair, meet):
    one, other, ids = pair
    meet(one, other)
    # The clock stands still, so both machines use the same stamps.
    one.tracker.count(ids[0], edits.press, 8)
    other.tracker.count(ids[1], edits.press, 8)
    meet(one, other)
    assert one.shown() == other.shown()
    for left in reversed(range(16)):
        other.tracker.undo(ids[left % 2])
        assert [other.tracker.hunt(each).total for each in ids] == [left, 2 * left]
    meet(one, other)
    assert [one.tracker.hunt(each).total for each in ids] == [0, 0]


def test_a_hunt_counts_and_undoes_while_its_partner_is_behind(pair):
    one, other, (a, b) = pair
    other.tracker.merge(a, one.tracker.store.log(a).saved())
    assert other.tracker.count(a, edits.press).hunt.total == 1
    other.tracker.merge(b, one.tracker.store.log(b).saved())
    one.clock.skip(seconds=1)
    one.tracker.count(a, edits.press)
    other.tracker.merge(a, one.tracker.store.log(a).saved())
    assert other.tracker.undo(a).hunt.total == 1
    assert other.tracker.redo(a).hunt.total == 2
    assert other.tracker.store.take_warnings() == []


def test_a_link_has_a_largest_size(tracker):
    odds = tracker.catalog.odds(Recipe())
    with pytest.raises(InputError, match="20 hunts at most"):
        tracker.link([tracker.create(str(n), odds).id for n in range(21)])
