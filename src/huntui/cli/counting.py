"""Commands that count, undo and delete. They never load the catalogue."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator

from huntui.cli.options import tracking
from huntui.cli.output import print_json, say, warn
from huntui.errors import BusyError, InputError
from huntui.hunt.editing import edits
from huntui.hunt.editing.edits import Edit
from huntui.hunt.hunt import Hunt
from huntui.reading import whole_number
from huntui.reports import status
from huntui.tracker import Tracker

_LARGEST_BUNCH = 2000  # Lines stored under one hold of the lock, so that others get their turn.


def add(args: Namespace) -> None:
    if args.amount == "-":
        return _add_lines(args)
    amount = None if args.amount is None else whole_number(args.amount, "The amount")
    plain_edit = edits.press if amount is None else edits.add(amount)
    return _change(args, edits.reroll(amount) if args.reroll else plain_edit)


def _add_lines(args: Namespace) -> None:
    if sys.stdin is None:
        raise InputError("There is no stdin to read lines from.")
    edit = edits.reroll() if args.reroll else edits.press
    with tracking() as tracker:
        hunt_id, counted, refusal = tracker.pick(args.hunt), 0, None
        for lines in _bunches_of_lines():
            try:
                # Without --hunt it follows the tab in front, as single calls would.
                hunt_id = hunt_id if args.hunt else tracker.pick(None)
                while lines:
                    done = _repeat_patiently(tracker, hunt_id, edit, lines)
                    counted, lines = counted + done, lines - done
            except InputError as error:  # Finished or full: another may yet come to the front.
                refusal = error
                tracker.store.warn(str(error))
            tracker.back_up()
            for warning in tracker.store.take_warnings():
                warn(warning)
        if refusal and not counted:
            raise InputError("No line was counted.")
        report_change(tracker, args, tracker.hunt(hunt_id))


def _repeat_patiently(tracker: Tracker, hunt_id: str, edit: Edit, times: int) -> int:
    while True:
        try:
            return len(tracker.repeat(hunt_id, edit, times).events)
        except BusyError as error:
            warn(f"{error} Trying again.")


def _bunches_of_lines() -> Iterator[int]:
    """How many lines have arrived, each time that some have."""
    is_unended = False
    while data := os.read(sys.stdin.fileno(), 1 << 16):
        whole, rest = divmod(data.count(b"\n"), _LARGEST_BUNCH)
        yield from filter(None, [*[_LARGEST_BUNCH] * whole, rest])
        is_unended = not data.rstrip(b"\0").endswith(b"\n")  # PowerShell pipes may be UTF-16.
    if is_unended:
        yield 1


def undo(args: Namespace) -> None:
    with tracking() as tracker:
        is_named = args.hunt is not None
        target = (
            tracker.pick(args.hunt) if is_named else tracker.undo_target(tracker.store.active())
        )
        hunt, events = tracker.undo(target)
        report_change(tracker, args, hunt, f"Undid {status.change_words(events)}.")


def redo(args: Namespace) -> None:
    with tracking() as tracker:
        hunt, events = tracker.redo(tracker.pick(args.hunt))
        report_change(tracker, args, hunt, f"Redid {status.change_words(events)}.")


def delete(args: Namespace) -> None:
    with tracking() as tracker:
        hunt, events = tracker.change(tracker.pick(args.hunt), edits.describe(deleted=True))
        if not events:
            raise InputError(f'"{hunt.name}" is in the trash.')
        command = f"huntui restore --hunt {hunt.id}"
        report_change(tracker, args, hunt, f'Moved to the trash. "{command}" brings it back.')


def restore(args: Namespace) -> None:
    with tracking() as tracker:
        hunt_id = tracker.store.find(args.hunt, deleted=True)
        hunt, events = tracker.change(hunt_id, edits.describe(deleted=False))
        if not events:
            raise InputError(f'"{hunt.name}" is not in the trash.')
        report_change(tracker, args, hunt, "Restored.")


def _change(args: Namespace, edit: Edit) -> None:
    with tracking() as tracker:
        report_change(tracker, args, tracker.change(tracker.pick(args.hunt), edit).hunt)


def report_change(tracker: Tracker, args: Namespace, hunt: Hunt, message: str = "") -> None:
    tracker.back_up()
    if args.json:
        print_json(status.hunt_data(hunt, tracker.now().date()))
    else:
        for line in filter(None, [message, status.summary_line(hunt)]):
            say(line)
    if reminder := status.reminder(hunt, '"found --ago N" or "phase --ago N"', '"found --spark"'):
        warn(reminder)
