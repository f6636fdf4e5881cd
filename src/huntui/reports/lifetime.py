"""Every hunt, and one luck figure across them all."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import fsum
from typing import NamedTuple

from msgspec.structs import replace

from huntui.hunt.chances import chance_of_find, chance_of_set, chance_so_far
from huntui.hunt.hunt import Hunt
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
    finds, expectations = 0, []
    for index, hunt in enumerate(hunts):
        progress(index / len(hunts))
        views, chance = target_views(hunt), chance_of_set(hunt)
        waits += _waits(hunt, views)
        found = [find for view in views for find in view.finds]
        finds += len(found)
        expectations.append(fsum(expected_finds(view.timeline) for view in views))
        figures = [amount(hunt.total), amount(len(found)), amount(expectations[-1], 2)]
        rows.append([hunt.title, *figures, chance_cell(chance), hunt.status])
    table = Table(
        "Hunts", ("Hunt", "Attempts", "Finds", "Expected", "Chance", "Status"), rows, True
    )

    expected = fsum(expectations)
    attempts, seconds = sum(hunt.total for hunt in hunts), fsum(h.activity.seconds for h in hunts)
    ended = [wait for wait in waits if wait.is_over]
    luckiest = min(ended, key=lambda wait: wait.chance, default=None)
    driest = max(waits, key=lambda wait: (wait.chance, wait.attempts), default=None)
    data = {
        "finds": finds,
        "expected_finds": expected,
        "luck": finds / expected if expected else None,
        "attempts": attempts,
        "active_seconds": seconds,
        "luckiest_find": luckiest and luckiest.data(),
        "longest_drought": driest and driest.data(),
        "hunts": table.records(
            "name", "total", "finds", "expected_finds", "chance_so_far", "status"
        ),
    }
    if not hunts:
        return Report("Lifetime", no_hunt("Lifetime").lead, data=data)
    totals = f"{counted(len(hunts), 'hunt')} · {counted(attempts, 'attempt')} · {duration(seconds)}"
    named = (("Luckiest find", luckiest), ("Longest drought", driest))
    blocks: list[Block] = [_chart(ended)] if ended else []
    blocks += [
        Figures([("In all", totals), *((label, wait.words()) for label, wait in named if wait)]),
        table,
        "Unfinished hunts count too: leaving them out would flatter you. A drought is measured "
        "against its own odds, not by its count.",
    ]
    return Report("Lifetime", _lead(finds, expected), blocks, data)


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


def _lead(finds: int, expected: float) -> str:
    against = f"You have {counted(finds, 'find')} against {number(expected, 2)} expected"
    if expected < 1 and not finds:
        return f"{against}: too early to speak of luck."
    return (
        f"{against}: {number(finds / expected, 2)} times the average."
        if expected
        else f"{against}."
    )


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
