"""Puts new kills into a hunt, beside what its user has counted and marked by hand."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from huntui.exchange.kills.kill import Kill
from huntui.exchange.kills.kill_dates import local_times
from huntui.exchange.kills.ledger import HandCount, Ledger, receipt
from huntui.hunt.events import UNKNOWN_TIME, Amended, Attempts, Change, Marked
from huntui.hunt.hunt import Hunt
from huntui.hunt.timeline import Entry
from huntui.stats.model.table import DropTable

_LOOTING = timedelta(minutes=10)  # How long before its line a kill may have been counted.


class Placing:
    """It only ever adds events: nothing is rewound, and no kill counted by hand is taken off."""

    def __init__(
        self, hunt: Hunt, table: DropTable, ledger: Ledger, older: list[Kill], newer: list[Kill]
    ) -> None:
        self.total = hunt.total
        self.drops: list[str] = []
        self.matched = 0  # Kills that were counted by hand already.
        self.undated = 0  # Kills whose date could not be read.
        self._table, self._ledger = table, ledger
        self._attempts: list[Attempts] = []
        self._marks: list[Change] = []
        self._place = hunt.total - ledger.unmatched  # Of the newest kill that is accounted for.
        finds = [mark for mark in hunt.timeline.marks if mark.is_find and not mark.held]
        repeats = self._drop_repeats(finds)
        # Marked by hand on kills that the log has yet to bring, or while waiting for them.
        self._awaited = [
            mark
            for mark in finds
            if mark.attempt > self._place
            or (mark.attempt == self._place and mark.id in ledger.recent_marks - repeats)
        ]
        self._shift = len(older)
        self._add_older(older, hunt)
        for kill, at in self._dated(newer):
            self._add_newer(kill, at)
        self._keys = [kill.key for kill in (*older, *newer)]

    def events(self, source: str) -> list[Change]:
        if not (self._keys or self._marks):
            return []
        ledger = self._ledger
        closing = receipt(source, self._keys, ledger.last_count, ledger.unmatched)
        return [*self._attempts, *self._marks, *closing]

    def _drop_repeats(self, finds: Sequence[Entry]) -> set[str]:
        """A logged drop that its user then marked too is one. Theirs stays, with its note."""
        ledger, repeats = self._ledger, set[str]()
        logged = {(m.attempt, m.name): m for m in finds if m.id in ledger.logged_marks}
        for mark in (each for each in finds if each.id in ledger.recent_marks):
            if twin := logged.pop((mark.attempt, mark.name), None):
                self._marks.append(Amended(twin.id, removed=True))
                self._marks.append(Amended(mark.id, note=mark.note or twin.note, date=twin.at))
                repeats.add(mark.id)
        return repeats

    def _dated(self, kills: Sequence[Kill]) -> list[tuple[Kill, datetime | None]]:
        dated = list(zip(kills, local_times([kill.date for kill in kills]), strict=True))
        self.undated += sum(bool(kill.date) and not at for kill, at in dated)
        return dated

    def _add_older(self, kills: Sequence[Kill], hunt: Hunt) -> None:
        if not kills:
            return
        later = (mark for mark in hunt.timeline.marks if mark.attempt and not mark.held)
        self._marks += [Amended(mark.id, mark.attempt + len(kills)) for mark in later]
        self._place += len(kills)
        for place, (kill, at) in enumerate(self._dated(kills), 1):
            self._count(at)
            self._mark(kill, place, at, [])

    def _add_newer(self, kill: Kill, at: datetime | None) -> None:
        ledger, before = self._ledger, self._place
        if kill.number and ledger.last_count:  # Where the game's count skips, kills went unlogged.
            self._place += ledger.take_oldest(kill.number - ledger.last_count - 1)
        while ledger.by_hand and self._came_before(ledger.by_hand[0], kill, at):
            self._place += ledger.by_hand.popleft().amount
        if self._place > before:
            self._awaited = [m for m in self._awaited if m.attempt + self._shift > self._place]
        if ledger.take_oldest(1):
            self.matched += 1
        else:
            self._count(at)
        self._place += 1
        ledger.last_count = kill.number or (ledger.last_count and ledger.last_count + 1)
        self._mark(kill, self._place, at, self._awaited)

    def _came_before(self, counted: HandCount, kill: Kill, at: datetime | None) -> bool:
        """Whether these are other kills than any in the log, which the hunt must keep besides."""
        is_well_before = bool(at and counted.at and counted.at < at - _LOOTING)
        if not (kill.number and self._ledger.last_count):
            return is_well_before
        # No kills lie between two counts in a row, so these can only be from before the log.
        if counted.is_press or self._place + counted.amount >= kill.number:
            return False
        return is_well_before or self._place + counted.amount == kill.number - 1

    def _count(self, at: datetime | None) -> None:
        """One event for a day's kills, as imported attempts make no sittings."""
        at, amount = at or UNKNOWN_TIME, 1
        if self._attempts and (last := self._attempts[-1].at) and last.date() == at.date():
            amount += self._attempts.pop().amount
        self._attempts.append(Attempts(amount, "import", at=at))
        self.total += 1

    def _mark(self, kill: Kill, place: int, at: datetime | None, awaited: list[Entry]) -> None:
        note = f"Kill count {kill.number:,}" if kill.number not in (0, place) else ""
        copies = Counter[str]()
        for name in kill.drops(self._table):
            self.drops.append(name)
            copies[name] += 1
            if own := next((mark for mark in awaited if mark.name == name), None):
                awaited.remove(own)
                self._marks.append(Amended(own.id, place, note=own.note or note, date=at))
            else:
                mark = Marked("find", place, name, note, nth=copies[name], at=at or UNKNOWN_TIME)
                self._marks.append(mark)
