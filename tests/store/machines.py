"""Stores with clocks of their own, and the ways in which they meet."""

import shutil
from datetime import timedelta

from huntui.exchange.exporting import export
from huntui.exchange.importing import apply_import, preview_import
from huntui.reports.journal import journal_data
from huntui.reports.status import hunt_data
from huntui.store.store import Store
from huntui.sync.rounds import sync
from huntui.tracker import Tracker


class Machine:
    def __init__(self, home, clock, hours_ahead=0):
        self.home, self.clock, self.ahead = home, clock, timedelta(hours=hours_ahead)
        self.tracker = Tracker(Store(home), self.now)

    def now(self):
        return self.clock() + self.ahead

    def restart(self, *, keeps_cache):
        self.tracker.close()
        if not keeps_cache:
            shutil.rmtree(self.home / "cache", ignore_errors=True)
        self.tracker = Tracker(Store(self.home), self.now)

    def export(self):
        path = self.home.with_suffix(".json")
        export(path, self.tracker, overwrite=True)
        return path

    def bring(self, path):
        """Whether the import wrote anything."""
        return apply_import(preview_import(path, self.tracker), self.tracker).data["written"]

    def shown(self):
        """Every hunt's JSON and journal, by the true time."""
        now, store = self.clock(), self.tracker.store
        hunts = [store.log(each).folded.hunt.shown_at(now) for each in store.ids()]
        return [(hunt_data(hunt, now.date()), journal_data(hunt), hunt.deleted) for hunt in hunts]


def meet_by_export(one, other):
    other.bring(one.export())
    one.bring(other.export())


def meet_by_folder(one, other):
    """Each pair has a folder of its own, so that neither hears of a third machine's events."""
    folder = one.home.with_name("+".join(sorted([one.home.name, other.home.name])))
    for machine in (one, other, one):
        assert sync(machine.tracker, folder, may_create=True).is_complete


MEETINGS = [meet_by_export, meet_by_folder]
