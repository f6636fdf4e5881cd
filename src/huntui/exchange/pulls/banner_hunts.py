"""Makes each banner's history an endless hunt, or adds its new pulls to the hunt that it has."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from huntui.catalog.odds import Recipe
from huntui.exchange.checked_file import CheckedFile, HuntImport, Remarks, every_hunt
from huntui.exchange.limits import MOST_HITS, MOST_HUNTS, check_amount
from huntui.exchange.pulls.account_names import AccountNames
from huntui.exchange.pulls.amended_hits import amendments_again
from huntui.exchange.pulls.banner_history import (
    BannerHistory,
    Second,
    agreement,
    in_zone,
    merged,
    pulls_in,
)
from huntui.exchange.pulls.pull_log import PullLog, pull_events
from huntui.hunt.chances import values_now
from huntui.hunt.editing import edits
from huntui.hunt.editing.edits import Edit
from huntui.hunt.events import ENDLESS, Change, Described, Rewound
from huntui.hunt.hunt import Hunt
from huntui.stats.model.state import START, values_of
from huntui.tracker import Tracker
from huntui.wording import counted


class _Match(NamedTuple):
    """A hunt's pulls and a file's, on one clock."""

    hunt: Hunt
    log: PullLog
    known: list[Second]
    arriving: list[Second]
    shared: int
    differing: int


def file_of_pulls(format_name: str, histories: Iterable[BannerHistory]) -> CheckedFile:
    by_source: dict[str, BannerHistory] = {}
    for history in histories:
        if earlier := by_source.get(history.source):
            history = history._replace(seconds=merged(earlier.seconds, history.seconds))
        by_source[history.source] = history
    every = list(by_source.values())
    check_amount(len(every), MOST_HUNTS, "banners")
    hits = sum(len(second.hits) for history in every for second in history.seconds)
    check_amount(hits, MOST_HITS, "top-rarity pulls")
    return CheckedFile(format_name, partial(_hunt_imports, every))


def _hunt_imports(
    histories: Sequence[BannerHistory], tracker: Tracker, remarks: Remarks
) -> Iterator[HuntImport]:
    hunts = [hunt for hunt in every_hunt(tracker) if hunt.source.startswith("gacha ")]
    names = AccountNames(hunts)
    for history in histories:
        if match := _match(history, hunts, tracker):
            hunts.remove(match.hunt)
            yield _update(history, match, tracker, remarks)
        else:
            yield _creation(history, names.for_new(history, remarks), tracker)


def _match(history: BannerHistory, hunts: Sequence[Hunt], tracker: Tracker) -> _Match | None:
    """The account's hunt. Where one side names no account, the hunt with the same pulls."""
    anonymous = history._replace(account="").source
    for hunt in sorted(hunts, key=lambda each: (each.deleted, each.source != history.source)):
        is_account = bool(history.account) and hunt.source == history.source
        may_be = hunt.source == anonymous if history.account else hunt.source.startswith(anonymous)
        if is_account or may_be:
            log = PullLog.of(tracker.store.changes(hunt.id))
            match = _aligned(hunt, log, history, hunt_zone_is_a_guess=hunt.source == anonymous)
            if is_account or (match.shared and not match.differing):
                return match
    return None


def _aligned(
    hunt: Hunt, log: PullLog, history: BannerHistory, hunt_zone_is_a_guess: bool
) -> _Match:
    """Tools disagree on the zone more often than on the clock, so both are tried."""
    known, arriving = log.seconds, history.seconds
    ways = [(known, arriving)]
    if known and known[-1].at.utcoffset() != arriving[-1].at.utcoffset():
        if hunt_zone_is_a_guess:
            ways.append((in_zone(known, arriving[-1].at.tzinfo), arriving))
        else:
            ways.append((known, in_zone(arriving, known[-1].at.tzinfo)))
    matches = (_Match(hunt, log, *way, *agreement(*way)) for way in ways)
    return max(matches, key=lambda match: match.shared - match.differing)


def _creation(history: BannerHistory, name: str, tracker: Tracker) -> HuntImport:
    odds = tracker.catalog.odds(Recipe(history.preset))
    parts: list[Edit] = [
        lambda _: [Described(copies=ENDLESS, source=history.source), *pull_events(history.seconds)],
        _guarantee(history),
    ]
    kinds = [kind for second in history.seconds for _, kind, _ in second.hits]
    words = f"new: {counted(kinds.count('find'), 'find')}, {counted(kinds.count('phase'), 'phase')}"
    write = partial(tracker.create, name, odds, *parts, opens_tab=False)
    return HuntImport("create", name, odds, pulls_in(history.seconds), words, write)


def _update(
    history: BannerHistory, match: _Match, tracker: Tracker, remarks: Remarks
) -> HuntImport:
    hunt, log, known = match.hunt, match.log, match.known
    seconds = merged(known, match.arriving)
    if match.differing:
        remarks.assume(
            f"The file and the hunt differ at {counted(match.differing, 'moment')}. "
            "The hunt's record stands, except where the file's is plainly fuller.",
            hunt.title,
        )
    if hunt.deleted or (seconds == known and not log.is_cut_short):
        return HuntImport.keeping(hunt)
    if known and not match.shared:
        remarks.assume("The file does not overlap the hunt, so pulls may be missing.", hunt.title)
    kept = _seconds_that_stay(log, seconds)
    kept_pulls, amended = pulls_in(seconds[:kept]), log.amended_hits(hunt)
    while kept and any(hit.is_moved_over(kept_pulls) for hit in amended):
        kept -= 1
        kept_pulls -= seconds[kept].pulls
    events = [Rewound(kept_pulls), *pull_events(seconds[kept:], kept_pulls)]
    total, by_hand = pulls_in(seconds), log.counted_by_hand
    added = total - pulls_in(known)
    words = f"adds {hunt.odds.counted(added)}" if added else "mends its history"
    parts: list[Edit] = [lambda _: events, partial(amendments_again, amended, known, seconds)]
    if known and (seconds[-1].at, seconds[-1].pulls) == (known[-1].at, known[-1].pulls):
        # Nothing later arrived that could stand for them.
        events += log.by_hand_again(hunt, kept_pulls, added)
        total += by_hand
    else:
        parts.append(_guarantee(history))
        if by_hand > 0:
            words += f", in place of {by_hand:,} counted by hand"
            remarks.assume(
                "What was counted and marked by hand since the last import is replaced by the "
                "file's pulls. Undo brings it back.",
                hunt.title,
            )
    parts.append(lambda _: [Described(source=history.source if history.account else hunt.source)])
    write = partial(tracker.change, hunt.id, *parts)
    return HuntImport("update", hunt.title, hunt.odds, total, words, write)


def _seconds_that_stay(log: PullLog, seconds: Sequence[Second]) -> int:
    total = 0
    for index, (old, new) in enumerate(zip(log.seconds, seconds, strict=False)):
        total += old.pulls
        if old != new or total > log.intact:
            return index
    return len(log.seconds)


def _guarantee(history: BannerHistory) -> Edit:
    """What the file says of the guarantee outranks what its pulls imply."""

    def edit(hunt: Hunt) -> Sequence[Change]:
        rule = hunt.odds.rule
        if history.guaranteed is None or "guaranteed" not in values_of(rule, START):
            return []
        if values_now(hunt)["guaranteed"] == history.guaranteed:
            return []
        return edits.set_state({"guaranteed": int(history.guaranteed)})(hunt)

    return edit
