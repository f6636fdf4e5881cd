"""One press, one count: whether it is held down, or heard both as a hotkey and by the terminal."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from huntui.hunt import edits
from huntui.hunt.edits import Edit
from huntui.inputs.held_key import HeldKey
from huntui.reports.status import change_words
from huntui.tui.session import Session

EDITS: dict[str, Edit] = {
    "add": edits.press,
    "take_off": edits.take_off_step,
    "add_one": edits.add(1, "press"),
    "reroll": edits.reroll(),
}
_SAME_PRESS = 0.1


class Keystroke(NamedTuple):
    key: str
    time: float
    is_hotkey: bool = False


class Presses:
    def __init__(self, session: Session, bell: Callable[[], None]) -> None:
        self._session, self._bell = session, bell
        self._held: defaultdict[tuple[str, bool], HeldKey] = defaultdict(HeldKey)
        self._unpaired: Keystroke | None = None

    def press(self, action: str, hunt_id: str, stroke: Keystroke | None = None) -> None:
        """One of `EDITS`, or undo. A click has no keystroke, and always counts."""
        session, tracker = self._session, self._session.tracker
        if stroke and self._is_echo(stroke):
            return
        key = HeldKey()
        if stroke and session.store.settings.held_key_counts_once:
            key = self._held[action, stroke.is_hotkey]
        proves_held, done = key.press(stroke.time if stroke else 0), key.done

        def count() -> str | None:
            if action == "undo":
                hunt, events = tracker.undo(hunt_id)
                done.append((hunt.id, events[0].change))
                return f"Undid {change_words(events)}."
            events = tracker.change(hunt_id, EDITS[action]).events
            done.extend((hunt_id, event.id) for event in events)
            if events and session.store.settings.bell:
                self._bell()
            return None if events else "The count is already 0."

        def take_back() -> str:
            for changed_hunt, change in reversed(done):
                if action == "undo":
                    tracker.redo(changed_hunt)
                else:
                    tracker.retract(changed_hunt, change)
            return "The key is held down, so it counted once."

        if proves_held:
            session.queue(take_back)
        elif not key.is_held:
            session.queue(count)

    def _is_echo(self, stroke: Keystroke) -> bool:
        """Whether the listener and the terminal have both heard one key."""
        last, self._unpaired = self._unpaired, stroke
        if (
            not last
            or last.is_hotkey == stroke.is_hotkey
            or abs(stroke.time - last.time) > _SAME_PRESS
        ):
            return False
        if _without_modifiers(last.key) != _without_modifiers(stroke.key):
            return False
        self._unpaired = None
        return True


def _without_modifiers(key: str) -> str:
    name = re.sub(r"<?(ctrl|alt|shift|cmd|super)>?\+|[<> ](?=.)|(?<=.)>", "", key.lower())
    return {"add": "+", "subtract": "-", "@": "space", "esc": "escape"}.get(name, name).replace(
        "_", ""
    )
