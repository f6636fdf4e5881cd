"""Attempts made under several rules or from several states, and the finds that they give."""

from collections.abc import Sequence
from typing import NamedTuple

from huntui.stats.model.rule import Chances, Rule
from huntui.stats.model.state import State, find_runs


class Run(NamedTuple):
    rule: Rule
    state: State
    attempts: int
    rerolled: bool = False

    @property
    def is_independent(self) -> bool:
        return isinstance(self.rule, Chances) and self.rule.is_independent


def independent_draws(runs: Sequence[Run]) -> dict[float, int]:
    """The draws at each chance, over those runs in which no draw affects another."""
    draws: dict[float, int] = {}
    for run in runs:
        if isinstance(run.rule, Chances) and run.is_independent:
            for chance, attempts in find_runs(run.rule, run.state, run.attempts, run.rerolled):
                draws[chance] = draws.get(chance, 0) + attempts * run.rule.draws
    return draws
