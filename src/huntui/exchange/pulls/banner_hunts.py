"""Makes each banner's history an endless hunt, or adds its new pulls to the hunt that it has."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from huntui.catalog.odds import Recipe
from huntui.exchange.checked_file import CheckedFile, HuntImport, Remarks, every_hunt
from huntui.exchange.limits import MOST_HITS, MOST_HUNTS, check_amount
from huntui.exchange.pulls.account_names import AccountNames
from huntui.exchange.pulls.amended_hits import Rewrite
from huntui.exchange.pulls.banner_history import (
    BannerHistory,
    Second,
    agreement,
    merged,
    pulls_in,
)
from huntui.exchange.pulls.banner_rules import missing_states, warn_of_the_impossible
from huntui.exchange.pulls.clocks import retimed, shift_onto
from huntui.exchange.pulls.mending import Mended, mended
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
    known: Mended
    arriving: list[Second]
    shared: int
    differing: int
    shift: timedelta | None = None


def file_of_pulls(format_name: str, histories: Iterable[BannerHistory]) -> CheckedFile:
    every = list(histories)
    check_amount(len(every), MOST_HUNTS, "banners")
    hits = sum(len(second.hits) for history in every for second in history.seconds)
    check_amount(hits, MOST_HITS, "top-rarity pulls")
    presets = sorted({history.preset for history in every})
    return CheckedFile(format_name, partial(_hunt_imports, every), presets=presets)


def _hunt_imports(
    histories: Sequence[BannerHistory], tracker: Tracker, remarks: Remarks
) -> Iterator[HuntImport]:
    hunts = [hunt for hunt in every_hunt(tracker) if hunt.source.startswith("gacha ")]
    names = AccountNames(hunts)
    for history in histories:
        rule = tracker.catalog.odds(Recipe(history.preset)).rule
        warn_of_the_impossible(history, rule, tracker.now(), remarks)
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
    """The times as they are, the same readings in the other's zone, or else moved by hours."""

    def match(known: Sequence[Second], file: BannerHistory) -> _Match:
        right = mended(known, log.imports, file)
        return _Match(hunt, log, right, file.seconds, *agreement(right.seconds, file.seconds))

    known, last = log.seconds, history.seconds[-1].at
    matches = [match(known, history)]
    if known and known[-1].at.utcoffset() != last.utcoffset():
        if hunt_zone_is_a_guess:
            rezoned = [replace(each, at=each.at.replace(tzinfo=last.tzinfo)) for each in known]
            matches.append(match(rezoned, history))
        else:
            zone = known[-1].at.tzinfo
            matches.append(match(known, retimed(history, lambda at: at.replace(tzinfo=zone))))
    if shift := shift_onto(known, history.seconds):
        moved = retimed(history, lambda at: at + shift)
        matches.append(match(known, moved)._replace(shift=shift))
    return max(matches, key=lambda each: each.shared - each.differing)


def _creation(history: BannerHistory, name: str, tracker: Tracker) -> HuntImport:
    odds = tracker.catalog.odds(Recipe(history.preset))
    parts: list[Edit] = [
        lambda _: [Described(copies=ENDLESS, source=history.source), *pull_events(history.seconds)],
        partial(missing_states, history, history.seconds),
        _guarantee(history),
    ]
    kinds = [kind for second in history.seconds for _, kind, _ in second.hits]
    words = f"new: {counted(kinds.count('find'), 'find')}, {counted(kinds.count('phase'), 'phase')}"
    write = partial(tracker.create, name, odds, *parts, opens_tab=False)
    return HuntImport("create", name, odds, pulls_in(history.seconds), words, write)


def _update(
    history: BannerHistory, match: _Match, tracker: Tracker, remarks: Remarks
) -> HuntImport:
    hunt, log, known = match.hunt, match.log, match.known.seconds
    seconds = merged(known, match.arriving)
    if match.shift:
        remarks.assume(
            f"The file has the hunt's pulls, {abs(match.shift) / timedelta(hours=1):g} h apart. "
            "Its times are put on the hunt's clock.",
            hunt.title,
        )
    if match.differing:
        remarks.assume(
            f"The file and the hunt differ at {counted(match.differing, 'moment')}. "
            "The hunt's record stands, except where the file's is plainly fuller.",
            hunt.title,
        )
    is_same = seconds == log.seconds and not log.is_cut_short
    if hunt.deleted or (is_same and not missing_states(history, seconds, hunt)):
        return HuntImport.keeping(hunt)
    if known and not match.shared:
        remarks.assume("The file does not overlap the hunt, so pulls may be missing.", hunt.title)
    kept = _seconds_that_stay(log, seconds)
    kept_pulls, hits = pulls_in(seconds[:kept]), log.imported_hits(hunt)
    while kept and any(hit.is_moved_over(kept_pulls) for hit in hits):
        kept -= 1
        kept_pulls -= seconds[kept].pulls
    events = [Rewound(kept_pulls), *pull_events(seconds[kept:], kept_pulls)]
    total, by_hand = pulls_in(seconds), log.counted_by_hand
    repeats = pulls_in(log.seconds) - pulls_in(known)
    words = _change_words(hunt, total - pulls_in(known), repeats)
    rewrite = Rewrite(log.seconds, match.known.homes, seconds)
    parts: list[Edit] = [
        lambda _: events,
        partial(rewrite.amendments, hits),
        partial(missing_states, history, seconds),
    ]
    if known and (seconds[-1].at, seconds[-1].pulls) == (known[-1].at, known[-1].pulls):
        # Nothing later arrived that could stand for them.
        back = min(repeats, pulls_in(log.seconds) - log.intact)  # Repeats taken off by hand.
        events += log.by_hand_again(hunt, kept_pulls, rewrite, back)
        total += by_hand + back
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
    return HuntImport("update", hunt.title, hunt.odds, total, words, write, hunt.id)


def _change_words(hunt: Hunt, added: int, repeats: int) -> str:
    words = [f"adds {hunt.odds.counted(added)}"] if added else []
    words += [f"takes off {repeats:,} counted twice"] if repeats else []
    return ", ".join(words) or "mends its history"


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
