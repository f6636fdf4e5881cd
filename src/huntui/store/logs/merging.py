"""The union of two sets of events. Only migration gives one id two forms, and the lower wins."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from huntui.store.logs.log_format import Saved


class News(NamedTuple):
    """What other events add to a log's own."""

    unseen: list[Saved]
    lower: dict[str, Saved]  # Those that take the place of one of its own, by id.

    @property
    def size(self) -> int:
        return len(self.unseen) + len(self.lower)

    def applied_to(self, own: Iterable[Saved]) -> Iterable[Saved]:
        yield from (self.lower.get(each.event.id, each) for each in own)
        yield from self.unseen


def each_once(events: Iterable[Saved]) -> dict[str, Saved]:
    kept: dict[str, Saved] = {}
    for saved in events:
        if (other := kept.get(key_of(saved))) is None or _is_lower(saved, other):
            kept[key_of(saved)] = saved
    return kept


def news_for(own: Iterable[Saved], others: Iterable[Saved]) -> News:
    """What other events add to a log's own. Only `others` are held in memory."""
    unseen, lower = each_once(others), dict[str, Saved]()
    for saved in own if unseen else ():
        if (other := unseen.pop(key_of(saved), None)) and _is_lower(other, saved):
            lower[saved.event.id] = other
    return News(list(unseen.values()), lower)


def key_of(saved: Saved) -> str:
    """What makes two lines the same event."""
    return saved.event.id or _canonical(saved.text).decode()


def fingerprints(events: Iterable[Saved]) -> "array[int]":
    """Eight bytes for each event's key, as the keys of a long log would fill the memory."""
    from hashlib import blake2b

    found = array("q")
    for saved in events:
        found.frombytes(blake2b(key_of(saved).encode(), digest_size=8).digest())
    return found


def is_among(some: "array[int]", others: "array[int]") -> bool:
    """Whether each of these fingerprints is one of the others."""
    import numpy as np

    ordered = np.sort(others)
    return bool(np.all(ordered.searchsorted(some, "left") < ordered.searchsorted(some, "right")))


def _is_lower(one: Saved, other: Saved) -> bool:
    if one.event.stamp != other.event.stamp:
        return one.event.stamp < other.event.stamp
    return one.text != other.text and _canonical(one.text) < _canonical(other.text)


def _canonical(text: bytes) -> bytes:
    return msgspec.json.encode(msgspec.json.decode(text), order="sorted")
