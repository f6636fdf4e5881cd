"""The app: its keys, signals, settings and hotkeys. The hunt screen does the rest."""

import asyncio
import signal
import sys
import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.reactive import Reactive

from huntui.errors import HuntuiError, unknown
from huntui.hunt.editing import edits
from huntui.inputs.keystrokes import Keystroke, types_text
from huntui.live.following import FileNews
from huntui.live.session import Notice, Session
from huntui.live.streaming import Streaming
from huntui.live.syncing import SyncNews
from huntui.store.settings import Hotkey, HotkeyActions, Settings
from huntui.tracker import Tracker
from huntui.tui.background import Background
from huntui.tui.hunt.actions import GROUPS
from huntui.tui.hunt.screen import HuntScreen
from huntui.tui.keymap import Keymap
from huntui.tui.styles import APP_STYLES, SCREEN_STYLES
from huntui.tui.widgets.canvas import ROLE_CLASSES
from huntui.tui.widgets.printable import PRINTABLE
from huntui.wording import plain

if TYPE_CHECKING:
    from huntui.inputs.hotkeys import Hotkeys

_POLL_SECONDS = 0.15
_COPIES_SECONDS = 20
_BACKUP_DELAY = 5
_BACKUP_CHECK_SECONDS = 3600  # An app may stay open for days.


class HuntApp(App[None]):
    TITLE = "huntui"
    CSS_PATH = APP_STYLES
    COMPONENT_CLASSES = ROLE_CLASSES
    ENABLE_COMMAND_PALETTE = False  # It is one of the actions, so that its key can be changed.
    # The keys of the reports lead from one report to another too.
    BINDINGS = [Binding("ctrl+c", "quit"), *(action.binding() for action in GROUPS["Reports"])]
    theme = Reactive(Settings().theme)  # Changing to it later would parse all the CSS again.

    def __init__(self, tracker: Tracker) -> None:
        super().__init__()
        self.session = Session(tracker)
        self.hunt_screen = HuntScreen(self.session)
        self._streaming = Streaming(self.session, Background(self.hunt_screen).run)
        tracker.listeners = [self._streaming]
        self.session.begin()
        self._settings = Settings()
        self._hotkeys: Hotkeys | None = None
        self._use_theme(tracker.store.settings.theme)

    def get_default_screen(self) -> HuntScreen:
        return self.hunt_screen

    def get_line_filters(self) -> list[LineFilter]:
        return [PRINTABLE, *super().get_line_filters()]

    def on_mount(self) -> None:
        # Left alone, these signals skip all clean-up and leave the terminal broken.
        if sys.platform != "win32":
            with suppress(RuntimeError):  # Only the main thread has signals.
                for number in (signal.SIGTERM, signal.SIGHUP):
                    asyncio.get_running_loop().add_signal_handler(number, self.exit)
        self._catch_up()
        self.set_interval(_POLL_SECONDS, self.poll)
        self.call_after_refresh(self._streaming.poll)
        self.call_after_refresh(self._read_screen_styles)
        self.call_after_refresh(self.session.syncing.begin)
        self.call_after_refresh(self.session.following.begin)
        self.set_interval(_COPIES_SECONDS, self._take_in_copies)
        self.set_timer(_BACKUP_DELAY, self._back_up)
        self.set_interval(_BACKUP_CHECK_SECONDS, self._back_up)

    def _read_screen_styles(self) -> None:
        """Or the first screen to open would have Textual parse every style again."""
        self.stylesheet.read(SCREEN_STYLES)
        self.stylesheet.parse()

    def _take_in_copies(self) -> None:
        def work() -> None:
            with self.session.own_tracker() as tracker:
                tracker.take_in_copies()

        self.run_worker(work, thread=True, exit_on_error=False)

    def _back_up(self) -> None:
        self.run_worker(self.session.tracker.back_up, thread=True, exit_on_error=False)

    def on_unmount(self) -> None:
        self.session.end()

    async def on_event(self, event: events.Event) -> None:
        # A binding's action is not told when its key was pressed, which the held-key guard needs.
        if isinstance(event, events.Key) and not event.is_forwarded:
            is_sign = event.is_printable and event.key != "space"
            key = event.character if event.character and is_sign else event.key
            self.hunt_screen.keystroke = Keystroke(key, event.time)
        await super().on_event(event)
        self.hunt_screen.keystroke = None

    def poll(self) -> None:
        self._catch_up()
        self._streaming.poll()

    def _catch_up(self) -> None:
        """Takes in other programs, the sync, the settings file and the clock."""
        self.session.catch_up()
        if news := self.session.syncing.follow():
            self._tell_of(news)
        for file_news in self.session.following.take_news():
            self._tell_of_a_file(file_news)
        if self.session.store.settings != self._settings:
            self._use_settings(self.session.store.settings)
        for warning in self.session.store.take_warnings():
            self.notify(plain(warning), severity="warning", timeout=20, markup=False)
        self.hunt_screen.catch_up()

    def _tell_of(self, news: SyncNews) -> None:
        session, key = self.session, self.hunt_screen.keymap.key_for("all_hunts")
        if news.answer:
            is_trouble = session.syncing.status.is_trouble
            session.notice = Notice(news.answer, "warning" if is_trouble else "text")
        if news.arrived:
            words = f"The sync brought {news.arrived}. {key} lists all hunts."
            self.notify(plain(words), timeout=10, markup=False)
        if news.deleted:
            words = f"Another machine moved {news.deleted} to the trash. {key} leads there."
            self.notify(plain(words), severity="warning", timeout=20, markup=False)

    def _tell_of_a_file(self, news: FileNews) -> None:
        session, words = self.session, news.words
        if news.hunt_to_show:
            session.switch_to(news.hunt_to_show)
            words += f" {self.hunt_screen.keymap.key_for('stop_following')} stops following."
        session.refresh()
        session.notice = Notice(words.strip(), "warning" if news.is_trouble else "text")

    def _use_settings(self, settings: Settings) -> None:
        before, self._settings = self._settings, settings
        self._use_theme(settings.theme)
        self.hunt_screen.keymap = Keymap(GROUPS, settings.keys)
        self.set_keymap(self.hunt_screen.keymap.changes)
        for problem in self.hunt_screen.keymap.problems:
            self.session.store.warn(problem)
        if settings.hotkeys != before.hotkeys:
            threading.Thread(target=self._listen, args=[settings.hotkeys], daemon=True).start()
        self.hunt_screen.show()

    def _use_theme(self, name: str) -> None:
        if name not in self.available_themes:
            self.session.store.warn(
                f"settings.toml: {unknown('theme', name, self.available_themes)}"
            )
            name = Settings().theme
        self.theme = name

    def _listen(self, actions: HotkeyActions) -> None:
        from huntui.inputs.hotkeys import Hotkeys

        def heard(action: str, hotkey: Hotkey, time: float) -> None:
            self.call_later(self._on_hotkey, action, hotkey, time)

        self._hotkeys = self._hotkeys or Hotkeys(self.session.store.paths.hotkeys_lock, heard)
        self._hotkeys.stop()
        for problem in self._hotkeys.listen(actions) if actions != HotkeyActions() else ():
            self.session.store.warn(problem)

    def _on_hotkey(self, action: str, hotkey: Hotkey, time: float) -> None:
        is_typing = self.app_focus and self.screen is not self.hunt_screen
        if is_typing and types_text(hotkey.key):
            return
        try:
            hunt_id = self.session.tracker.pick(hotkey.hunt or None)
        except HuntuiError as error:
            self.notify(plain(f"Not counted: {error}"), severity="error", markup=False)
            return
        presses, stroke = self.hunt_screen.presses, Keystroke(hotkey.key, time, is_hotkey=True)
        if action != "undo":
            presses.count(
                edits.press if action == "add" else edits.take_off_step, lambda: hunt_id, stroke
            )
        elif hotkey.hunt:
            presses.undo(lambda: hunt_id, stroke)
        else:
            presses.undo(self.session.tracker.outside_undo_target, stroke)
        self.hunt_screen.show()
