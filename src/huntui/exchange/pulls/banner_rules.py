"""What a banner's rule adds to a history: states that no pull shows, and what cannot be."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import accumulate

from huntui.exchange.checked_file import Remarks
from huntui.exchange.pulls.banner_history import TEN_PULL, BannerHistory, Second
from huntui.exchange.pulls.gacha import gacha_games
from huntui.hunt.events import Change, StateTyped
from huntui.hunt.hunt import Hunt
from huntui.hunt.stretches import after_marks
from huntui.stats.model.rule import Rule, hard_pity
from huntui.stats.model.state import START, after_hit, values_of, with_values

_SURE_RADIANCE = 3
_ZONES_APART = timedelta(days=1)


def missing_states(history: BannerHistory, seconds: Sequence[Second], hunt: Hunt) -> list[Change]:
    """For a hunt of these seconds. `PullLog` knows such a state by its having a second's time."""
    banner = gacha_games()[history.game].banners[history.banner]
    known = values_of(hunt.odds.rule, START)
    states: list[Change] = []
    if banner.first_is_chosen and "guaranteed" in known:
        at_start = after_marks(hunt.odds.rule, START, hunt.timeline.marks_on(0))[1]
        if "guaranteed" not in at_start:
            states.append(StateTyped({"guaranteed": 1}, 0, at=seconds[0].at))
    if banner.radiance_since and "radiance" in known:
        states += _radiance_held([s for s in seconds if s.at < banner.radiance_since], hunt)
    return states


def _radiance_held(early: Sequence[Second], hunt: Hunt) -> Iterator[StateTyped]:
    """Puts the counter back after the last early hit, and wherever it would promise a win."""
    rule, timeline, state = hunt.odds.rule, hunt.timeline, START
    start = values_of(rule, START)["radiance"]
    totals = list(accumulate(second.pulls for second in early))
    end = totals[-1] if totals else -1
    attempts = sorted({mark.attempt for mark in timeline.marks if mark.attempt <= end})
    for attempt in attempts:
        state, told = after_marks(rule, state, timeline.marks_on(attempt))
        radiance = values_of(rule, state)["radiance"]
        is_wrong = radiance != start if attempt == attempts[-1] else radiance == _SURE_RADIANCE
        if is_wrong and "radiance" not in told:
            state = with_values(rule, state, {"radiance": start})
            yield StateTyped(
                {"radiance": start}, attempt, at=early[bisect_left(totals, attempt)].at
            )


def warn_of_the_impossible(
    history: BannerHistory, rule: Rule, now: datetime, remarks: Remarks
) -> None:
    for at, sentence in _impossible(history.seconds, rule, now):
        remarks.assume(f"Check {history.name}: {sentence}", f"{at:%Y-%m-%d %H:%M:%S}")


def _impossible(
    seconds: Sequence[Second], rule: Rule, now: datetime
) -> Iterator[tuple[datetime, str]]:
    cap, total, last_hit, state = hard_pity(rule), 0, 0, START
    too_long = f"the pity passes the hard pity of {cap}, so a hit is missing or pulls are repeated."
    for second in seconds:
        if second.pulls > TEN_PULL:
            yield second.at, f"{second.pulls:,} pulls share one second, but a game gives ten."
        if second.at > now + _ZONES_APART:
            yield second.at, "pulls are dated in the future."
        for place, kind, _ in second.hits:
            if cap and total + place - last_hit > cap:
                yield second.at, too_long
            if kind == "phase" and values_of(rule, state).get("guaranteed"):
                yield second.at, "a 50/50 is lost under a guarantee, so pulls may be missing."
            last_hit, state = total + place, after_hit(rule, state, kind == "find")
        total += second.pulls
    if cap and total - last_hit >= cap:
        yield seconds[-1].at, too_long
