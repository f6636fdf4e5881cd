"""One count for each encounter, whoever sees it first. The clock is the test's."""

from types import SimpleNamespace

import pytest

from huntui.live.headless import Headless
from huntui.live.news import Tapped
from huntui.live.outlet import Outlet
from huntui.live.sources.screen import watch
from huntui.live.sources.screen.recent import Recent
from huntui.store.sources.pause import set_paused
from huntui.tracker import local_now
from huntui.tracker.taps import Tap
from huntui.watching.hunt_markers import markers_of
from tests.drawn_game import encounter, teach, walking


class Player:
    def __init__(self, tracker, clock):
        self.tracker, self.clock, self.frames, self.said = tracker, clock, 0, []
        self.hub, self.recent = Headless(tracker, []), Recent()
        self.sink = Outlet(tracker, "screen", self.hub.runner._post)
        self.hub.presses.listeners.append(lambda pressed: self.watch.hear(pressed))
        self.id = tracker.pick("Mew")

    @property
    def seconds(self):
        return self.frames / 10

    @property
    def count(self):
        return self.tracker.hunt(self.id).count

    def begin(self):
        hunt, paths = self.tracker.hunt(self.id), self.tracker.store.paths
        self.watch = watch.Watch(hunt, paths, self.sink, self.recent)

    def show(self, seconds, picture=None):
        for _ in range(round(10 * seconds)):
            self.frames += 1
            self.clock.skip(seconds=0.1)
            self.watch.see(self.seconds, picture or walking(self.frames))
            self.said += [news.text for news in self.hub.hear()]

    def do(self, action, hunt="Mew"):
        """As the app's own key. The watch hears of it once the store's lock is free."""
        heard, listeners = [], self.hub.presses.listeners
        self.hub.presses.listeners = [heard.append]
        Outlet(self.tracker, "", self.hub.runner._post).press(action, [hunt])
        self.hub.hear()
        self.hub.presses.listeners = listeners
        self.watch.hear(*heard)
        self.said += [news.text for news in self.hub.hear()]

    def meet(self, press_after=None):
        """A walk, and then an encounter of two seconds."""
        moments = [None] * 20 + [encounter()] * 20
        for frame, picture in enumerate(moments, -20):
            if press_after is not None and frame == round(10 * press_after):
                self.do("add")
            self.show(0.1, picture)


@pytest.fixture
def untaught(huntui, tracker, clock, monkeypatch):
    huntui("new Mew")
    clock.now = local_now()
    player = Player(tracker, clock)
    monkeypatch.setattr(watch, "time", SimpleNamespace(monotonic=lambda: player.seconds))
    player.begin()
    yield player
    player.sink.close()


@pytest.fixture
def player(untaught, home):
    teach(home, untaught.id)
    untaught.begin()
    return untaught


def test_three_presses_teach_it_and_are_not_counted_again(untaught):
    for press_after in (0.3, 0.5, 0.4):
        untaught.meet(press_after)
    untaught.show(1, encounter())
    assert (untaught.count, untaught.watch.stage.name) == (3, "counting")
    assert "2 of 3" in untaught.said[1]
    assert "counts from now on" in untaught.said[2]
    assert len(markers_of(untaught.tracker.store.paths, untaught.id)) == 1
    untaught.meet()
    assert untaught.count == 4


@pytest.mark.parametrize(
    ("press_after", "words"),
    [
        (-0.9, "You counted that encounter"),
        (-0.3, "You counted that encounter"),
        (0.1, "You counted that encounter"),
        (0.2, "your press added nothing"),
        (1.8, "your press added nothing"),
    ],
)
def test_a_press_out_of_habit_counts_once(player, press_after, words):
    for count in (1, 2):
        player.meet(press_after)
        assert (player.count, len(player.said)) == (count, count)
        assert words in player.said[-1]


def test_a_second_press_is_meant(player):
    player.meet(0.5)
    player.do("add")
    assert player.count == 2


def test_a_press_on_a_linked_hunt_is_the_same_encounter_and_on_another_is_not(player, huntui):
    huntui("new Linked")
    huntui("new Other")
    huntui("link Mew Linked")
    player.meet()
    player.do("add", "Other")
    player.do("add", "Linked")
    assert [hunt["count"] for hunt in huntui.json("list")] == [1, 1, 1]


def test_a_tap_that_comes_late_is_matched_by_its_time(player):
    player.meet()
    at = player.clock()
    player.meet()
    phone, heard = Outlet(player.tracker, "phone", player.hub.runner._post), []
    player.hub.presses.listeners = [heard.append]
    for name, ago in (("same", 1.5), ("missed", 3.6)):
        stamp = round((at.timestamp() - ago) * 1e6)
        phone.tap("add", Tapped(Tap(name, player.id, stamp, 0)))
    player.hub.hear()
    for pressed in heard:
        player.watch.hear(pressed)
    assert player.count == 3


def test_it_counts_nothing_in_a_pause_and_a_press_for_that_encounter_stands(player):
    player.meet()
    set_paused(player.tracker.store.paths, True)
    player.meet()
    set_paused(player.tracker.store.paths, False)
    player.show(0.5, encounter())
    assert (player.count, player.said) == (1, [])
    player.do("add")
    assert player.count == 2


@pytest.mark.parametrize("interruption", ["begin", "go_blind"])
def test_an_encounter_that_is_there_when_it_first_looks_is_left(player, interruption):
    player.show(2)
    player.begin() if interruption == "begin" else player.watch.go_blind()
    player.show(2, encounter())
    assert player.count == 0
    assert "before the watcher looked" in player.said[-1]
    player.meet()
    assert player.count == 1


def test_undoing_its_count_offers_the_box_and_undoing_a_press_does_not(player):
    player.show(1)
    player.do("add")
    player.do("undo")
    assert (player.watch.stage.name, player.watch.stage.presses) == ("counting", 0)
    player.meet()
    player.do("undo")
    assert "draw a box" in player.said[-1]
    assert player.watch.status("").words == "needs a box"
    player.do("add")
    assert player.count == 1


def test_the_frames_of_the_latest_encounter_outlast_the_rest():
    recent = Recent()
    recent.note_encounter(10)
    for seconds in range(300):
        recent.add(seconds, encounter())
    assert [frame.seconds for frame in recent.frames()] == [9, 10, 11, *range(179, 300)]
