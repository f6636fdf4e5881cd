"""Every hunt, and one luck figure across them all."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import fsum
from typing import NamedTuple

from msgspec.structs import replace

from huntui.hunt.chances import chance_of_find, chance_of_set, chance_so_far
from huntui.hunt.hunt import Hunt
from huntui.hunt.luck.ahead import Ahead, added_up, ahead_along
from huntui.hunt.luck.tally import tally_of
from huntui.hunt.stretches import expected_finds
from huntui.hunt.targets import target_views
from huntui.reports.report import (
    Bars,
    Block,
    Cell,
    Figures,
    Progress,
    Report,
    Table,
    amount,
    chance_cell,
    no_hunt,
    no_progress,
)
from huntui.reports.status.averages import (
    against_average,
    ahead_cell,
    attempts_words,
    finds_words,
    tally_data,
    tally_rows,
    unscored_words,
)
from huntui.wording import counted, duration, number, percent

_TENTHS = 10


class _Wait(NamedTuple):
    hunt: Hunt
    attempts: int
    chance: float
    is_over: bool

    def words(self) -> str:
        going = "" if self.is_over else " and counting"
        attempts = self.hunt.odds.counted(self.attempts)
        return f"{self.hunt.title}, {attempts}{going} ({percent(self.chance)} have it by then)"

    def data(self) -> dict[str, object]:
        return {"name": self.hunt.name, "attempts": self.attempts, "chance": self.chance}


def lifetime_report(hunts: Sequence[Hunt], progress: Progress = no_progress) -> Report:
    waits: list[_Wait] = []
    rows: list[list[str | Cell]] = []
    finds, expectations, parts = 0, [], []
    for index, hunt in enumerate(hunts):
        progress(index / len(hunts))
        views, chance = target_views(hunt), chance_of_set(hunt)
        waits += _waits(hunt, views)
        found = [find for view in views for find in view.finds]
        finds += len(found)
        expectations.append(fsum(expected_finds(view.timeline) for view in views))
        parts.append(added_up(ahead_along(view.timeline) for view in views))
        figures = [amount(hunt.total), amount(len(found)), amount(expectations[-1], 2)]
        figures += [ahead_cell(parts[-1].finds, 2), chance_cell(chance)]
        rows.append([hunt.title, *figures, hunt.status])
    columns = ("Hunt", "Attempts", "Finds", "Expected", "Ahead", "Chance", "Status")
    table = Table("Hunts", columns, rows, True)

    expected, ahead, tally = fsum(expectations), added_up(parts), tally_of(hunts)
    attempts, seconds = sum(hunt.total for hunt in hunts), fsum(h.activity.seconds for h in hunts)
    ended = [wait for wait in waits if wait.is_over]
    luckiest = min(ended, key=lambda wait: wait.chance, default=None)
    driest = max(waits, key=lambda wait: (wait.chance, wait.attempts), default=None)
    data = {
        "finds_ahead": ahead.finds,
        **tally_data(tally),
        "finds": finds,
        "expected_finds": expected,
        "luck": finds / expected if expected else None,
        "attempts": attempts,
        "active_seconds": seconds,
        "luckiest_find": luckiest and luckiest.data(),
        "longest_drought": driest and driest.data(),
        "hunts": table.records(
            "name", "total", "finds", "expected_finds", "finds_ahead", "chance_so_far", "status"
        ),
    }
    if not hunts:
        return Report("Lifetime", no_hunt("Lifetime").lead, data=data)
    if not attempts:
        return Report("Lifetime", _lead(hunts, ahead), [table], data)
    totals = [counted(len(hunts), "hunt"), counted(attempts, "attempt")]
    totals += [duration(seconds)] if seconds >= 1 else []
    named = (("Luckiest find", luckiest), ("Longest drought", driest))
    overall = [
        ("In all", " · ".join(totals)),
        ("Finds", f"{finds:,}, against {number(expected, 2)} expected"),
        *tally_rows(tally),
        *((label, wait.words()) for label, wait in named if wait),
    ]
    blocks: list[Block] = [Figures(overall), *([_chart(ended)] if ended else []), table]
    blocks.append(
        "Ahead is in finds, so that hunts at different odds add up. It credits the pity, "
        "guarantees and chains that you have built up, which expected finds do not. Unfinished "
        "hunts count too: leaving them out would flatter you. A drought is measured against its "
        "own odds, not by its count."
    )
    blocks += filter(None, [unscored_words(ahead)])
    return Report("Lifetime", _lead(hunts, ahead), blocks, data)


def _waits(hunt: Hunt, views: Sequence[Hunt]) -> Iterator[_Wait]:
    """On a drop table each target has its own, and is waited for only while it is needed."""
    needed = [bool(target.needed) for target in hunt.targets] or [not hunt.is_finished]
    for view, is_needed in zip(views, needed, strict=True):
        named = replace(view, name=f"{hunt.title}: {view.name}") if hunt.table else hunt
        for find in view.finds:
            if (chance := chance_of_find(view, find)) is not None:
                yield _Wait(named, find.attempts, chance, True)
        if is_needed and view.count and (chance := chance_so_far(view)) is not None:
            yield _Wait(named, view.count, chance, False)


def _lead(hunts: Sequence[Hunt], ahead: Ahead) -> str:
    begun = [hunt for hunt in hunts if hunt.total]
    if not begun:
        return "It is too early to speak of luck: you have counted no attempts yet."
    if not ahead.mean_waits:
        return "Your odds have no known mean wait, so there is no average to be ahead of."
    # Attempts add up only where each is worth the same.
    if len(ahead.mean_waits) == 1 and len({hunt.odds.attempts for hunt in begun}) == 1:
        words = against_average(attempts_words(ahead.attempts, begun[0].odds))
        shows_finds = round(ahead.attempts) and round(ahead.finds, 2)
        return f"You are {words}{f', or {finds_words(ahead.finds)}' if shows_finds else ''}."
    return f"Over all of your hunting, you are {against_average(finds_words(ahead.finds))}."


def _chart(finds: list[_Wait]) -> Bars:
    tenths = [min(int(find.chance * _TENTHS), _TENTHS - 1) for find in finds]
    return Bars(
        "Your finds, from lucky to late",
        0,
        _TENTHS - 1,
        lambda edges: [sum(a < tenth <= b for tenth in tenths) for a, b in pairwise(edges)],
        lambda _: "share of hunters who had it by then",
        shows_chance=False,
        label=lambda tenth: f"{tenth * 10}%+",
    )
