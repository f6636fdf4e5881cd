"""One press, one count: whether it is held down, or heard both as a hotkey and by the terminal."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from huntui.hunt.editing.edits import Edit
from huntui.inputs.held_key import HeldKey
from huntui.inputs.keystrokes import Echoes, Keystroke
from huntui.live.session import Session
from huntui.reports.status import change_words, left_out_words

Done = list[Callable[[], object]]  # How to take back each of a key's latest presses.


class Presses:
    """A click has no keystroke, and always counts."""

    def __init__(self, session: Session, bell: Callable[[], None]) -> None:
        self._session, self._tracker, self._bell = session, session.tracker, bell
        self._held: defaultdict[Hashable, HeldKey] = defaultdict(HeldKey)
        self._echoes = Echoes()

    def count(
        self,
        edit: Edit,
        target: Callable[[], str],
        stroke: Keystroke | None = None,
        *,
        follows_links: bool = True,
    ) -> None:
        def job(done: Done) -> str:
            hunt_id = target()
            hunt, events = self._tracker.count(hunt_id, edit, follows_links=follows_links)
            if not events:
                return "The count is already 0."
            done.append(lambda: self._tracker.retract(hunt_id, events[0]))
            if self._session.store.settings.bell:
                self._bell()
            return left_out_words(hunt, events)

        self._once(edit, job, stroke)

    def undo(self, target: Callable[[], str], stroke: Keystroke | None = None) -> None:
        """`target` gives the hunt's id when the undo's turn comes."""

        def job(done: Done) -> str:
            hunt, events = self._tracker.undo(target())
            done.append(lambda: self._tracker.redo(hunt.id))
            return f"Undid {change_words(hunt, events)}."

        self._once("undo", job, stroke)

    def _once(self, what: Hashable, job: Callable[[Done], str], stroke: Keystroke | None) -> None:
        if stroke and self._echoes.is_echo(stroke):
            return
        if not (stroke and self._session.store.settings.held_key_counts_once):
            self._session.queue(lambda: job([]))
            return
        key = self._held[what, stroke.is_hotkey]
        proves_held = key.press(stroke.time)
        done = key.done

        def take_back() -> str:
            while done:
                done[-1]()
                done.pop()  # Only now, as a busy store makes the whole job run again.
            return "The key is held down, so it counted once."

        if proves_held:
            self._session.queue(take_back)
        elif not key.is_held:
            self._session.queue(lambda: job(done))
