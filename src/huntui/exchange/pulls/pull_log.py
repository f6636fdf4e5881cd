"""Imported pulls as events in a hunt's log, and back.

An import is one change: a rewind to the last pull that stays, the pulls after it, and the
hunt's source. The source comes last, so a change without it was cut short.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from huntui.exchange.checked_file import in_force
from huntui.exchange.pulls.banner_history import Second
from huntui.hunt.events import (
    CREATION,
    UNKNOWN_TIME,
    Attempts,
    Change,
    Described,
    Event,
    Marked,
    Noted,
    Rewound,
    StateTyped,
)


def pull_events(seconds: Iterable[Second]) -> Iterator[Change]:
    for second in seconds:
        yield Attempts(second.pulls, "import", at=second.at)
        for place, kind, name in second.hits:
            yield Marked(kind, second.pulls - place, name, at=second.at)


@dataclass
class PullLog:
    seconds: list[Second] = field(default_factory=list)
    # What was counted and marked since the last import, each with its position in the hunt.
    by_hand: list[tuple[int, Change]] = field(default_factory=list)
    intact: int = 0  # How many of the imported pulls still begin the hunt.
    is_cut_short: bool = False
    _total: int = 0

    @classmethod
    def of(cls, events: Sequence[Event]) -> "PullLog":
        log = cls()
        for change, group in groupby(in_force(events), attrgetter("change")):
            first, *rest = group
            if change == CREATION:
                log._read_import(0, rest)
            elif not isinstance(first, Rewound):
                log._read_by_hand([first, *rest])
            elif rest and isinstance(rest[-1], Described):
                log._read_import(first.total, rest)
            else:
                log.intact = log._total = min(log.intact, first.total)
                log.is_cut_short = True
        return log

    @property
    def counted_by_hand(self) -> int:
        return sum(event.amount for _, event in self.by_hand if isinstance(event, Attempts))

    def by_hand_again(self, kept: int) -> list[Change]:
        """What a rewind to `kept` pulls drops. Not as presses, whose sittings it leaves."""
        dropped = (e for at, e in self.by_hand if at > kept or isinstance(e, Attempts))
        events = (replace(event, at=event.at or UNKNOWN_TIME) for event in dropped)
        return [
            replace(e, origin="typed") if isinstance(e, Attempts) and e.origin == "press" else e
            for e in events
        ]

    def _read_import(self, kept: int, events: Sequence[Change]) -> None:
        total, seconds = 0, list[Second]()
        for second in self.seconds:
            if total + second.pulls > kept:
                break
            total += second.pulls
            seconds.append(second)
        others: list[Change] = []
        for event in events:
            if isinstance(event, Attempts) and event.origin == "import" and event.at:
                seconds.append(Second(event.at, event.amount))
                total += event.amount
            elif isinstance(event, Marked) and seconds and event.at == seconds[-1].at:
                if event.mark != "break":
                    hit = seconds[-1].pulls - event.ago, event.mark, event.note
                    seconds[-1] = replace(seconds[-1], hits=(*seconds[-1].hits, hit))
            else:
                others.append(event)
        self.seconds, self.by_hand, self.is_cut_short = seconds, [], False
        self.intact = self._total = total
        self._read_by_hand(others)

    def _read_by_hand(self, events: Sequence[Change]) -> None:
        for event in events:
            if isinstance(event, Marked | Noted | StateTyped):
                self.by_hand.append((self._total - event.ago, event))
            elif isinstance(event, Attempts):
                self.by_hand.append((self._total, event))
            if isinstance(event, Attempts):
                self._total += event.amount
                self.intact = max(min(self.intact, self._total), 0)
