"""Standard input as a source: a press for each line."""

import os
import sys
from collections.abc import Sequence

from huntui.errors import InputError, StoreError, cause
from huntui.live.news import Action
from huntui.live.source import Sink, Source, SourceRow

_LARGEST_BUNCH = 2000  # Lines stored under one hold of the lock, so that others get their turn.


def stdin_row(action: Action = "add", hunts: Sequence[str] = ()) -> SourceRow:
    if sys.stdin is None:
        raise InputError("There is no stdin to read lines from.")
    source = StdinSource(sys.stdin.fileno(), action, hunts)
    return SourceRow("stdin", lambda *_: source)


class StdinSource(Source):
    """The source that gives a press for each line of standard input."""

    title = "Standard input"
    runs_once = True
    longest_silence = None

    def __init__(self, descriptor: int, action: Action, hunts: Sequence[str]) -> None:
        self._descriptor, self._action, self._hunts = descriptor, action, hunts

    def run(self, sink: Sink) -> None:
        sink.set_status("counting lines")
        is_unended = False
        while sink.wait(0) and (data := self._read()):
            whole, rest = divmod(data.count(b"\n"), _LARGEST_BUNCH)
            for lines in filter(None, [*[_LARGEST_BUNCH] * whole, rest]):
                # Waiting keeps a fast writer from piling up more than an exit could save.
                sink.press(self._action, self._hunts, lines).wait()
            is_unended = not data.rstrip(b"\0").endswith(b"\n")  # PowerShell pipes may be UTF-16.
        if is_unended and sink.wait(0):
            sink.press(self._action, self._hunts)

    def _read(self) -> bytes:
        try:
            return os.read(self._descriptor, 1 << 16)
        except OSError as error:
            raise StoreError(f"Cannot read stdin: {cause(error)}.") from None
