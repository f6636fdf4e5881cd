"""The lists from which a feed is chosen. No device is opened until it has been."""

import os
import time
from collections.abc import Callable, Mapping

from msgspec import structs

from huntui.errors import InputError
from huntui.live.session import Session
from huntui.reading import typed_path
from huntui.store.settings import Watching
from huntui.store.sources.secrets import read_secret, write_secret
from huntui.tui.background import REPORTS, Background
from huntui.tui.forms.dialog import Dialog
from huntui.tui.forms.fields import Field
from huntui.tui.forms.form import Form
from huntui.tui.forms.picker import Picker

_KINDS = {
    "monitor": "A monitor         or a part of one, such as an emulator's window",
    "obs": "OBS               whatever it shows: a capture card, a window, Wayland",
    "camera": "A capture card    or a camera, that no other program is using",
    "video": "A video file      played in real time, to try the watcher out",
}
_OBS_ADVICE = (
    "In OBS, open Tools > WebSocket Server Settings and enable the server. "
    '"Show Connect Info" there gives its password.'
)


def feed_picker(session: Session) -> Picker:
    lists = {"monitor": _monitors, "obs": _obs_form, "camera": _CameraList, "video": _video_form}
    now = session.store.settings.screen.feed
    picker = Picker("Where is the game?", _KINDS, lambda kind: lists[kind](session), now)
    return picker.add_class("-few")


def watch(session: Session, setting: Watching) -> None:
    """Saves the setting, with OBS's address as it was."""
    values = structs.asdict(setting)
    del values["obs_address"]
    session.change_settings({f"screen.{key}": value for key, value in values.items()})


class _FoundList(Picker):
    """A list that takes a moment to find its rows."""

    def __init__(
        self, title: str, find: Callable[[], Mapping[str, str]], done: Callable[[str], None]
    ) -> None:
        super().__init__(title, {}, done)
        self._find = find
        self.add_class("-few")

    def on_mount(self) -> None:
        self.call_next(self.tell, "Looking…")
        Background(self, REPORTS).run(lambda _: self._find(), self._found, self.complain)

    def _found(self, options: Mapping[str, str]) -> None:
        self.offer(options)
        if not options:
            self.tell("None was found.")


def _monitors(session: Session) -> Dialog:
    def find() -> dict[str, str]:
        from huntui.watching.feeds.monitor import monitor_sizes

        sizes = enumerate(monitor_sizes(), 1)
        return {str(n): f"Monitor {n}, {width} × {height}" for n, (width, height) in sizes}

    return _FoundList("Which monitor?", find, lambda n: watch(session, Watching("monitor", n)))


class _CameraList(_FoundList):
    """It also offers what is typed, as the system's list may lack a card."""

    def __init__(self, session: Session) -> None:
        from huntui.watching.feeds.cameras import camera_names

        super().__init__(
            "Which card or camera?",
            lambda: {name: name for name in camera_names()},
            lambda name: watch(session, Watching("camera", name)),
        )
        self._search.placeholder = "Search, or type the name of one that is not listed"

    def matching(self, typed: str) -> Mapping[str, str]:
        name = typed.strip()
        return super().matching(typed) or ({name: f'Open "{name}"'} if name else {})


def _obs_form(session: Session) -> Dialog:
    from huntui.watching.feeds.obs import host_and_port, obs_sources

    paths = session.store.paths
    saved = read_secret(paths, "obs_password")

    def connect(password_field: Field, address_field: Field) -> Dialog:
        address = address_field.text or Watching().obs_address
        password = password_field.control.value or saved
        host_and_port(address)

        def find() -> dict[str, str]:
            return {name: f"{name} ({of})" for name, of in obs_sources(address, password).items()}

        def choose(name: str) -> None:
            if password != saved:
                write_secret(paths, "obs_password", password)
            session.change_settings({"screen.obs_address": address})
            watch(session, Watching("obs", name))

        return _FoundList("Which of OBS's sources?", find, choose)

    password = Field("Password", hint="as before" if saved else "none", is_secret=True)
    address = Field("Address", session.store.settings.screen.obs_address)
    return Form("OBS", [password, address], connect, _OBS_ADVICE, "Connect")


def _video_form(session: Session) -> Dialog:
    def play(field: Field) -> None:
        if not os.path.isfile(file := typed_path(field.text)):  # noqa: PTH113 (pathlib may raise)
            raise InputError(f"There is no file {file}.")
        watch(session, Watching("video", str(file.absolute()), since=round(time.time(), 1)))

    advice = "It plays once, from now, and what is seen in it is counted."
    return Form("A video", [Field("File", hint="or drag it here")], play, advice, "Play")
