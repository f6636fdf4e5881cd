"""The app: its keys, signals, settings and hotkeys. The hunt screen does the rest."""

import asyncio
import signal
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events
from textual.app import App
from textual.binding import Binding

from huntui.errors import HuntuiError, unknown
from huntui.store.settings import Hotkey, HotkeyActions, Settings
from huntui.tracker import Tracker
from huntui.tui.actions import Keymap, spelt
from huntui.tui.hunt.presses import Keystroke
from huntui.tui.hunt.screen import HuntScreen
from huntui.tui.session import Session
from huntui.wording import plain

if TYPE_CHECKING:
    from huntui.inputs.hotkeys import Hotkeys

_POLL_SECONDS = 0.15
_BACKUP_DELAY = 5


class HuntApp(App[None]):
    TITLE = "huntui"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    ENABLE_COMMAND_PALETTE = False  # The hunt screen has one of its own actions.
    BINDINGS = [Binding("ctrl+c", "quit", show=False)]

    def __init__(self, tracker: Tracker) -> None:
        super().__init__()
        self.session = Session(tracker)
        self.session.begin()
        self.hunt_screen = HuntScreen(self.session)
        self._settings = Settings()
        self._hotkeys: Hotkeys | None = None
        self._use_theme(tracker.store.settings.theme)

    def get_default_screen(self) -> HuntScreen:
        return self.hunt_screen

    def on_mount(self) -> None:
        # Left alone, these signals skip all clean-up and leave the terminal broken.
        for name in ("SIGTERM", "SIGHUP"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)
        self.poll()
        self.set_interval(_POLL_SECONDS, self.poll)
        backup = threading.Thread(target=self.session.tracker.back_up, daemon=True)
        self.set_timer(_BACKUP_DELAY, backup.start)

    def on_unmount(self) -> None:
        self.session.end()

    async def on_event(self, event: events.Event) -> None:
        # Here, and not as bindings: keys then act in the order typed, whatever has the focus.
        if isinstance(event, events.Key) and not event.is_forwarded:
            action = self.hunt_screen.keymap.action_for(event.key)
            if action and self.screen is self.hunt_screen:
                await self.hunt_screen.act(action, Keystroke(spelt(event.key), event.time))
                return
        await super().on_event(event)

    def poll(self) -> None:
        """Follows other programs, the settings file and the clock."""
        self.session.catch_up()
        if self.session.store.settings != self._settings:
            self._use_settings(self.session.store.settings)
        for warning in self.session.store.take_warnings():
            self.notify(plain(warning), severity="warning", timeout=20, markup=False)
        self.hunt_screen.follow()

    def _use_settings(self, settings: Settings) -> None:
        before, self._settings = self._settings, settings
        self._use_theme(settings.theme)
        self.hunt_screen.keymap = Keymap(settings.keys)
        for problem in self.hunt_screen.keymap.problems:
            self.session.store.warn(problem)
        if settings.stream != before.stream:
            self.session.publish()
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
        if is_typing and (len(hotkey.key) == 1 or hotkey.key.strip("<>") == "space"):
            return
        try:
            hunt_id = self.session.tracker.pick(hotkey.hunt or None)
        except HuntuiError as error:
            self.notify(plain(f"Not counted: {error}"), severity="error", markup=False)
            return
        self.hunt_screen.presses.press(action, hunt_id, Keystroke(hotkey.key, time, is_hotkey=True))
        self.hunt_screen.show()
