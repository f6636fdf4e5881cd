"""Writes an import a hunt at a time, so that presses need not wait for all of it."""

import time
from collections.abc import Callable, Iterator, Sequence

from huntui.exchange.checked_file import HuntImport
from huntui.reports.report import Progress
from huntui.store.files import locking, saving, signature_of
from huntui.tracker import Tracker

# Whoever waits for the lock tries it every 2 ms, and would seldom find it free without a pause.
_TURN_SECONDS, _PAUSE_SECONDS = 0.015, 0.005


def write_hunts(
    plan: Callable[[], Sequence[HuntImport]], tracker: Tracker, progress: Progress
) -> list[HuntImport]:
    """Gives what was done. `plan` lists the hunts in the same order each time.

    A hunt that changes between the plan and its turn is planned again at the end, under the lock.
    """
    paths, log_of = tracker.store.paths, tracker.store.paths.log
    busy = "Not imported: another import is still running."
    # Two imports of one file would each make its hunts.
    with saving(paths.home), locking(paths.import_lock, tracker.patience, if_busy=busy):
        before = {each: signature_of(log_of(each)) for each in tracker.store.ids()}
        hunts, changed = list(plan()), []
        due = [index for index, each in enumerate(hunts) if each.write]
        for index in _in_turns(due, progress):
            hunt_id = hunts[index].hunt_id
            if hunts[index].action == "create":  # It takes the lock once its events are ready.
                _write(hunts[index])
                continue
            with tracker.locked():
                if signature_of(log_of(hunt_id)) == before.get(hunt_id):
                    _write(hunts[index])
                else:
                    changed.append(index)
        if changed:
            with tracker.locked():
                again = plan()
                for index in changed:
                    hunts[index] = again[index]
                    _write(again[index])
    return hunts


def _write(hunt: HuntImport) -> None:
    if hunt.write:
        hunt.write()


def _in_turns(indexes: Sequence[int], progress: Progress) -> Iterator[int]:
    paused = time.monotonic()
    for done, index in enumerate(indexes):
        if done * 100 // len(indexes) != (done - 1) * 100 // len(indexes):
            progress(done / len(indexes))
        if time.monotonic() - paused > _TURN_SECONDS:
            time.sleep(_PAUSE_SECONDS)
            paused = time.monotonic()
        yield index
