"""From a shared endless hunt at 100, two machines end the same, whichever clock is ahead."""

import json
import random
from contextlib import closing

import pytest

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks, amend, remove_entry
from huntui.hunt.events import ENDLESS
from huntui.store import repair
from tests.exchange.making import records, uigf
from tests.store.machines import MEETINGS, Machine

FIND = add_marks([NewMark("find")])


class Pair:
    def __init__(self, folder, clock, hours_ahead, meeting):
        self.a, self.b = Machine(folder / "a", clock), Machine(folder / "b", clock, hours_ahead)
        self._clock, self._meeting = clock, meeting
        odds = self.a.tracker.catalog.odds(Recipe("osrs/tanzanite-fang"))
        endless = edits.describe(copies=ENDLESS)
        self.id = self.a.tracker.create("Mew", odds, endless, edits.start_at(100)).id
        self.merge()

    def do(self, machine, *parts):
        self._clock.skip(seconds=5)
        return machine.tracker.change(self.id, *parts).hunt

    def said(self):
        return [each for one in (self.a, self.b) for each in one.tracker.store.take_warnings()]

    def close(self):
        self.a.tracker.close()
        self.b.tracker.close()

    def merge(self):
        """The total, and the attempt of each find."""
        self._clock.skip(seconds=5)
        self._meeting(self.a, self.b)
        assert self.a.shown() == self.b.shown()
        hunt = self.b.tracker.hunt(self.id)
        return hunt.total, [find.mark.attempt for find in hunt.finds]


@pytest.fixture(params=MEETINGS)
def meeting(request):
    return request.param


@pytest.fixture(params=[0, 3, -3], ids=["in step", "B ahead", "A ahead"])
def pair(request, tmp_path, clock, meeting):
    with closing(Pair(tmp_path, clock, request.param, meeting)) as pair:
        yield pair


@pytest.fixture
def in_step(tmp_path, clock, meeting):
    """For what turns on which of two things was done first."""
    with closing(Pair(tmp_path, clock, 0, meeting)) as pair:
        yield pair


def test_a_redo_is_not_lost_to_a_press_elsewhere(pair):
    pair.do(pair.a, edits.add(500))
    assert pair.merge() == (600, [])
    pair.a.tracker.undo(pair.id)
    assert pair.merge() == (100, [])
    pair.a.tracker.redo(pair.id)
    pair.do(pair.b, edits.add(1))
    assert pair.merge() == (601, [])


@pytest.mark.parametrize("order", ["add find other", "add other find"])
def test_a_find_on_a_numbered_attempt_keeps_that_number(pair, order):
    steps = {
        "add": (pair.a, edits.add(10)),
        "find": (pair.a, add_marks([NewMark("find", 110)])),
        "other": (pair.b, edits.add(50)),
    }
    for name in order.split():
        pair.do(*steps[name])
    assert pair.merge() == (160, [110])


@pytest.mark.parametrize(
    ("mark", "attempt"),
    [
        (NewMark("find"), 610),
        (NewMark("find", ago=3), 607),
        (NewMark("find", 107, is_recent=True), 607),
    ],
)
def test_a_find_just_now_comes_after_what_was_counted_elsewhere_before(in_step, mark, attempt):
    in_step.do(in_step.a, edits.add(500))
    in_step.do(in_step.b, edits.add(10))
    in_step.do(in_step.b, add_marks([mark]))
    in_step.do(in_step.a, edits.add(7))
    assert in_step.merge() == (617, [attempt])


def test_a_find_just_now_that_is_marked_on_both_is_one_wherever_each_stood(in_step):
    in_step.do(in_step.a, edits.add(500), FIND)
    in_step.do(in_step.b, FIND)
    assert in_step.merge() == (600, [600])


@pytest.mark.parametrize("typed_first", [False, True])
def test_presses_that_a_typed_count_had_not_seen_are_added_and_said(pair, typed_first):
    steps = [(pair.b, edits.add(500)), (pair.a, edits.set_count(101))]
    for step in steps[::-1] if typed_first else steps:
        pair.do(*step)
    assert pair.merge() == (601, [])
    [said] = set(pair.said())
    assert said.startswith('"Mew" had its count typed') and "the count is 601" in said
    pair.do(pair.b, edits.add(1))
    assert (pair.merge(), pair.said()) == ((602, []), [])


def test_a_typed_count_stands_for_the_presses_that_it_saw(pair):
    pair.do(pair.b, edits.add(500))
    pair.merge()
    pair.do(pair.a, edits.set_count(101))
    assert (pair.merge(), pair.said()) == ((101, []), [])


@pytest.mark.parametrize("pressed", [0, 3, 500])
def test_a_mistake_that_is_undone_on_one_and_typed_over_on_the_other_goes_once(pair, pressed):
    pair.do(pair.b, edits.add(500))
    pair.merge()
    pair.b.tracker.undo(pair.id)
    pair.do(pair.b, edits.add(pressed))
    pair.do(pair.a, edits.set_count(101))
    assert pair.merge() == (101 + pressed, [])


def test_of_two_typed_counts_the_later_wins_and_gains_the_presses_it_had_not_seen(in_step):
    in_step.do(in_step.b, edits.add(20))
    in_step.do(in_step.b, edits.set_count(900))
    in_step.do(in_step.a, edits.set_count(300))
    assert in_step.merge() == (320, [])


def test_a_find_marked_on_both_is_one(pair):
    pair.do(pair.a, FIND)
    pair.do(pair.b, FIND)
    assert pair.merge() == (100, [100])


@pytest.mark.parametrize("times_on_b", [0, 1, 2])
def test_a_double_drop_is_two(pair, times_on_b):
    for machine in [pair.a] * 2 + [pair.b] * times_on_b:
        pair.do(machine, FIND)
    assert pair.merge() == (100, [100, 100])


def test_a_count_typed_on_both_is_that_count(pair):
    pair.do(pair.a, edits.set_count(150))
    pair.do(pair.b, edits.set_count(150))
    assert pair.merge() == (150, [])


def test_a_find_marked_on_both_is_amended_and_removed_by_either_id(pair):
    [on_a], [on_b] = pair.do(pair.a, FIND).finds, pair.do(pair.b, FIND).finds
    pair.do(pair.b, amend(on_b.mark.id, attempt=60))
    assert pair.merge() == (100, [60])
    pair.do(pair.b, remove_entry(on_a.mark.id))
    assert pair.merge() == (100, [])


def test_what_a_later_huntui_wrote_survives_everything(pair):
    later = [
        {"kind": "picture", "id": "f1", "stamp": 5, "file": {"kind": "png", "size": [1, 2]}},
        {"kind": "attempts", "amount": 1, "origin": "press", "id": "f2", "stamp": 6, "by": "pad"},
    ]
    log, far_log = (each.tracker.store.paths.log(pair.id) for each in (pair.a, pair.b))

    def assert_whole(machine, path):
        lines = list(map(json.loads, path.read_bytes().splitlines()))
        assert [lines.count(each) for each in later] == [1, 1]
        machine.restart(keeps_cache=False)
        repair.check(machine.tracker.store)
        assert machine.tracker.store.take_warnings() == []
        assert machine.tracker.hunt(pair.id).total == 101

    log.write_bytes(log.read_bytes() + "".join(f"{json.dumps(e)}\n" for e in later).encode())
    assert pair.merge() == pair.merge() == (101, [])
    assert_whole(pair.a, log)
    assert_whole(pair.b, far_log)
    log.write_bytes(log.read_bytes() + b"junk\n")
    repair.mend(pair.a.tracker.store, [])
    assert_whole(pair.a, log)
    pair.a.clock.skip(days=1)
    pair.a.tracker.back_up()
    log.unlink()
    repair.mend(pair.a.tracker.store, [pair.a.now().date().isoformat()])
    assert_whole(pair.a, log)


def test_one_file_imported_on_both_while_their_clocks_are_behind_counts_once(
    tmp_path, clock, meeting, monkeypatch
):
    ids = random.Random(0)
    for module in ("tracker", "stamping"):
        monkeypatch.setattr(f"huntui.tracker.{module}.new_id", lambda: ids.randbytes(8).hex())
    one, other, file = (
        Machine(tmp_path / "a", clock),
        Machine(tmp_path / "b", clock),
        tmp_path / "f",
    )
    file.write_text(json.dumps(uigf(records("..Q"))), "utf-8")
    one.bring(file)
    meeting(one, other)
    clock.skip(hours=-1)
    file.write_text(json.dumps(uigf(records("..Q..F."))), "utf-8")
    assert one.bring(file) and other.bring(file)
    meeting(one, other)
    for machine in (one, other):
        [hunt] = machine.tracker.hunts()
        hits = [mark.attempt for mark in hunt.timeline.marks if mark.is_hit]
        assert (hunt.total, hits) == (7, [3, 6])
        machine.tracker.close()
