from datetime import date, datetime

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from huntui.catalog.odds import Recipe
from huntui.hunt.chances import chance_so_far, next_attempt
from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks
from huntui.hunt.editing.odds_edits import renew_timer, set_odds, start_timer
from huntui.hunt.editing.time_edits import set_hours, start_stopwatch, stop_stopwatch
from huntui.reports.time_spent import time_report
from huntui.store.store import Store
from huntui.tracker import Tracker


def start(tracker, recipe=None):
    return tracker.create("A", tracker.catalog.odds(recipe or Recipe())).id


def press(tracker, clock, hunt_id, times, **gap):
    for _ in range(times):
        hunt = tracker.change(hunt_id, edits.press).hunt
        clock.skip(**gap)
    return hunt


def test_a_night_idle_is_not_time_hunted(tracker, clock):
    hunt_id = start(tracker)
    press(tracker, clock, hunt_id, 61, minutes=1)
    clock.skip(hours=9)
    activity = press(tracker, clock, hunt_id, 61, minutes=1).activity
    assert (activity.seconds, len(activity.sittings), activity.pace) == (7200, 2, 60)
    assert tracker.change(hunt_id, edits.add(5000)).hunt.activity.pace == 60


def test_the_idle_time_is_a_setting(tracker, clock, home):
    hunt_id = start(tracker)
    assert press(tracker, clock, hunt_id, 3, minutes=15).activity.seconds == 0
    tracker.store.close()
    (home / "settings.toml").write_text("idle_minutes = 20", encoding="utf-8")
    assert Tracker(Store(home)).hunt(hunt_id).activity.seconds == 1800


def test_midnight_makes_two_days_and_one_sitting(tracker, clock):
    clock.now = datetime.fromisoformat("2026-03-01T23:55:00-08:00")
    hunt_id = start(tracker)
    press(tracker, clock, hunt_id, 10, seconds=0)
    clock.skip(minutes=10)
    data = time_report([press(tracker, clock, hunt_id, 5, seconds=0)], clock().date()).data
    assert [day["attempts"] for day in data["days"]] == [10, 5]
    assert len(data["sittings"]) == 1


def test_the_clock_moving_back_loses_nothing(tracker, clock):
    hunt_id = start(tracker)
    press(tracker, clock, hunt_id, 3, minutes=1)
    clock.skip(days=-2)
    hunt = press(tracker, clock, hunt_id, 3, minutes=1)
    assert (hunt.count, hunt.activity.seconds) == (6, 240)
    assert tracker.undo(hunt_id).hunt.activity.on(date(2026, 2, 27)) == 2


def test_daylight_saving_and_travel_do_not_bend_time(tracker, clock):
    hunt_id = start(tracker)
    for moment in ("10-25T02:58:00+02:00", "10-25T02:01:00+01:00", "10-24T18:03:00-07:00"):
        clock.now = datetime.fromisoformat(f"2026-{moment}")
        hunt = tracker.change(hunt_id, edits.press).hunt
    assert (hunt.activity.seconds, len(hunt.activity.sittings)) == (300, 1)
    assert hunt.activity.days == {date(2026, 10, 25): 2, date(2026, 10, 24): 1}


def test_a_timer_ends_by_itself_and_is_renewed(tracker, clock):
    catalog = tracker.catalog
    hunt_id = start(tracker, Recipe("sv/wild", (("sparkling", "3"),)))
    tracker.change(hunt_id, start_timer(catalog, "sparkling", None, clock()))
    hunt = press(tracker, clock, hunt_id, 4, minutes=10)
    assert chance_so_far(hunt) == approx(1 - (4095 / 4096) ** (3 * 4 + 1))
    with_charm = hunt.odds.recipe.with_modifiers({"charm": "on"})
    tracker.change(hunt_id, set_odds(catalog, with_charm))
    renewed = tracker.change(hunt_id, renew_timer(catalog, clock())).hunt
    assert 1 / next_attempt(renewed) == approx(683.08, abs=0.01)
    clock.skip(minutes=30)
    assert 1 / next_attempt(tracker.hunt(hunt_id)) == approx(1365.67, abs=0.01)


def test_the_stopwatch_runs_with_no_presses_and_survives_a_restart(tracker, clock, home):
    hunt_id = start(tracker)
    tracker.change(hunt_id, start_stopwatch)
    clock.skip(minutes=45)
    tracker.store.close()
    assert Tracker(Store(home), clock).hunt(hunt_id).activity.seconds == 2700
    tracker.change(hunt_id, edits.press, add_marks([NewMark("find")]))
    clock.skip(hours=5)
    activity = tracker.hunt(hunt_id).activity
    assert (activity.seconds, activity.running_since) == (2700, None)


@given(st.lists(st.tuples(st.sampled_from(["press", "watch"]), st.integers(0, 14)), max_size=14))
def test_no_minute_counts_twice(tracker, clock, steps):
    hunt_id, minute, last_press, is_running, hunted = start(tracker), 0, None, False, set()
    for action, wait in steps:
        if action == "watch":
            tracker.change(hunt_id, stop_stopwatch(clock()) if is_running else start_stopwatch)
            is_running = not is_running
        else:
            tracker.change(hunt_id, edits.press)
            if last_press is not None and minute - last_press <= 10:
                hunted |= set(range(last_press, minute))
            last_press = minute
        hunted |= set(range(minute, minute + wait)) if is_running else set()
        minute += wait
        clock.skip(minutes=wait)
        assert tracker.hunt(hunt_id).activity.seconds == 60 * len(hunted)


def test_a_stopwatch_left_running_overnight_is_corrected(tracker, clock):
    hunt_id = start(tracker)
    tracker.change(hunt_id, start_stopwatch)
    clock.skip(hours=9)
    press(tracker, clock, hunt_id, 3, minutes=5)
    stopped = tracker.change(hunt_id, stop_stopwatch(clock(), 1.5)).hunt
    assert stopped.activity.seconds == 5400 + 600
    tracker.undo(hunt_id)
    assert tracker.change(hunt_id, set_hours(2)).hunt.activity.seconds == 7200
    clock.skip(minutes=1)
    assert tracker.hunt(hunt_id).activity.seconds == 7260


def test_the_stopwatch_by_command(huntui):
    huntui("new A")
    assert "not running" in huntui.refused("stopwatch stop")
    assert huntui.json("stopwatch start")["stopwatch_since"]
    assert "already" in huntui.refused("stopwatch start")
    assert "only run" in huntui.refused("stopwatch stop --after 2")
    assert huntui.json("stopwatch stop")["stopwatch_since"] is None


def test_attempts_can_be_put_on_an_earlier_day(huntui, tracker):
    huntui("new A --step 5")
    huntui("add 30 --date 2024-03-02")
    huntui("add --date 2024-03-04")
    hunt = huntui.json("add -10 --date 2024-03-02")
    assert (hunt["total"], hunt["today"], hunt["active_seconds"]) == (25, 0, 0)
    assert tracker.hunts()[0].activity.days == {date(2024, 3, 2): 20, date(2024, 3, 4): 5}
    assert "has not come yet" in huntui.refused("add 5 --date 2999-01-01")
    assert "--date" in huntui.refused("add - --date yesterday")
