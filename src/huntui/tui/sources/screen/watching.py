"""The screen that shows what the watcher sees, and leads to all that can be done about it."""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from PIL import Image
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from huntui.errors import HuntuiError, InputError
from huntui.live.news import Notice
from huntui.live.session import Session
from huntui.live.sources.registry import SCREEN
from huntui.live.sources.screen.recent import Frame
from huntui.live.sources.screen.source import ScreenSource
from huntui.live.sources.screen.watch import Watch
from huntui.store.settings import WHOLE, Watching
from huntui.tui.background import REPORTS, Background
from huntui.tui.forms.form import Form
from huntui.tui.keymap import Keymap
from huntui.tui.sources.screen.box_uses import marker_box, part_box
from huntui.tui.sources.screen.choosing import feed_picker
from huntui.tui.sources.screen.frame_view import FrameView
from huntui.tui.sources.screen.standing import match_line, stage_words
from huntui.tui.styles import SCREEN_STYLES
from huntui.tui.widgets.bars import Clickable, KeyBar, KeyHint, NoticeBar
from huntui.tui.widgets.canvas import Canvas, Line, wrapped
from huntui.tui.widgets.closable import ClosableScreen
from huntui.watching.feeds.opening import open_feed
from huntui.watching.hunt_markers import markers_of, save_markers

_LOOK_SECONDS = 0.1
_PICTURE_SECONDS = 0.3  # A picture takes far longer to paint than the rest.
_STAGE_LINES = 3


class WatchingScreen(ClosableScreen):
    """The keys that count, undo and pause work here too, so the watcher can be taught in view."""

    CSS_PATH = SCREEN_STYLES
    BINDINGS = [
        Binding("escape", "dismiss"),
        Binding("c", "choose_feed"),
        Binding("p", "choose_part"),
        Binding("b", "draw_box"),
        Binding("r", "reuse"),
        Binding("f", "forget"),
        Binding("o", "turn_off"),
        Binding("space", "pass_on('add')", id="add"),
        Binding("u", "pass_on('undo')", id="undo"),
        Binding("Z", "pass_on('pause')", id="pause"),
    ]

    def __init__(self, session: Session, keymap: Keymap) -> None:
        super().__init__()
        self._session, self._keymap = session, keymap
        self._now = FrameView(id="now", classes="pane")
        self._latest = FrameView(id="latest", classes="pane")
        self._standing, self._notice_bar, self._key_bar = Canvas("pane"), NoticeBar(), KeyBar()
        self._latest_frame: object = self
        self._picture_due = 0.0

    def compose(self) -> ComposeResult:
        yield self._standing
        yield Horizontal(self._now, self._latest, id="pictures")
        yield self._notice_bar
        yield self._key_bar

    def on_mount(self) -> None:
        self.set_interval(_LOOK_SECONDS, self._show)
        self.call_after_refresh(self._show)

    @property
    def _setting(self) -> Watching:
        return self._session.store.settings.screen

    @property
    def _source(self) -> ScreenSource | None:
        sources = self._session.runner.sources(SCREEN.name)
        return next((each for each in sources if isinstance(each, ScreenSource)), None)

    @property
    def _watch(self) -> Watch | None:
        return source.watch if (source := self._source) else None

    def _show(self) -> None:
        if not self.is_active:
            return
        session, source, watch = self._session, self._source, self._watch
        words, role = stage_words(session, source, self._keymap.key_for)
        width = self._standing.size.width
        lines: list[Line] = [[(line, role)] for line in wrapped(words, width)]
        lines = [*lines, *[()] * _STAGE_LINES][:_STAGE_LINES]
        has_match = watch and watch.markers and source and source.picture
        self._standing.draw(
            [*lines, match_line(watch.nearness if watch and has_match else None, width)]
        )
        hunt = watch.hunt if watch else None
        counted = f": {hunt.title}, {hunt.odds.counted(hunt.count)}" if hunt else ""
        self._standing.entitle(f"Screen{counted}")
        if time.monotonic() >= self._picture_due:
            self._picture_due = time.monotonic() + _PICTURE_SECONDS
            self._now.show(source.picture if source else None, "No picture")
            self._now.entitle(f"Now: {self._setting.title}" if self._setting.is_on else "Now")
        self._show_latest(watch.latest if watch else None)
        self._notice_bar.show(session.notice)
        self._key_bar.show(self._keys(watch))

    def _show_latest(self, frame: Frame | None) -> None:
        if frame is self._latest_frame:
            return
        self._latest_frame, title = frame, "Latest count"
        if frame:
            ago = timedelta(seconds=time.monotonic() - frame.seconds)
            title += f", {self._session.tracker.now() - ago:%H:%M:%S}"
        self._latest.show(frame.picture() if frame else None, "None yet")
        self._latest.entitle(title)

    def _keys(self, watch: Watch | None) -> list[KeyHint]:
        offered = {
            KeyHint(self._keymap.key_for("add"), "Count", "pass_on('add')"): watch,
            KeyHint("b", "Box", "draw_box", 2): watch,
            KeyHint("r", "Reuse", "reuse", 1): watch and watch.lender,
            KeyHint("f", "Forget", "forget", 1): watch and watch.markers,
            KeyHint("c", "Choose feed", "choose_feed", 2): True,
            KeyHint("p", "Part", "choose_part", 1): self._setting.feed == "monitor",
            KeyHint("o", "Turn off", "turn_off", 1): self._setting.is_on,
            KeyHint("esc", "Back", "dismiss"): True,
        }
        return [key for key, is_offered in offered.items() if is_offered]

    async def action_pass_on(self, action_id: str) -> None:
        """Has the hunt screen act, on the hunt that is shown here."""
        watch, front = self._watch, self._session.hunt
        if watch and action_id != "pause" and not (front and front.id == watch.hunt.id):
            self._session.switch_to(watch.hunt.id)  # It is pinned.
        await self.app.screen_stack[0].run_action(f"act({action_id!r})")
        self._show()

    async def action_choose_feed(self) -> None:
        self._session.notice = Notice()
        await self.app.push_screen(feed_picker(self._session))

    def action_choose_part(self) -> None:
        setting, paths = self._setting, self._session.store.paths
        if setting.feed != "monitor":
            is_obs = setting.feed == "obs"
            advice = "In OBS, crop the source." if is_obs else "Press c and choose a monitor first."
            self._refuse(f"Only a monitor has parts. {advice}")
            return

        def grab(_: object) -> Image.Image:
            with open_feed(Watching("monitor", setting.name, WHOLE), paths) as feed:
                return feed.grab()

        def draw(picture: Image.Image) -> None:
            if self.is_active:
                self.app.push_screen(part_box(self._session, picture))

        Background(self, REPORTS).run(grab, draw, self._refuse)

    async def action_draw_box(self) -> None:
        source, watch = self._source, self._watch
        if source and watch and source.recent.frames():
            await self.app.push_screen(marker_box(self._session, watch, source.recent))
        else:
            self._refuse("There is no picture yet to draw a box on.")

    def action_reuse(self) -> None:
        def reuse() -> str:
            paths, watch = self._session.store.paths, self._watch
            if watch and watch.markers:
                raise InputError("This hunt has markers of its own. Forget them first.")
            if not (watch and (lender := watch.lender)):
                raise InputError("No other hunt's markers are on offer.")
            save_markers(paths, watch.hunt.id, markers_of(paths, lender.id))
            return f'This hunt now has the markers of "{lender.title}".'

        self._change(reuse)

    async def action_forget(self) -> None:
        def forget() -> str:  # It also serves when they are damaged, and there is no watch.
            save_markers(self._session.store.paths, self._session.tracker.pick(None), [])
            return "The markers are forgotten. The count stays."

        advice = "The watcher will have to be taught again for this hunt. No count changes."
        done = partial(self._change, forget)
        await self.app.push_screen(Form("Forget the markers?", [], done, advice, "Forget"))

    def action_turn_off(self) -> None:
        def turn_off() -> str:
            self._session.change_settings({"screen.feed": "off"})
            return "The screen is no longer watched. Each hunt keeps its markers."

        self._change(turn_off)

    def _change(self, work: Callable[[], str]) -> None:
        try:
            self._session.notice = Notice(work())
        except HuntuiError as error:
            self._refuse(str(error))

    def _refuse(self, why: str) -> None:
        self._session.notice = Notice(why, "warning")

    async def on_clickable_chosen(self, event: Clickable.Chosen) -> None:
        await self.run_action(event.action)
