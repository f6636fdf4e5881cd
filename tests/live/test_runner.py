"""Sources that behave, fail and hang, under a hub with no app."""

import threading
import time

import pytest

from huntui.catalog.odds import Recipe
from huntui.errors import BusyError, HuntuiError
from huntui.exchange.checked_file import NO_CHOICES
from huntui.hunt.editing import edits
from huntui.live import runner
from huntui.live.headless import Headless
from huntui.live.news import Status, Warned
from huntui.live.source import Source, SourceRow
from huntui.store.files import locking
from huntui.store.logs.log import Log
from huntui.store.settings import write_settings


class Scripted(Source):
    title = "The pedal"

    def __init__(self, script, **traits):
        self._script = script
        vars(self).update(traits)

    def run(self, sink):
        self._script(sink)


def row(script, name="pedal", **traits):
    return SourceRow(name, lambda *_: Scripted(script, **traits))


def idle(sink):
    while sink.wait(60):
        pass


class Rig:
    def __init__(self, tracker, *rows):
        self.hub, self.news = Headless(tracker, rows), []

    def until(self, has_happened):
        for _ in range(6000):
            self.hub.store.refresh_settings()
            self.hub.runner.tend()
            self.news += self.hub.hear()
            if has_happened():
                return
            time.sleep(0.005)
        raise AssertionError("It never happened.")

    @property
    def warnings(self):
        return [each.words for each in self.news if isinstance(each, Warned)]


@pytest.fixture(autouse=True)
def total(tracker, monkeypatch):
    monkeypatch.setattr(runner, "_FIRST_PAUSE", 0.01)
    hunt = tracker.create("Mew", tracker.catalog.odds(Recipe()))
    return lambda: tracker.hunt(hunt.id).total


@pytest.fixture
def release():
    yield (event := threading.Event())
    event.set()


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (ZeroDivisionError("x"), "The pedal went wrong"),
        (SystemExit(3), "The pedal went wrong"),
        (HuntuiError("It is unplugged."), "It is unplugged."),
        (None, "The pedal has stopped."),
    ],
)
def test_a_source_that_ends_is_reported_once_and_tried_again(tracker, total, error, words):
    tries = []

    def script(sink):
        tries.append(sink)
        if len(tries) > 3:
            sink.set_status("ready")
            sink.press()
            idle(sink)
        elif error:
            raise error

    rig = Rig(tracker, row(script))
    rig.until(lambda: rig.hub.runner.statuses("pedal") == [Status("not working", True)])
    rig.until(lambda: total() and rig.hub.runner.statuses("pedal") == [Status("ready")])
    rig.news += rig.hub.end()
    [warning] = rig.warnings
    assert warning.startswith(words) and (len(tries), total()) == (4, 1)


def test_the_pause_between_tries_grows(tracker, monkeypatch):
    now, starts = [0], []
    monkeypatch.setattr(runner, "_FIRST_PAUSE", 1)
    monkeypatch.setattr(runner, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    hub = Headless(tracker, [row(lambda _: starts.append(now[0]))])
    for now[0] in range(190):
        for _ in range(2):
            hub.runner.tend()
            for thread in [each for each in threading.enumerate() if each.name == "pedal"]:
                thread.join()
    assert starts == [0, 1, 3, 7, 15, 31, 63, 123, 183]


def test_a_hung_source_is_given_up_and_can_never_count_again(tracker, total, release, tmp_path):
    (tmp_path / "Eevee.txt").write_text("12", "utf-8")
    tries, refusals = [], []

    def script(sink):
        tries.append(threading.current_thread())
        if len(tries) > 1:
            sink.press()
            return idle(sink)
        release.wait()
        sink.press(times=100)
        try:
            sink.import_file(tmp_path / "Eevee.txt", NO_CHOICES)
        except BusyError as error:
            refusals.append(error)
        return None

    rig = Rig(tracker, row(script, longest_silence=0.3))
    rig.until(total)
    release.set()
    tries[0].join()
    rig.news += rig.hub.end()
    assert rig.warnings == [
        "The pedal is slow, or does not answer. Counting goes on, and it will be tried again."
    ]
    assert refusals and [hunt.total for hunt in tracker.hunts()] == [1]


def test_hung_sources_share_one_deadline_and_presses_are_saved(
    tracker, total, release, monkeypatch
):
    given, patiences = threading.Barrier(4), []

    def script(sink):
        sink.press(times=2)
        given.wait()
        release.wait()

    monkeypatch.setattr(runner, "_PATIENCE_AT_EXIT", 0.05)
    rig = Rig(tracker, *(row(script, name) for name in "abc"))
    rig.hub.runner.tend()
    given.wait()
    join = threading.Thread.join
    monkeypatch.setattr(threading.Thread, "join", lambda t, s: patiences.append(s) or join(t, s))
    rig.news += rig.hub.end()
    assert (total(), len(rig.warnings), patiences[1:]) == (6, 3, [0, 0])


def test_a_press_given_on_the_way_out_is_saved(tracker, total):
    rig = Rig(tracker, row(lambda sink: (idle(sink), sink.press())))
    rig.hub.runner.tend()
    assert (rig.hub.end(), total()) == ([], 1)


def test_the_exit_waits_for_a_line_that_is_being_written(tracker, total, monkeypatch):
    writing, append, hub = threading.Event(), Log.append, Headless(tracker, [])
    outcomes = []

    def slow_append(log, lines):
        writing.set()
        time.sleep(0.3)
        append(log, lines)
        outcomes.append("written")

    def work():
        with hub.runner.side_tracker() as side:
            side.count(side.pick(None), edits.press)
            has_ended.wait()
            with pytest.raises(BusyError):
                side.count(side.pick(None), edits.press)

    has_ended = threading.Event()
    monkeypatch.setattr(Log, "append", slow_append)
    (thread := threading.Thread(target=work, daemon=True)).start()
    writing.wait()
    hub.runner.end()
    assert outcomes == ["written"]
    has_ended.set()
    thread.join()
    assert total() == 1


def test_a_press_is_settled_only_once_it_is_saved(tracker, total, home):
    receipts = []
    rig = Rig(tracker, row(lambda sink: (receipts.append(sink.press(times=3)), idle(sink))))
    with locking(home / "lock", 0, if_busy=""):
        rig.until(lambda: receipts)
        rig.hub.hear()
        assert not receipts[0].is_set()
    rig.hub.catch_up()
    assert (receipts[0].is_set(), total()) == (True, 3)
    rig.hub.end()


def test_sources_start_and_stop_with_the_settings(tracker, total, home):
    threads = []

    def script(sink):
        threads.append(threading.current_thread())
        idle(sink)
        sink.press()  # Too late: another may have taken its place.

    rig = Rig(tracker, row(script)._replace(wanted=lambda setup: [1] * setup.settings.bell))
    rig.until(lambda: True)
    assert rig.hub.runner.statuses("pedal") == []
    write_settings(home / "settings.toml", {"bell": True})
    rig.until(lambda: threads)
    write_settings(home / "settings.toml", {"bell": False})
    rig.until(lambda: not threads[0].is_alive())
    assert (rig.hub.end(), len(threads), total()) == ([], 1, 0)


def test_a_bunch_of_take_offs_stops_at_0(tracker, total):
    def script(sink):
        sink.press("add", ["mew"], 2)
        sink.press("take_off", times=5)
        sink.press("add")

    Headless(tracker, [row(script, runs_once=True)]).run(lambda _: None)
    assert total() == 1


def test_a_pause_refuses_every_press_but_its_own_and_each_source_learns_what_was_saved(
    tracker, total
):
    told, heard = [], []

    def script(sink):
        for action in ("add", "pause", "add", "pause", "add", "break"):
            (settled := sink.press(action)).wait()
            told.append((settled.is_refused, sink.is_paused(), sink.hunt().total))
        idle(sink)

    rig = Rig(tracker, row(script, hear=heard.append))
    rig.until(lambda: len(told) == 6)
    rig.hub.presses.count("add", lambda: tracker.pick(None))
    rig.hub.end()
    assert told[:3] == [(False, False, 1), (False, True, 1), (True, True, 1)]
    assert told[3:] == [(False, False, 1), (False, False, 2), (True, False, 2)]
    assert [(each.by, each.changed.hunt.total) for each in heard] == [
        ("pedal", 1),
        ("pedal", 2),
        ("", 3),
    ]
