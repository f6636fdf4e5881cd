"""Commands that make a hunt, or change its details and its odds."""

from argparse import Namespace
from dataclasses import replace

from huntui.catalog.odds import Recipe
from huntui.cli.counting import report_change
from huntui.cli.options import recipe_of, state_of, tracking
from huntui.cli.output import warn
from huntui.errors import InputError
from huntui.hunt.events import ENDLESS
from huntui.hunt.hunt import Hunt
from huntui.hunt.odds_edits import renew_timer
from huntui.hunt.revision import Revision
from huntui.reading import named_values, whole_number
from huntui.reports import status
from huntui.tracker import Tracker


def new(args: Namespace) -> None:
    with tracking() as tracker:
        odds = tracker.catalog.odds(recipe_of(args))
        revision = replace(_revision(args), count=args.start)
        parts = revision.as_edits(tracker.catalog, tracker.now(), is_new=True)
        hunt = tracker.create(args.name, odds, *parts)
        _note_surprises(tracker, hunt)
        report_change(tracker, args, hunt, f"Started: {odds.title}.")


def set_hunt(args: Namespace) -> None:
    if args.ago is not None and args.from_start:
        raise InputError("--ago and --from-start both say when new odds began. Give only one.")
    recipe, revision = recipe_of(args), replace(_revision(args), count=args.count)
    if recipe != Recipe() or args.ago is not None or args.from_start:
        revision = replace(revision, recipe=recipe, ago=None if args.from_start else args.ago or 0)
    if revision == Revision():
        raise InputError('Say what to change. See "huntui set --help".')
    with tracking() as tracker:
        parts = revision.as_edits(tracker.catalog, tracker.now())
        hunt = tracker.change(tracker.pick(args.hunt), *parts).hunt
        if revision.recipe is None:
            report_change(tracker, args, hunt)
        else:
            _note_surprises(tracker, hunt)
            report_change(tracker, args, hunt, f"Odds: {hunt.odds.title}.")


def renew(args: Namespace) -> None:
    with tracking() as tracker:
        edit = renew_timer(tracker.catalog, tracker.now())
        hunt = tracker.change(tracker.pick(args.hunt), edit).hunt
        report_change(tracker, args, hunt, status.timer_words(hunt, tracker.now()))


def _revision(args: Namespace) -> Revision:
    """The options that `new` and `set` share."""
    if args.endless and args.copies is not None:
        raise InputError("--copies and --endless contradict each other. Give only one.")
    if args.copies == ENDLESS:
        raise InputError("--copies is 1 or more. For no end, use --endless.")
    return Revision(
        name=args.name,
        notes=args.notes,
        step=args.step,
        copies=ENDLESS if args.endless else args.copies,
        state=state_of(args),
        timer=None if args.timer is None else _timer(args.timer),
    )


def _timer(text: str) -> tuple[str, int | None]:
    [(name, typed)] = named_values([text]).items()
    if typed == "on":
        return name, None
    return name, 0 if typed == "off" else whole_number(typed, "Minutes")


def _note_surprises(tracker: Tracker, hunt: Hunt) -> None:
    for note in tracker.catalog.notes(hunt.odds.recipe):
        warn(note)
