"""A tap is entered once, as of its own time."""

import pytest

from huntui.catalog.odds import Recipe
from huntui.errors import InputError
from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks
from huntui.store.files import new_id
from huntui.tracker.joint import joint_id
from huntui.tracker.stamping import next_stamp
from huntui.tracker.taps import Tap, Tapping

FIND = add_marks([NewMark("find")])


@pytest.fixture
def start(tracker):
    return lambda name: tracker.create(name, tracker.catalog.odds(Recipe()), edits.start_at(20)).id


@pytest.fixture
def mew(start):
    return start("Mew")


@pytest.fixture
def tap(tracker, clock):
    """Makes a tap a second later, which has yet to arrive."""

    def tap(hunt):
        clock.skip(seconds=1)
        made = Tap(new_id(), hunt, next_stamp(clock()), tracker.store.log(hunt).folded.latest[0])
        clock.skip(seconds=1)
        return made

    return tap


def count(tracker, tap):
    if not (tapping := Tapping(tracker, tap)).is_saved:
        tapping.count(edits.press, follows_links=True)


def test_late_taps_land_before_a_find_that_was_marked_meanwhile(tracker, mew, tap):
    taps = [tap(mew) for _ in range(5)]
    tracker.change(mew, FIND)
    too_late = tap(mew)
    for each in taps * 2:
        count(tracker, each)
    with pytest.raises(InputError, match="finished"):
        count(tracker, too_late)
    hunt = tracker.hunt(mew)
    assert (hunt.is_finished, hunt.count, hunt.total) == (True, 25, 25)


def test_a_late_tap_belongs_to_its_own_day_and_is_added_to_a_typed_count(tracker, mew, tap, clock):
    late, day = tap(mew), clock().date()
    clock.skip(days=2)
    tracker.change(mew, edits.set_count(100))
    count(tracker, late)
    assert (tracker.hunt(mew).total, tracker.hunt(mew).activity.days) == (101, {day: 1})


def test_a_late_mark_lands_on_the_attempt_of_its_time(tracker, mew, tap):
    phase = tap(mew)
    tracker.count(mew, edits.press, 600)
    Tapping(tracker, phase).change(add_marks([NewMark("phase", name="Zubat")]))
    assert [(each.attempt, each.name) for each in tracker.hunt(mew).phases] == [(20, "Zubat")]
    assert Tapping(tracker, phase).is_saved


def test_a_retry_does_not_bring_back_what_was_undone(tracker, mew, tap):
    count(tracker, once := tap(mew))
    tracker.undo(mew)
    count(tracker, once)
    assert tracker.hunt(mew).total == 20


def test_a_tap_from_the_future_is_entered_now_and_once(tracker, mew, tap, clock):
    ahead = tap(mew)._replace(stamp=2**53)
    count(tracker, ahead)
    assert tracker.store.log(mew).folded.latest[0] == next_stamp(clock())
    clock.skip(days=3)
    count(tracker, ahead)
    assert tracker.hunt(mew).total == 21


def test_a_slow_clock_cannot_put_a_tap_before_what_its_user_saw(tracker, mew, tap):
    tracker.change(mew, FIND)
    with pytest.raises(InputError, match="finished"):
        count(tracker, tap(mew)._replace(stamp=5))
    with pytest.raises(InputError, match="before the hunt began"):
        count(tracker, tap(mew)._replace(stamp=5, since=0))
    with pytest.raises(InputError, match="not on this computer"):
        count(tracker, tap(mew)._replace(hunt="../tabs"))


def test_an_undo_takes_back_what_its_user_saw_and_only_once(tracker, mew, tap):
    seen = joint_id(tracker.count(mew, edits.add(3)).events[0])
    undo, again = tap(mew), tap(mew)
    tracker.count(mew, edits.add(100))
    Tapping(tracker, undo).undo(seen)
    assert Tapping(tracker, undo).is_saved
    with pytest.raises(InputError, match="nothing to undo"):
        Tapping(tracker, again).undo(seen)
    assert tracker.hunt(mew).total == 120


def test_a_tap_follows_the_links_of_its_time(tracker, start, mew, tap):
    celebi = start("Celebi")
    alone = tap(mew)
    tracker.link([mew, celebi])
    linked, undone, undo = tap(mew), tap(mew), tap(mew)
    tracker.change(celebi, edits.unlink)
    for each in [alone, linked, undone] * 2:
        count(tracker, each)
    assert [tracker.hunt(each).total for each in (mew, celebi)] == [23, 22]
    Tapping(tracker, undo).undo(undone.id)
    assert [tracker.hunt(each).total for each in (mew, celebi)] == [22, 21]


def test_only_a_tap_after_the_deletion_is_refused(tracker, mew, tap):
    before = tap(mew)
    tracker.change(mew, edits.describe(deleted=True))
    with pytest.raises(InputError, match="trash"):
        count(tracker, tap(mew))
    count(tracker, before)
    assert tracker.hunt(mew).total == 21
