"""One press, one count: whether it is held down, or heard both as a hotkey and by the terminal."""

from collections import defaultdict
from collections.abc import Callable

from huntui.hunt import edits
from huntui.hunt.edits import Edit
from huntui.reports.status import change_words
from huntui.tui.held_key import HeldKey
from huntui.tui.session import Session

EDITS: dict[str, Edit] = {
    "add": edits.press,
    "take_off": edits.take_off_step,
    "add_one": edits.add(1, "press"),
    "reroll": edits.reroll(),
}
HELD = "The key is held down, so it counted once."
_SAME_PRESS = 0.1  # No hand presses a key in two windows within this many seconds.


class Presses:
    def __init__(self, session: Session, bell: Callable[[], None]) -> None:
        self._session, self._bell = session, bell
        self._held: defaultdict[tuple[str, str, bool], HeldKey] = defaultdict(HeldKey)
        self._unpaired: tuple[bool, float] | None = None

    def press(
        self, action: str, hunt_id: str, time: float | None, *, is_hotkey: bool = False
    ) -> None:
        """A click has no time, and always counts."""
        session, tracker = self._session, self._session.tracker
        if time is not None and self._is_echo(time, is_hotkey):
            return
        if action == "undo":
            session.queue(lambda: f"Undid {change_words(tracker.undo(hunt_id).events)}.")
            return
        key = self._held[action, hunt_id, is_hotkey]
        is_watched = time is not None and session.store.settings.held_key_counts_once
        proves_held = is_watched and key.press(time or 0)
        changes = key.changes if is_watched else []

        def take_back() -> str:
            tracker.retract(hunt_id, reversed(changes))
            return HELD

        def count() -> str | None:
            events = tracker.change(hunt_id, EDITS[action]).events
            changes.extend(event.id for event in events)
            if events and session.store.settings.bell:
                self._bell()
            return None if events else "The count is already 0."

        if proves_held:
            session.queue(take_back)
        elif not (is_watched and key.is_held):
            session.queue(count)

    def _is_echo(self, time: float, is_hotkey: bool) -> bool:
        last = self._unpaired
        is_echo = last is not None and last[0] != is_hotkey and abs(time - last[1]) < _SAME_PRESS
        self._unpaired = None if is_echo else (is_hotkey, time)
        return is_echo
