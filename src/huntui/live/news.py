"""What sources have to tell the face, which is the app or a command."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from huntui.errors import HuntuiError, InputError
from huntui.hunt.hunt import Hunt
from huntui.inputs.keystrokes import Keystroke
from huntui.tracker import Changed

if TYPE_CHECKING:
    from huntui.exchange.following import Imported
    from huntui.tracker.taps import Tap

Action = Literal["add", "take_off", "undo", "found", "phase", "break", "reroll", "pause"]

_MOST_NAMED = 3


class Status(NamedTuple):
    """One line on how a source is doing."""

    words: str = ""
    is_trouble: bool = False


class Settled(threading.Event):
    """An event that is set once a press is saved or refused, and then tells which."""

    words = ""  # What there is to say of it.
    is_refused = False
    is_failure = False  # Whether it was refused for the store's sake, and could be tried again.

    def settle(self, result: str | HuntuiError) -> None:
        self.words, self.is_refused = str(result), not isinstance(result, str)
        self.is_failure = self.is_refused and not isinstance(result, InputError)
        self.set()


class Tapped(NamedTuple):
    """A tap, and what its user chose with it."""

    tap: "Tap"
    name: str = ""  # Of a hit.
    ago: int = 0  # How far a hit lies before the latest attempt.
    target: str = ""  # The change that an undo is for.


class Press(NamedTuple):
    """A press from a source, which has yet to become a change."""

    action: Action
    hunts: tuple[str, ...]  # Names or ids. With none it is for the active hunt.
    times: int
    keystroke: Keystroke | None
    settled: Settled
    by: str = ""  # The name of its source's row.
    tapped: Tapped | None = None


class Pressed(NamedTuple):
    """What a press has done. It has no events if there was nothing to do."""

    action: Action
    changed: Changed
    words: str = ""
    by: str = ""  # As for a `Press`. Empty for the app's own keys.


class Notice(NamedTuple):
    """A passing remark. The app shows the latest above its keys."""

    text: str = ""
    tone: Literal["muted", "text", "warning", "error"] = "text"


class Warned(NamedTuple):
    """Words that the user must not miss."""

    words: str
    is_failure: bool = False  # Whether a source has stopped working.


class FileImported(NamedTuple):
    """An import of a file, which may have changed nothing."""

    path: Path
    imported: "Imported"


class Synced(NamedTuple):
    """A round of sync that has ended."""

    words: str  # How it went, or why it fell short.
    is_complete: bool = False
    received: int = 0  # Events.
    sent: int = 0
    arrived: tuple[Hunt, ...] = ()  # New or restored.
    deleted: tuple[Hunt, ...] = ()

    @property
    def arrived_words(self) -> str:
        return f"The sync brought {_names(self.arrived)}." if self.arrived else ""

    @property
    def deleted_words(self) -> str:
        return f"Another machine moved {_names(self.deleted)} to the trash." if self.deleted else ""


def _names(hunts: tuple[Hunt, ...]) -> str:
    named = ", ".join(f'"{hunt.title}"' for hunt in hunts[:_MOST_NAMED])
    return f"{named} and {len(hunts) - _MOST_NAMED:,} more" if hunts[_MOST_NAMED:] else named


News = Notice | Warned | FileImported | Synced
