"""Global hotkeys as a source."""

from functools import partial
from typing import cast

from huntui.errors import HuntuiError
from huntui.inputs.hotkeys import Hotkeys
from huntui.inputs.keystrokes import Keystroke
from huntui.live.news import Action
from huntui.live.source import Setup, Sink, Source
from huntui.live.turns import Turns
from huntui.store.settings import Hotkey, HotkeyActions

_LOOK_SECONDS = 0.2


class HotkeySource(Source):
    """The keys that count while another window has the focus."""

    title = "The hotkey listener"

    def __init__(self, actions: HotkeyActions, setup: Setup) -> None:
        words = "Global hotkeys are heard by another huntui, until that one quits."
        self._actions, self._turns = actions, Turns("hotkeys", setup, words)

    def run(self, sink: Sink) -> None:
        def heard(action: str, hotkey: Hotkey, time: float) -> None:
            hunts = [hotkey.hunt] if hotkey.hunt else []
            sink.press(cast(Action, action), hunts, keystroke=Keystroke(hotkey.key, time, True))

        self._turns.take(sink, partial(self._listen, sink, Hotkeys(heard)))

    def _listen(self, sink: Sink, hotkeys: Hotkeys) -> None:
        try:
            for problem in hotkeys.listen(self._actions):
                sink.warn(problem)
            sink.set_status("listening")
            while sink.wait(_LOOK_SECONDS) and not self._turns.must_give_way():
                if not hotkeys.is_listening:
                    raise HuntuiError(
                        "Global hotkeys are no longer heard, and will be tried again."
                    )
        finally:
            hotkeys.stop()
