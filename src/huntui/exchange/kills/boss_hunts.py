"""Makes a boss's log a hunt on its drop table, or adds its new kills to the hunt that it has."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from huntui.catalog.odds import Odds, Recipe
from huntui.errors import InputError
from huntui.exchange.checked_file import HuntImport, NeedsPresetError, Remarks, every_hunt
from huntui.exchange.kills.kill import LoggedKill, boss_name, boss_tables
from huntui.exchange.kills.new_kills import KnownKills, kill_events, new_kills
from huntui.exchange.limits import MOST_HITS, check_amount
from huntui.exchange.recording import Gain, NewHunts
from huntui.hunt.editing.edits import LONGEST_NAME
from huntui.hunt.events import Change, Described, Kill
from huntui.hunt.hunt import Hunt
from huntui.hunt.origin import Origin
from huntui.tracker import Tracker
from huntui.wording import counted

_MOST_NAMED = 3


class BossLog(NamedTuple):
    kills: dict[str, LoggedKill]  # By their ids.
    origin: Origin
    preset: str  # As the user gave it.

    @property
    def boss(self) -> str:
        return next(iter(self.kills.values())).boss


def hunt_imports(
    logs: Sequence[BossLog], tracker: Tracker, remarks: Remarks
) -> Iterator[HuntImport]:
    hunts, new = every_hunt(tracker), NewHunts(tracker)
    for log in logs:
        boss = "boss", log.origin.name
        of_boss = [h for h in hunts if h.origin and (h.origin.kind, h.origin.name) == boss]
        for hunt in sorted(of_boss, key=lambda each: (each.deleted, each.origin != log.origin)):
            known = KnownKills.of(past := tracker.store.changes(hunt.id))
            if _is_same_account(log, hunt, known):
                yield _update(log, hunt, past, known, tracker, remarks)
                break
        else:
            yield _creation(log, of_boss, new, tracker, remarks)


def _is_same_account(log: BossLog, hunt: Hunt, known: KnownKills) -> bool:
    """The folder tells. A copy elsewhere is known by its kills, or by going on from them."""
    if log.origin.account and hunt.origin and hunt.origin.account:
        return hunt.origin == log.origin
    ids = known.ids
    shared = len(ids.intersection(log.kills))
    if 2 * shared > min(len(log.kills), len(ids)):
        return True
    first_count = next((kill.number for kill in log.kills.values() if kill.number), 0)
    last_count = hunt.covered.number if hunt.covered else known.old.number
    return hunt.origin == log.origin and bool(
        shared or not first_count or first_count >= last_count
    )


def _odds(log: BossLog, tracker: Tracker) -> Odds:
    boss, tables = log.boss, boss_tables(tracker.catalog)
    if not (preset := log.preset or tables.get(boss_name(boss))):
        error = NeedsPresetError(list(tables.values()))
        error.args = (f'No drop table is known for "{boss[:LONGEST_NAME]}". Choose one.',)
        raise error
    return tracker.catalog.odds(Recipe(preset))


def _creation(
    log: BossLog, others: Sequence[Hunt], new: NewHunts, tracker: Tracker, remarks: Remarks
) -> HuntImport:
    odds = _odds(log, tracker)
    if not odds.table:
        raise InputError(f"A log of kills needs a drop table, and {odds.recipe.preset} has none.")
    boss, taken = log.boss.strip()[: LONGEST_NAME - 20], {hunt.name for hunt in others}
    names = (boss if n == 1 else f"{boss} (account {n})" for n in count(len(others) + 1))
    name = next(each for each in names if each not in taken)
    kills = new_kills(log.kills, KnownKills.of([]), odds.table, remarks)
    words = f"new: {counted(_drops_of(kills).total(), 'drop')}"
    if (unlogged := max(kill.number for kill in kills) - len(kills)) > 0:
        remarks.assume(
            f"The game counts {unlogged:,} more than the log has. Their drops are unknown, so they "
            "are left out, or you would look unluckier than you are. A drop's note has its kill "
            "count.",
            name,
        )
    remarks.always_assume(
        "A drop that the log lacks can be marked by hand, and later imports keep it."
    )
    hunt = HuntImport("create", name, odds, len(kills), words)
    return new.planned(hunt, log.origin, [lambda _: kill_events(kills)], kills[0].id)


def _update(
    log: BossLog,
    hunt: Hunt,
    past: Sequence[Change],
    known: KnownKills,
    tracker: Tracker,
    remarks: Remarks,
) -> HuntImport:
    if hunt.deleted or not hunt.table:
        return HuntImport.keeping(hunt, "no longer on a drop table")
    if not (kills := new_kills(log.kills, known, hunt.table, remarks)):
        return HuntImport.keeping(hunt)
    fresh = [kill for kill in kills if kill.id not in known.old.ids]
    last = hunt.last_record if len(fresh) == len(kills) else None
    events: list[Change] = [*kill_events(kills, last)]
    if hunt.origin and not hunt.origin.account and hunt.origin != log.origin:
        events.append(Described(origin=log.origin))
    gain = Gain.of(hunt, past, events)
    words = ", ".join(gain.words(_drop_words(_drops_of(fresh)))) or "saves its kills"
    write = partial(tracker.change, hunt.id, lambda _: events)
    return HuntImport("update", hunt.title, hunt.odds, gain.after.total, words, write, hunt.id)


def _drops_of(kills: Sequence[Kill]) -> Counter[str]:
    drops = Counter(name for kill in kills for name in kill.drops)
    check_amount(drops.total(), MOST_HITS, "drops")
    return drops


def _drop_words(drops: Counter[str]) -> str:
    if len(drops) > _MOST_NAMED:
        return f"with {counted(drops.total(), 'drop')}"
    named = [name if copies == 1 else f"{copies} × {name}" for name, copies in drops.items()]
    return f"with {' and '.join(named)}" if named else ""
