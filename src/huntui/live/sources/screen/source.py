"""The source that keeps a feed open, and shows its pictures to the active hunt's watch."""

import time
from collections import deque
from functools import partial

from PIL import Image

from huntui.errors import HuntuiError
from huntui.live.news import Pressed, Status
from huntui.live.source import Setup, Sink, Source
from huntui.live.sources.screen.recent import Recent
from huntui.live.sources.screen.watch import Watch
from huntui.live.turns import Turns
from huntui.store.settings import Watching
from huntui.watching.feeds.feed import Feed
from huntui.watching.feeds.opening import open_feed

FRAME_SECONDS = 1 / 12
RETRY_SECONDS = 2.0
_LOOK_SECONDS = 0.25  # Between looks at the active hunt, and at whose turn it is.
_LEAST_REST = 0.005


class ScreenSource(Source):
    """The game's picture. A screen may read `picture`, `trouble`, `watch` and `recent`."""

    title = "The watcher"

    def __init__(
        self, setting: Watching, setup: Setup, hunt_id: str | None = None, *, is_dry: bool = False
    ) -> None:
        """Without `hunt_id` it watches for the active hunt.

        A dry run's presses are not saved. So it needs no turn, and it must hear of no others, or
        it would take them back.
        """
        self._setting, self._paths, self._hunt_id = setting, setup.paths, hunt_id
        words = "The screen is watched by another huntui, until that one quits."
        self._turns, self._is_dry = Turns("screen", setup, words), is_dry
        self._heard = deque[Pressed]()
        self._look_due = 0.0
        self._lost = self._no_hunt = ""  # Why there is no picture, and why there is no watch.
        self._has_seen = False
        self.picture: Image.Image | None = None
        self.watch: Watch | None = None
        self.recent = Recent()

    @property
    def trouble(self) -> str:
        """Why nothing is being watched, if that is so."""
        return self._lost or self._no_hunt

    def hear(self, pressed: Pressed) -> None:
        if self.watch and not self._is_dry:
            self._heard.append(pressed)

    def run(self, sink: Sink) -> None:
        if self._is_dry:
            self._keep_watching(sink)
        else:
            self._turns.take(sink, partial(self._keep_watching, sink))

    def _keep_watching(self, sink: Sink) -> None:
        """A lost feed is opened again here, as the runner's new try would forget the lessons."""
        self._look_due = 0
        try:
            while self._rest(sink, 0):
                try:
                    with open_feed(self._setting, self._paths) as feed:
                        return self._watch_feed(sink, feed)
                except HuntuiError as error:
                    if self.runs_once and not self._has_seen:
                        raise
                    self._lose(sink, str(error))
                if not self._rest(sink, RETRY_SECONDS):
                    return None
        finally:
            self.picture = self.watch = None

    def _watch_feed(self, sink: Sink, feed: Feed) -> None:
        while True:
            due = time.monotonic() + FRAME_SECONDS
            picture, seconds = feed.grab(), time.monotonic()
            if self._lost:
                sink.say("The picture is back." if self._has_seen else "The picture has come.")
            self.picture, self._lost, self._has_seen = picture, "", True
            self._pass_on_presses()
            if self.watch:
                self.watch.see(seconds, picture)
            self.recent.add(seconds, picture)
            sink.set_status(*self._status())
            if not self._rest(sink, max(due - time.monotonic(), _LEAST_REST)):
                return

    def _lose(self, sink: Sink, why: str) -> None:
        if not self._lost:
            sink.say(f"{why} Nothing is counted until the picture is back.", is_trouble=True)
        self.picture, self._lost = None, why
        sink.set_status(*self._status())
        if self.watch:
            self.watch.go_blind()

    def _status(self) -> Status:
        if self._lost or not self.watch:
            return Status(self.trouble, is_trouble=True)
        return self.watch.status(self._setting.title)

    def _rest(self, sink: Sink, seconds: float) -> bool:
        """Waits, keeps up with the program, and tells whether to go on."""
        ends = time.monotonic() + seconds
        while True:
            goes_on = sink.wait(min(max(ends - time.monotonic(), 0), _LOOK_SECONDS))
            self._pass_on_presses()
            if goes_on and time.monotonic() >= self._look_due:
                self._look_due = time.monotonic() + _LOOK_SECONDS
                self._follow_the_hunt(sink)
                goes_on = self._is_dry or not self._turns.must_give_way()
            if not goes_on or time.monotonic() >= ends:
                return goes_on

    def _pass_on_presses(self) -> None:
        while self._heard:
            pressed = self._heard.popleft()
            if self.watch:
                self.watch.hear(pressed)

    def _follow_the_hunt(self, sink: Sink) -> None:
        try:
            hunt = sink.hunt(self._hunt_id)
            if self.watch and self.watch.is_for(hunt):
                if pressed := self.watch.catch_up(hunt):
                    self.hear(pressed)
            else:
                self.watch = Watch(hunt, self._paths, sink, self.recent)
            self._no_hunt = ""
        except HuntuiError as error:
            if str(error) != self._no_hunt:
                sink.say(f"The watcher counts nothing. {error}", is_trouble=True)
            self.watch, self._no_hunt = None, str(error)
