"""Commands that change a hunt."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence

from huntui.catalog.odds import Recipe
from huntui.cli.options import recipe_of, state_of, tracking
from huntui.cli.output import print_json, say, warn
from huntui.errors import BusyError, InputError
from huntui.hunt import edits
from huntui.hunt.edits import Edit
from huntui.hunt.events import ENDLESS, Change, Hit
from huntui.hunt.hunt import Hunt
from huntui.reading import named_values, whole_number
from huntui.reports import status
from huntui.tracker import Tracker

_LARGEST_BUNCH = 2000  # Lines stored under one hold of the lock, so that others get their turn.


def new(args: Namespace) -> None:
    with tracking() as tracker:
        odds = tracker.catalog.odds(recipe_of(args))
        start = edits.set_count(args.start, "start")
        plan = [_details(args), start, edits.set_state(state_of(args)), *_timer(tracker, args)]
        hunt = tracker.create(args.name, odds, *plan)
        _note_surprises(tracker, hunt)
        _done(tracker, args, hunt, f"Started: {odds.title}.")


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
                _repeat_patiently(tracker, hunt_id, edit, lines)
                counted += lines
            except InputError as error:  # A finished hunt: the next one may yet come to the front.
                refusal = error
                tracker.store.warn(str(error))
            tracker.back_up()
            for warning in tracker.store.take_warnings():
                warn(warning)
        if refusal and not counted:
            raise InputError("No line was counted.")
        _done(tracker, args, tracker.hunt(hunt_id))


def _repeat_patiently(tracker: Tracker, hunt_id: str, edit: Edit, times: int) -> None:
    while True:
        try:
            tracker.repeat(hunt_id, edit, times)
        except BusyError as error:
            warn(f"{error} Trying again.")
        else:
            return


def _bunches_of_lines() -> Iterator[int]:
    """How many lines have arrived, each time that some have."""
    is_unended = False
    while data := os.read(sys.stdin.fileno(), 1 << 16):
        whole, rest = divmod(data.count(b"\n"), _LARGEST_BUNCH)
        yield from filter(None, [*[_LARGEST_BUNCH] * whole, rest])
        is_unended = not data.rstrip(b"\0").endswith(b"\n")  # PowerShell pipes may be UTF-16.
    if is_unended:
        yield 1


def found(args: Namespace) -> None:
    if args.failed and args.spark:
        raise InputError("--failed and --spark contradict each other. Give only one.")
    _mark(args, "failed" if args.failed else "spark" if args.spark else "find")


def phase(args: Namespace) -> None:
    _mark(args, "phase")


def _mark(args: Namespace, kind: Hit) -> None:
    with tracking() as tracker:
        edit = edits.mark_hits([(kind, args.ago)], args.note)
        hunt = tracker.change(tracker.pick(args.hunt), edit).hunt
        _done(tracker, args, hunt, status.hit_words(hunt, kind, args.ago))


def break_chain(args: Namespace) -> None:
    _change(args, edits.break_chain)


def undo(args: Namespace) -> None:
    with tracking() as tracker:
        deleted = tracker.just_deleted() if args.hunt is None else None
        hunt, events = tracker.undo(deleted or tracker.pick(args.hunt))
        _done(tracker, args, hunt, f"Undid {status.change_words(events)}.")


def redo(args: Namespace) -> None:
    with tracking() as tracker:
        hunt, events = tracker.redo(tracker.pick(args.hunt))
        _done(tracker, args, hunt, f"Redid {status.change_words(events)}.")


def set_hunt(args: Namespace) -> None:
    from huntui.hunt.odds_edits import set_odds

    given = recipe_of(args)
    if args.ago is not None and args.from_start:
        raise InputError("--ago and --from-start both say when new odds began. Give only one.")
    reaches_back = args.ago is not None or args.from_start
    details = (args.name, args.notes, args.count, args.step, args.copies, args.timer)
    changes_odds = given != Recipe() or reaches_back
    if not (changes_odds or args.at or args.endless) and details == (None,) * len(details):
        raise InputError('Say what to change. See "huntui set --help".')
    with tracking() as tracker:

        def new_odds(hunt: Hunt) -> Sequence[Change]:
            ago = None if args.from_start else args.ago or 0
            return set_odds(tracker.catalog, hunt.odds.recipe.updated(given), ago)(hunt)

        count = [edits.set_count(args.count)] if args.count is not None else []
        odds: list[Edit] = [new_odds] if changes_odds else []
        # Attempts added along with new odds are made at them; --ago counts back from the new count.
        plan = [_details(args), *(count + odds if reaches_back else odds + count)]
        plan += [edits.describe(step=args.step), edits.set_state(state_of(args))]
        plan += _timer(tracker, args)
        hunt = tracker.change(tracker.pick(args.hunt), *plan).hunt
        if changes_odds:
            _note_surprises(tracker, hunt)
        _done(tracker, args, hunt, f"Odds: {hunt.odds.title}." * changes_odds)


def renew(args: Namespace) -> None:
    from huntui.hunt.odds_edits import renew_timer

    with tracking() as tracker:
        edit = renew_timer(tracker.catalog, tracker.now())
        hunt = tracker.change(tracker.pick(args.hunt), edit).hunt
        _done(tracker, args, hunt, status.timer_words(hunt, tracker.now()))


def delete(args: Namespace) -> None:
    with tracking() as tracker:
        hunt = tracker.change(tracker.pick(args.hunt), edits.describe(deleted=True)).hunt
        _done(tracker, args, hunt, 'Moved to the trash. "huntui restore" brings it back.')


def restore(args: Namespace) -> None:
    with tracking() as tracker:
        hunt_id = tracker.store.find(args.hunt, deleted=True)
        hunt = tracker.change(hunt_id, edits.describe(deleted=False)).hunt
        _done(tracker, args, hunt, "Restored.")


def _details(args: Namespace) -> Edit:
    if args.endless and args.copies is not None:
        raise InputError("--copies and --endless contradict each other. Give only one.")
    if args.copies == ENDLESS:
        raise InputError("--copies is 1 or more. For no end, use --endless.")
    copies = ENDLESS if args.endless else args.copies
    return edits.describe(name=args.name, notes=args.notes, step=args.step, copies=copies)


def _timer(tracker: Tracker, args: Namespace) -> list[Edit]:
    if args.timer is None:
        return []
    from huntui.hunt.odds_edits import start_timer

    [(name, typed)] = named_values([args.timer]).items()
    minutes = (
        {"on": None, "off": 0}[typed] if typed in ("on", "off") else whole_number(typed, "Minutes")
    )
    return [start_timer(tracker.catalog, name, minutes, tracker.now())]


def _note_surprises(tracker: Tracker, hunt: Hunt) -> None:
    for note in tracker.catalog.notes(hunt.odds.recipe):
        warn(note)


def _change(args: Namespace, edit: Edit) -> None:
    with tracking() as tracker:
        _done(tracker, args, tracker.change(tracker.pick(args.hunt), edit).hunt)


def _done(tracker: Tracker, args: Namespace, hunt: Hunt, message: str = "") -> None:
    tracker.back_up()
    if args.json:
        print_json(status.hunt_data(hunt, tracker.now().date()))
    else:
        for line in filter(None, [message, status.summary_line(hunt)]):
            say(line)
    if notice := status.missed_hit_notice(hunt):
        warn(f'{notice} Mark it with "found --ago N" or "phase --ago N".')
    elif status.is_spark_waiting(hunt):
        warn('You have earned a spark. "found --spark" records it.')
