"""A banner's history as every gacha format gives it: pulls in order, with finds and phases."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from datetime import datetime, timedelta, timezone
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from huntui.exchange.checked_file import Remarks
from huntui.exchange.pulls.gacha import gacha_games, server_zone
from huntui.hunt.events import Hit
from huntui.wording import counted

TEN_PULL = 10
_time = attrgetter("at")
_WIDEST_ZONES, _ZONE_STEP = timedelta(hours=26), timedelta(minutes=15)


# There may be 500,000, and the garbage collector would double the time.
class Second(Struct, frozen=True, gc=False):
    """The pulls that share a time. Each hit is its place among them from 1, its kind and name."""

    at: datetime
    pulls: int
    hits: tuple[tuple[int, Hit, str], ...] = ()
    pull_id: str = ""  # Of the last. Empty if the file has none, or an old import did not keep it.

    @property
    def shape(self) -> tuple[int, list[int]]:
        """What all tools agree on, whatever their language."""
        return self.pulls, [place for place, _, _ in self.hits]


class Reading(NamedTuple):
    """What the reader saw in a file, by which an earlier misreading of it is known."""

    repeats: Counter[datetime] = Counter()  # How many records were dropped at each time.
    moved: Mapping[datetime, datetime] = {}  # From a time on a second clock to the one kept.
    ordinary: Set[str] = frozenset()  # The names of items that are surely not of the top rarity.
    numbered: Set[datetime] = frozenset()  # The seconds whose order the file states.


class BannerHistory(NamedTuple):
    game: str
    account: str  # Empty if the file does not say.
    banner: str
    seconds: list[Second]
    guaranteed: bool | None = None  # None if the file does not say.
    reading: Reading = Reading()

    @property
    def source(self) -> str:
        return f"gacha {self.game} {self.banner} {self.account}"

    @property
    def preset(self) -> str:
        return f"{self.game}/{gacha_games()[self.game].banners[self.banner].method}"

    @property
    def name(self) -> str:
        banner = self.banner.replace("w-engine", "W_Engine").replace("-", " ").replace("_", "-")
        return f"{gacha_games()[self.game].title} {banner}"


def has_preset(game: str, banner: str, pulls: int, remarks: Remarks) -> bool:
    """Says so if it has none."""
    tables = gacha_games()[game]
    if banner in tables.banners and tables.banners[banner].method:
        return True
    if pulls:
        amount = counted(pulls, "pull")
        remarks.skip(f"{tables.title}'s {banner} banner has no preset: {amount}.")
    return False


def assumed_zone(uid: str, remarks: Remarks) -> timezone:
    zone = server_zone(uid)
    remarks.assume(f"The file gives no time zone, so times are the server's: {zone}.")
    return zone


def pulls_in(seconds: Iterable[Second]) -> int:
    return sum(second.pulls for second in seconds)


def merged(known: Sequence[Second], other: Sequence[Second]) -> list[Second]:
    """Every second of both. Where they share one, `other` wins only by knowing more."""
    shared = [(old, new) for old, new in _shared(known, other) if old != new]
    # An export with rarities reveals hits. One that also denies some is just another story.
    denies_hits = any(n.pulls >= o.pulls and len(n.hits) < len(o.hits) for o, n in shared)
    fuller = [
        new
        for old, new in shared
        if new.pulls > old.pulls
        or (new.pulls == old.pulls and len(new.hits) > len(old.hits) and not denies_hits)
    ]
    every = {second.at: second for second in (*other, *known, *fuller)}
    return sorted(every.values(), key=_time)


def is_between_zones(shift: timedelta) -> bool:
    """Whether two time zones can differ by this much."""
    return abs(shift) <= _WIDEST_ZONES and not shift % _ZONE_STEP


def agreement(one: Sequence[Second], other: Sequence[Second]) -> tuple[int, int]:
    """How many seconds two histories share, and in how many of those they differ."""
    if not (one and other):
        return 0, 0
    ends = {one[0].at, one[-1].at, other[0].at, other[-1].at}  # An export may cut a ten-pull.
    shared = list(_shared(one, other))
    return len(shared), sum(
        old != new and old.shape != new.shape and (new.at not in ends or new.pulls == old.pulls)
        for old, new in shared
    )


def _shared(one: Iterable[Second], other: Iterable[Second]) -> Iterator[tuple[Second, Second]]:
    by_time = {second.at: second for second in one}
    return ((old, new) for new in other if (old := by_time.get(new.at)))
