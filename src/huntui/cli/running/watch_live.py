"""Watches a monitor, OBS or a camera with no app."""

from argparse import Namespace
from functools import partial

from huntui.cli.counting import hunt_json
from huntui.cli.output import print_json_line, say
from huntui.cli.running.listen import Upkeep, show_told
from huntui.cli.running.teach import needed_markers
from huntui.errors import InputError, StoreError
from huntui.hunt.editing import edits
from huntui.live.headless import Headless, Told
from huntui.live.news import Press, Warned
from huntui.live.source import Setup, Source, SourceRow
from huntui.live.sources.registry import SCREEN
from huntui.live.sources.screen.source import ScreenSource
from huntui.store.settings import Watching
from huntui.tracker import Tracker


def watch_live(tracker: Tracker, args: Namespace) -> None:
    hunt, setting = tracker.hunt(tracker.pick(args.hunt)), _setting(tracker, args)
    needed_markers(tracker, hunt)
    edits.refuse_if_finished(hunt)

    def make(setup: Setup, _: None) -> Source:
        hunt_id = None if args.hunt is None else hunt.id
        source = ScreenSource(setting, setup, hunt_id, is_dry=args.dry_run)
        source.runs_once = True  # A feed that never gives a picture ends the command.
        return source

    rows = [SourceRow(SCREEN.name, make)]
    greeting = f'Watching {setting.title} for "{hunt.title}". Press ctrl+c to stop.'
    if args.dry_run:
        _DryRun(tracker, rows, args.json).run(partial(_show, tracker, args), greeting)
        return
    hub = Headless(tracker, rows)
    hub.run(partial(_show, tracker, args), greeting, Upkeep(tracker).do)
    if hub.unsaved:
        raise StoreError("Not every press was saved.")


def _setting(tracker: Tracker, args: Namespace) -> Watching:
    saved = tracker.store.settings.screen
    if args.obs:
        return Watching("obs", args.obs, obs_address=saved.obs_address)
    if args.camera:
        return Watching("camera", args.camera)
    monitor = Watching("monitor", str(args.screen))
    # The part that was chosen in the app is the one that the markers were taught on.
    return saved if (saved.feed, saved.name) == (monitor.feed, monitor.name) else monitor


def _show(tracker: Tracker, args: Namespace, told: Told) -> None:
    if isinstance(told, Warned) and told.is_failure:
        raise InputError(told.words)
    show_told(tracker, args, told)


class _DryRun(Headless):
    """A hub that prints each press, and saves none."""

    def __init__(self, tracker: Tracker, rows: list[SourceRow], as_json: bool) -> None:
        super().__init__(tracker, rows)
        self._as_json = as_json

    def _take(self, press: Press) -> None:
        hunt = self.tracker.hunt(press.hunts[0])
        if self._as_json:
            print_json_line({"action": "add", "dry_run": True} | hunt_json(self.tracker, hunt))
        else:
            say(f'{self.tracker.now():%H:%M:%S} Would count an encounter on "{hunt.title}".')
        press.settled.settle("")
