"""Corrects a hunt's pulls where a file shows that an earlier import misread them.

Only the kinds of difference named here are mended. Any other leaves the hunt's record standing, so
that a shorter or poorer export destroys nothing.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from huntui.exchange.pulls.banner_history import TEN_PULL, BannerHistory, Second
from huntui.exchange.pulls.clocks import is_no_coincidence, shifts_between, twins_at
from huntui.exchange.pulls.gacha import gacha_games


class Mended(NamedTuple):
    seconds: list[Second]
    homes: list[datetime]  # For each second that the hunt had, the time that its pulls have now.


def mended(known: Sequence[Second], imports: Sequence[int], history: BannerHistory) -> Mended:
    """`imports` numbers the import that first brought each known second."""
    fresh = {second.at: second for second in history.seconds}
    moved = {at: home for at, home in history.reading.moved.items() if at not in fresh}
    moved |= _on_another_clock(known, imports, history.seconds)
    homes = [moved.get(second.at, second.at) for second in known]
    by_time: dict[datetime, Second] = {}
    for second, home in zip(known, homes, strict=True):
        other = by_time.get(home)
        if not other or (second.pulls, second.at == home) > (other.pulls, False):
            by_time[home] = second if second.at == home else replace(second, at=home)
    for at in list(_with_repeats(by_time, history)):
        by_time[at] = fresh[at]
    first_hit = next((at for at in sorted(by_time) if by_time[at].hits), None)
    is_chosen = gacha_games()[history.game].banners[history.banner].first_is_chosen
    for at, new in fresh.items():
        if (old := by_time.get(at)) and old.hits and old.pulls == new.pulls:
            by_time[at] = _judged_again(old, new, history, is_chosen and at == first_hit)
    return Mended([by_time[at] for at in sorted(by_time)], homes)


def _with_repeats(known: dict[datetime, Second], history: BannerHistory) -> Iterator[datetime]:
    """The times at which the hunt counts repeated records as pulls."""
    repeats, seconds = history.reading.repeats, history.seconds
    shared = [(old, new) for new in seconds if (old := known.get(new.at))]
    repeated = [(old, new) for old, new in shared if repeats[new.at]]
    matching = [(old, new) for old, new in repeated if old.pulls == new.pulls + repeats[new.at]]
    # Half a ten-pull, listed twice, looks just like the whole one that the hunt rightly has.
    is_misread = len(matching) == len(repeated) and any(
        old.pulls != TEN_PULL or len(old.hits) == 2 * len(new.hits) > 0 for old, new in matching
    )
    yield from (new.at for old, new in matching if is_misread or old.pulls > TEN_PULL)
    # A later export may be free of the repeats that an earlier one had.
    for old, new in shared:
        is_whole = new.pulls == TEN_PULL or (
            new.pulls == 1 and seconds[0].at < new.at < seconds[-1].at
        )
        if is_whole and (old.pulls, len(old.hits)) == (2 * new.pulls, 2 * len(new.hits)):
            yield new.at


def _judged_again(old: Second, new: Second, history: BannerHistory, has_chosen: bool) -> Second:
    # Records with ids have sure rarities, which a file that only infers them cannot overrule.
    denied = () if old.pull_id else history.reading.ordinary
    hits = tuple(hit for hit in old.hits if hit[2] not in denied)
    mirrored = [old.pulls + 1 - place for place, _, _ in reversed(hits)]
    if mirrored == new.shape[1] and new.at in history.reading.numbered:
        turned = tuple((old.pulls + 1 - place, kind, name) for place, kind, name in hits[::-1])
        is_symmetric = mirrored == [place for place, _, _ in hits]
        if not is_symmetric or [hit[2] for hit in turned] == [hit[2] for hit in new.hits]:
            hits = turned
    # A find is only what a hit is taken for when nothing says that it lost.
    lost = {place for place, kind, _ in new.hits if kind == "phase"}
    hits = tuple((place, "phase" if place in lost else kind, name) for place, kind, name in hits)
    if has_chosen and hits:
        hits = ((hits[0][0], "find", hits[0][2]), *hits[1:])
    return replace(old, hits=hits)


def _on_another_clock(
    known: Sequence[Second], imports: Sequence[int], arriving: Sequence[Second]
) -> dict[datetime, datetime]:
    """The right times for an import that brought these same pulls on another clock."""
    fresh = {second.at for second in arriving}
    own = {number for each, number in zip(known, imports, strict=True) if each.at in fresh}
    moved: dict[datetime, datetime] = {}
    for number in set(imports) - own if own else ():
        others = [each for each, n in zip(known, imports, strict=True) if n == number]
        # A second with an id came from a reader that looked for its twin.
        if not any(each.pull_id for each in others) and (shift := _sure_shift(others, arriving)):
            moved |= {each.at: each.at - shift for each in others}
    return moved


def _sure_shift(others: Sequence[Second], arriving: Sequence[Second]) -> timedelta | None:
    is_interleaved = twins_at(others, arriving, timedelta())[1] > 2
    for shift in shifts_between(others, arriving):
        twins, unmatched = twins_at(others, arriving, shift)
        is_alike = all(old.shape == new.shape for old, new in twins[1:-1])
        is_sure = is_no_coincidence(twins, shift) or (is_interleaved and len(twins) > 2)
        if is_alike and is_sure and not unmatched:
            return shift
    return None
