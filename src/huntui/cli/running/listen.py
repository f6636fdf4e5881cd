"""Runs the sources with no app, and prints what they do."""

from argparse import Namespace
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import partial
from typing import TypeVar

from huntui.cli.counting import hunt_json, others_in, remind
from huntui.cli.exchange import print_import_line
from huntui.cli.options import tracking
from huntui.cli.output import print_json_line, say, warn
from huntui.errors import HuntuiError, InputError, StoreError
from huntui.live.headless import Headless, Told
from huntui.live.news import FileImported, Notice, Pressed, Synced, Warned
from huntui.live.sources.registry import SOURCES
from huntui.live.sources.stdin import stdin_row
from huntui.live.streaming import Streaming
from huntui.reports.report import Progress, no_progress
from huntui.reports.status import summary_line
from huntui.tracker import Tracker

T = TypeVar("T")

_COPIES_EVERY = timedelta(seconds=20)


def listen(args: Namespace) -> None:
    with tracking() as tracker:
        hub = Headless(tracker, [*SOURCES, stdin_row()] if args.stdin else SOURCES)
        if not (wanted := hub.runner.wanted()):
            raise InputError(
                'No source is turned on. Set one up with "A" in the app or in '
                f'{tracker.store.paths.settings}, or count lines with "huntui listen -".'
            )
        greeting = f"Listening: {', '.join(wanted)}. Press ctrl+c to stop."
        hub.run(partial(show_told, tracker, args), greeting, Upkeep(tracker).do)
        if hub.unsaved:
            raise StoreError("Not every press was saved.")


class Upkeep:
    """The chores that an open app does too."""

    def __init__(self, tracker: Tracker) -> None:
        self._tracker, self._streaming = tracker, Streaming(tracker, _at_once)
        tracker.listeners = [self._streaming]
        self._backed_up: date | None = None
        self._took_in_copies: datetime = tracker.now()

    def do(self) -> None:
        self._streaming.poll()
        if (now := self._tracker.now()).date() != self._backed_up:
            self._backed_up = now.date()
            self._tracker.back_up()
        if abs(now - self._took_in_copies) >= _COPIES_EVERY:
            self._took_in_copies = now
            self._tracker.take_in_copies()


def _at_once(
    work: Callable[[Progress], T], done: Callable[[T], None], failed: Callable[[str], None]
) -> None:
    """There is no screen to keep waiting, and presses keep their place in the queue."""
    try:
        done(work(no_progress))
    except HuntuiError as error:
        failed(str(error))


def show_told(tracker: Tracker, args: Namespace, told: Told) -> None:
    match told:
        case Pressed():
            _show_press(tracker, args, told)
        case FileImported(path, imported):
            print_import_line(tracker, args, imported.report, action="import", file=str(path))
        case Synced():
            _show_sync(tracker, args, told)
        case Notice(words) | Warned(words):
            warn(words)
        case HuntuiError():
            warn(str(told))


def _show_press(tracker: Tracker, args: Namespace, pressed: Pressed) -> None:
    hunt, events = pressed.changed
    if not events:
        return warn(pressed.words)
    others = others_in(tracker, pressed.changed)
    if args.json:
        print_json_line({"action": pressed.action} | hunt_json(tracker, hunt, others))
    else:
        _say_when(tracker, pressed.words, "; ".join(map(summary_line, [hunt, *others])))
    return remind(hunt, others)


def _show_sync(tracker: Tracker, args: Namespace, synced: Synced) -> None:
    if synced.received and args.json:
        counts = {"received": synced.received, "sent": synced.sent}
        print_json_line({"action": "sync", **counts, "complete": synced.is_complete})
    elif synced.received:
        _say_when(tracker, synced.words, synced.arrived_words)
    if synced.deleted:
        warn(synced.deleted_words)


def _say_when(tracker: Tracker, *sentences: str) -> None:
    say(" ".join([f"{tracker.now():%H:%M:%S}", *filter(None, sentences)]))
