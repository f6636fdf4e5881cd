"""The parent's end of the process that hears controllers. It needs the `pad` extra."""

import subprocess
import sys
import threading
from collections.abc import Callable
from importlib.util import find_spec

from msgspec import DecodeError, Struct
from msgspec.json import Decoder

from huntui.errors import HuntuiError, cause, missing_extra

# With -P, a file in the current folder is never taken for a module.
COMMAND = [sys.executable, "-P", "-m", "huntui.inputs.pad.reader"]
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Button(Struct, frozen=True, tag=True):
    """A button that has gone down or come up."""

    pad: int
    name: str
    is_down: bool
    time: float  # In seconds, by the child's clock.


class Plugged(Struct, frozen=True, tag=True):
    """The pads that are plugged in. It comes at each change, and each second as a sign of life."""

    names: dict[int, str]


class PadProcess:
    """A running reader. What it hears is handed over on a thread of its own."""

    def __init__(self, heard: Callable[[Button | Plugged], None]) -> None:
        if not find_spec("pygame"):
            raise missing_extra("A controller", "pygame-ce")
        try:
            # Apart from the terminal, so that ctrl+c reaches only the parent.
            self._child = subprocess.Popen(
                COMMAND,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                creationflags=_NO_CONSOLE,
            )
        except OSError as error:
            raise HuntuiError(f"Controllers cannot be heard: {cause(error)}.") from None
        self._heard, self._last_words = heard, ""
        self.messages = 0
        self._thread = threading.Thread(target=self._read, name="pad lines", daemon=True)
        self._thread.start()

    def _read(self) -> None:
        decoder = Decoder(Button | Plugged)
        for line in self._child.stdout or ():
            try:
                message = decoder.decode(line)
            except (DecodeError, UnicodeError):  # SDL's own remarks, or a traceback.
                self._last_words = line.decode(errors="replace").strip() or self._last_words
            else:
                self.messages += 1
                self._heard(message)

    def check(self) -> None:
        """Raises an error if the reader has ended."""
        if not self._thread.is_alive():
            why = self._last_words.rstrip(".") or "SDL has stopped"
            raise HuntuiError(f"Controllers are not heard, and will be tried again: {why}.")

    def stop(self) -> None:
        """Ends the reader. All that it had heard is handed over first."""
        self._child.kill()
        self._thread.join()
        self._child.communicate()
