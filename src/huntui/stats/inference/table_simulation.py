"""Seeded play of a drop table, roll by roll. It shares no maths with the exact solver."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from huntui.stats.model.table import Copies, DropTable

Counts = NDArray[np.int64]
_ROLLS_AT_ONCE = 500_000


def attempts_to_complete(
    table: DropTable,
    needed: Copies,
    trials: int,
    seed: int,
    progress: Callable[[float], None] = lambda _: None,
) -> Counts:
    """The attempts that each trial took to get all of these copies."""
    random = np.random.default_rng(seed)
    short = {name: np.full(trials, copies) for name, copies in needed if copies > 0}
    taken, made = np.zeros(trials, np.int64), 0
    playing = np.arange(trials if short else 0)
    while playing.size:
        attempts = min(max(_ROLLS_AT_ONCE // (playing.size * table.rolls), 1), made + 16)
        for name, drops in _play(table, set(short), (playing.size, attempts), random):
            before = short[name][playing]
            short[name][playing] = after = before - drops.sum(axis=1)
            ends = (before > 0) & (after <= 0)
            last = (drops[ends].cumsum(axis=1) >= before[ends, None]).argmax(axis=1)
            taken[playing[ends]] = np.maximum(taken[playing[ends]], made + last + 1)
        made += attempts
        playing = playing[np.any([copies[playing] > 0 for copies in short.values()], axis=0)]
        progress(1 - playing.size / trials)
    return taken


def _play(
    table: DropTable, names: set[str], shape: tuple[int, int], random: np.random.Generator
) -> Iterator[tuple[str, Counts]]:
    """The copies of each of these drops, by trial and by attempt."""
    rolls, low = random.random((table.rolls, *shape)), 0.0
    for slot in table.slots:
        if slot.name in names:
            yield slot.name, ((low <= rolls) & (rolls < low + slot.rate)).sum(axis=0)
        low += slot.rate
    for item in table.items:
        if item.name in names:
            yield item.name, (random.random(shape) < item.rate).astype(np.int64)
