"""Every hunt, and one luck figure across them all."""

from collections.abc import Sequence
from itertools import pairwise
from math import fsum
from typing import NamedTuple

from huntui.hunt.chances import chance_of_find, chance_so_far
from huntui.hunt.hunt import Hunt
from huntui.hunt.stretches import expected_finds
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
        return f"{self.hunt.name}, {attempts}{going} ({percent(self.chance)} have it by then)"

    def data(self) -> dict[str, object]:
        return {"name": self.hunt.name, "attempts": self.attempts, "chance": self.chance}


def lifetime_report(hunts: Sequence[Hunt], progress: Progress = no_progress) -> Report:
    waits: list[_Wait] = []
    rows: list[list[str | Cell]] = []
    expectations = []
    for index, hunt in enumerate(hunts):
        progress(index / len(hunts))
        found = [(find, chance_of_find(hunt, find)) for find in hunt.finds]
        waits += [_Wait(hunt, find.attempts, c, True) for find, c in found if c is not None]
        chance = chance_so_far(hunt)
        if hunt.count and chance is not None and not hunt.is_finished:
            waits.append(_Wait(hunt, hunt.count, chance, False))
        expectations.append(expected_finds(hunt.timeline))
        figures = [amount(hunt.total), amount(len(found)), amount(expectations[-1], 2)]
        rows.append([hunt.name, *figures, chance_cell(chance), hunt.status])
    table = Table(
        "Hunts", ("Hunt", "Attempts", "Finds", "Expected", "Chance", "Status"), rows, True
    )

    finds, expected = sum(len(hunt.finds) for hunt in hunts), fsum(expectations)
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
