"""The kills of a log that a hunt lacks, as records."""

from calendar import timegm
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from huntui.exchange.checked_file import Remarks
from huntui.exchange.kills.kill import LoggedKill
from huntui.exchange.kills.kill_dates import local_times
from huntui.exchange.recording import RECORDS_IN_AN_EVENT
from huntui.hunt.events import Anchor, Change, Kill, Recorded
from huntui.hunt.records.book import Key
from huntui.hunt.records.kills import OldKills, kill_id, kills_in
from huntui.stats.model.rule import MOST_ATTEMPTS
from huntui.stats.model.table import DropTable
from huntui.wording import counted

_SAMPLE = 500


class KnownKills(NamedTuple):
    """The kills that a hunt has."""

    keys: dict[str, Key]  # Of its records, by their ids.
    old: OldKills

    @classmethod
    def of(cls, changes: Sequence[Change]) -> "KnownKills":
        keys = {each: kill.key for each, (kill, _) in kills_in(changes).items()}
        return cls(keys, OldKills.of(changes))

    @property
    def ids(self) -> set[str]:
        return self.old.ids | self.keys.keys()


def by_id(log: Sequence[LoggedKill]) -> dict[str, LoggedKill]:
    """A log's kills under the ids of their records, in its order."""
    if len(kills := {kill.digest: kill for kill in log}) == len(log):
        return kills
    alike, kills = Counter[str](), {}
    for kill in log:
        alike[kill.digest] += 1
        kills[kill_id(kill.digest, alike[kill.digest])] = kill
    return kills


def new_kills(
    log: Mapping[str, LoggedKill], known: KnownKills, table: DropTable, remarks: Remarks
) -> list[Kill]:
    """Each is sorted by its date and count, but never before the line above it."""
    if not (dates := [kill.date for each, kill in log.items() if each not in known.keys]):
        return []
    # Lines from all over the log show its language, which a few new ones may not.
    sample = [kill.date for kill in islice(log.values(), 0, None, len(log) // _SAMPLE + 1)]
    kills, above, undated, times = [], None, 0, iter(local_times(dates + sample))
    last = max(known.keys.values(), default=(0, 0))
    for each, logged in log.items():
        if each in known.keys:
            above = known.keys[each]
            continue
        number, at = min(logged.number, MOST_ATTEMPTS), next(times)
        # The log's own reading of the time, which is the same in every zone.
        key = (timegm(at.timetuple()) if at else (above or last)[0], number)
        if floor := above or (None if at or number else last):
            key = max(key, (floor[0], floor[1] + 1))
        kills.append(Kill(each, above := key, number, at, tuple(logged.drops(table))))
        undated += bool(logged.date and not at)
    if undated:
        unread = counted(undated, "date")
        remarks.assume(f"{unread} could not be read. Those kills count, but on no day.")
    return kills


def kill_events(kills: Sequence[Kill], last: Anchor | None = None) -> list[Recorded]:
    """`last` is the hunt's last record, which a few new kills may simply go on from."""
    starts = range(0, len(kills), RECORDS_IN_AN_EVENT)
    goes_on = last and len(starts) == 1 and min(kill.key for kill in kills) > last[:2]
    some = (tuple(kills[start : start + RECORDS_IN_AN_EVENT]) for start in starts)
    return [Recorded(kills=each, after=last if goes_on else None) for each in some]
