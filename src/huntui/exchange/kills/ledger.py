"""What a hunt remembers of its logged kills, and what its user has counted and marked since.

An import is one change. It ends with a receipt: the hunt's source, followed by its kills.
So undo takes back the memory with the kills, and a change with no receipt was cut short.
"""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from huntui.hunt.events import Attempts, Change, CountTyped, Described, Marked
from huntui.hunt.hunt import Hunt

_RECEIPT = " kills "


class HandCount(NamedTuple):
    amount: int
    at: datetime | None
    is_press: bool


def receipt(source: str, keys: Sequence[str], last_count: int, unmatched: int) -> list[Described]:
    """`unmatched` is how many kills counted by hand may still turn up in the log."""
    listing = f"{source}{_RECEIPT}{last_count} {unmatched} {' '.join(keys)}"
    return [Described(source=listing), Described(source=source)]  # So no checkpoint has the list.


def source_of(hunt: Hunt) -> str:
    return hunt.source.partition(_RECEIPT)[0]


@dataclass
class Ledger:
    keys: Counter[str] = field(default_factory=Counter)
    last_count: int = 0  # The game's kill count at the newest logged kill, if that is known.
    by_hand: deque[HandCount] = field(default_factory=deque)  # The hunt's newest attempts.
    logged_marks: set[str] = field(default_factory=set)
    recent_marks: set[str] = field(default_factory=set)  # Made by hand since the last import.

    @classmethod
    def of(cls, changes: Sequence[Change]) -> "Ledger":
        ledger, total, keys = cls(), 0, list[str]()
        for _, group in groupby(changes, attrgetter("change")):
            events = list(group)
            found = next(filter(None, map(_read_receipt, events[-2:])), None)
            for event in events:
                if isinstance(event, Attempts | CountTyped):
                    amount = max(_amount(event, total), -total)
                    total += amount
                    if not found:
                        ledger._count_by_hand(event, amount)
                elif isinstance(event, Marked):
                    (ledger.logged_marks if found else ledger.recent_marks).add(event.id)
            if found:
                ledger.last_count, unmatched, new_keys = found
                ledger.take_oldest(ledger.unmatched - unmatched)
                ledger.recent_marks.clear()
                keys += new_keys
        ledger.keys.update(keys)
        return ledger

    @property
    def unmatched(self) -> int:
        return sum(each.amount for each in self.by_hand)

    def take_oldest(self, most: int) -> int:
        """Of the kills counted by hand. Gives how many there were to take."""
        taken = 0
        while self.by_hand and taken < most:
            oldest = self.by_hand.popleft()
            if (left := oldest.amount - (most - taken)) > 0:
                self.by_hand.appendleft(oldest._replace(amount=left))
            taken += oldest.amount - max(left, 0)
        return taken

    def _count_by_hand(self, event: Attempts | CountTyped, amount: int) -> None:
        while amount < 0 and self.by_hand:
            amount += self.by_hand.pop().amount
        if amount > 0:
            is_press = isinstance(event, Attempts) and event.origin in ("press", "import")
            self.by_hand.append(HandCount(amount, event.at, is_press))


def _amount(event: Attempts | CountTyped, total: int) -> int:
    return event.amount if isinstance(event, Attempts) else event.outside + event.count - total


def _read_receipt(event: Change) -> tuple[int, int, list[str]] | None:
    if not (isinstance(event, Described) and event.source and _RECEIPT in event.source):
        return None
    try:
        last_count, unmatched, *keys = event.source.partition(_RECEIPT)[2].split()
        return int(last_count), int(unmatched), keys
    except ValueError:
        return None
