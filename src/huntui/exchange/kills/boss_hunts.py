"""Makes a boss's log a hunt on its drop table, or adds its new kills to the hunt that it has."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from huntui.catalog.odds import Odds, Recipe
from huntui.errors import InputError
from huntui.exchange.checked_file import HuntImport, NeedsPresetError, Remarks, every_hunt
from huntui.exchange.kills.kill import Kill, boss_name, boss_tables
from huntui.exchange.kills.ledger import Ledger, source_of
from huntui.exchange.kills.placing import Placing
from huntui.exchange.limits import MOST_HITS, check_amount
from huntui.hunt.editing.edits import LONGEST_NAME
from huntui.hunt.hunt import Hunt
from huntui.tracker import Tracker
from huntui.wording import counted

ACCOUNT = "account:"  # How an origin starts if it is an account's folder, and not some file.
_MOST_NAMED = 3


class BossLog(NamedTuple):
    kills: list[Kill]
    origin: str
    preset: str  # As the user gave it.

    @property
    def kind(self) -> str:
        return f"loot {boss_name(self.kills[0].boss)} "

    @property
    def source(self) -> str:
        return self.kind + self.origin


def hunt_imports(
    logs: Sequence[BossLog], tracker: Tracker, remarks: Remarks
) -> Iterator[HuntImport]:
    hunts = every_hunt(tracker)
    for log in logs:
        of_boss = [hunt for hunt in hunts if hunt.source.startswith(log.kind)]
        for hunt in sorted(of_boss, key=lambda each: (each.deleted, source_of(each) != log.source)):
            ledger = Ledger.of(tracker.store.changes(hunt.id))
            older, newer = _unknown_kills(log.kills, ledger)
            if _is_same_account(log, hunt, ledger, len(log.kills) - len(older) - len(newer)):
                yield _update(log, hunt, ledger, (older, newer), tracker, remarks)
                break
        else:
            yield _creation(log, of_boss, tracker, remarks)


def _unknown_kills(kills: Sequence[Kill], ledger: Ledger) -> tuple[list[Kill], list[Kill]]:
    """Those before the first kill that the hunt has, and the rest."""
    left, older, newer, has_met = dict(ledger.keys), list[Kill](), list[Kill](), False
    for kill in kills:
        if not left.get(kill.key):
            newer.append(kill)
            continue
        left[kill.key] -= 1
        if not has_met and (kill.date or kill.number):  # With neither, it may only look alike.
            older, newer, has_met = newer, [], True
    return older, newer


def _is_same_account(log: BossLog, hunt: Hunt, ledger: Ledger, shared: int) -> bool:
    """The folder tells. A copy elsewhere is known by its kills, or by going on from them."""
    if log.origin.startswith(ACCOUNT) and ACCOUNT in hunt.source:
        return source_of(hunt) == log.source
    if 2 * shared > min(len(log.kills), ledger.keys.total()):
        return True
    first_count = next((kill.number for kill in log.kills if kill.number), 0)
    goes_on = shared or not first_count or first_count >= ledger.last_count
    return source_of(hunt) == log.source and bool(goes_on)


def _odds(log: BossLog, tracker: Tracker) -> Odds:
    boss, tables = log.kills[0].boss, boss_tables(tracker.catalog)
    if not (preset := log.preset or tables.get(boss_name(boss))):
        error = NeedsPresetError(list(tables.values()))
        error.args = (f'No drop table is known for "{boss[:LONGEST_NAME]}". Choose one.',)
        raise error
    return tracker.catalog.odds(Recipe(preset))


def _creation(
    log: BossLog, others: Sequence[Hunt], tracker: Tracker, remarks: Remarks
) -> HuntImport:
    odds = _odds(log, tracker)
    if not odds.table:
        raise InputError(f"A log of kills needs a drop table, and {odds.recipe.preset} has none.")
    boss, taken = log.kills[0].boss.strip()[: LONGEST_NAME - 20], {hunt.name for hunt in others}
    names = (boss if n == 1 else f"{boss} (account {n})" for n in count(len(others) + 1))
    name = next(each for each in names if each not in taken)
    placing = Placing(Hunt.blank(""), odds.table, Ledger(), [], log.kills)
    _remark_on(placing, remarks)
    if (unlogged := max(kill.number for kill in log.kills) - len(log.kills)) > 0:
        remarks.assume(
            f"The game counts {unlogged:,} more than the log has. Their drops are unknown, so they "
            "are left out, or you would look unluckier than you are. A drop's note has its kill "
            "count.",
            name,
        )
    remarks.assume("Pets are seldom logged. Mark one by hand, and later imports keep it.")
    events = placing.events(log.source)
    write = partial(tracker.create, name, odds, lambda _: events, opens_tab=False)
    words = f"new: {counted(len(placing.drops), 'drop')}"
    return HuntImport("create", name, odds, placing.total, words, write)


def _update(
    log: BossLog,
    hunt: Hunt,
    ledger: Ledger,
    unknown: tuple[list[Kill], list[Kill]],
    tracker: Tracker,
    remarks: Remarks,
) -> HuntImport:
    if hunt.deleted or not hunt.table:
        return HuntImport.keeping(hunt, "no longer on a drop table")
    placing = Placing(hunt, hunt.table, ledger, *unknown)
    if not (events := placing.events(source_of(hunt) if ACCOUNT in hunt.source else log.source)):
        return HuntImport.keeping(hunt)
    _remark_on(placing, remarks)
    write = partial(tracker.change, hunt.id, lambda _: events)
    words = _words(placing, hunt)
    return HuntImport("update", hunt.title, hunt.odds, placing.total, words, write, hunt.id)


def _remark_on(placing: Placing, remarks: Remarks) -> None:
    check_amount(len(placing.drops), MOST_HITS, "drops")
    if placing.undated:
        dates = counted(placing.undated, "date")
        remarks.assume(f"{dates} could not be read. Those kills count, but on no day.")


def _words(placing: Placing, hunt: Hunt) -> str:
    added, drops = placing.total - hunt.total, Counter(placing.drops)
    parts = [f"adds {hunt.odds.counted(added)}"] if added else []
    if placing.matched:
        parts.append(f"matches {placing.matched:,} counted by hand")
    if len(drops) > _MOST_NAMED:
        parts.append(f"with {counted(drops.total(), 'drop')}")
    elif drops:
        named = (name if copies == 1 else f"{copies} × {name}" for name, copies in drops.items())
        parts.append(f"with {' and '.join(named)}")
    return ", ".join(parts) or "joins a drop marked by hand with its logged one"
