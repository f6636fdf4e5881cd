"""Exact answers for any rule from any state, each by the quickest method that fits the rule."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from math import fsum, inf, sqrt
from typing import NamedTuple

import numpy as np

from huntui.errors import InputError, TooLargeError
from huntui.stats.model.bounds import is_sure, most_finds, uncertain
from huntui.stats.model.rule import MOST_ATTEMPTS, Chances, Deck, Rule
from huntui.stats.model.state import START, State, find_runs
from huntui.stats.model.stretch import Run, independent_draws
from huntui.stats.solvers import renewal
from huntui.stats.solvers.distributions import (
    LONGEST_TABLE,
    TabledWait,
    Tally,
    Wait,
    convolve,
    too_large,
)
from huntui.stats.solvers.long_run import long_run_rate

# SciPy takes several times as long to load as NumPy, so its users are imported where needed.


class FindChances(NamedTuple):
    exactly: float
    at_most: float
    at_least: float


def attempts_until(rule: Rule, finds: int = 1, state: State = START) -> Wait:
    """The distribution of the attempts that so many more finds take."""
    _check_range(finds=finds)
    if finds == 0:
        return TabledWait(np.ones(1))
    if isinstance(rule, Chances) and renewal.renews(rule):
        with suppress(TooLargeError):
            if most_finds(rule, state, finds):
                return TabledWait(renewal.wait_chances(rule, state, finds))
    from huntui.stats.solvers import closed_forms

    if most_finds(rule, state, MOST_ATTEMPTS**2) < finds:
        return closed_forms.EndlessWait()
    if isinstance(rule, Deck):
        return TabledWait(closed_forms.deck_wait_chances(*_left_in(rule, state), finds))
    if rule.flat_chance:
        return closed_forms.FlatWait(rule.flat_chance, rule.draws, finds)
    from huntui.stats.solvers.markov_chain import WalkedWait

    return WalkedWait(rule, {state: 1.0}, finds)


def chances_of(rule: Rule, attempts: int, finds: int = 1, state: State = START) -> FindChances:
    """The chances of exactly, at most and at least so many finds in so many attempts."""
    _check_range(attempts=attempts, finds=finds)
    most = most_finds(rule, state, attempts)
    if finds > most:
        return FindChances(0.0, 1.0, 0.0)
    exactly, at_most, at_least = _raw_chances(rule, state, attempts, finds)
    if is_sure(rule, state, attempts, finds + 1):
        return FindChances(0.0, 0.0, 1.0)
    at_least = 1.0 if is_sure(rule, state, attempts, finds) else uncertain(at_least)
    at_most = 1.0 if finds == most else uncertain(at_most)
    return FindChances(1.0 if at_least == at_most == 1 else uncertain(exactly), at_most, at_least)


def _raw_chances(rule: Rule, state: State, attempts: int, finds: int) -> FindChances:
    if isinstance(rule, Chances) and (chance := rule.flat_chance) is not None:
        from huntui.stats.solvers import closed_forms

        question = (attempts * rule.draws, chance, finds)
        return FindChances(
            closed_forms.binomial_exactly(*question),
            closed_forms.binomial_at_most(*question),
            closed_forms.binomial_at_least(*question),
        )
    tally = _tally(rule, state, attempts, finds + 1)
    return FindChances(tally.exactly(finds), tally.at_most(finds), tally.at_least(finds))


def finds_over(runs: Sequence[Run]) -> Tally:
    """The distribution of the finds in all of these runs together."""
    total = Tally(0, np.ones(1))
    for chance, draws in independent_draws(runs).items():
        from huntui.stats.solvers.closed_forms import binomial_tally

        total += binomial_tally(draws, chance)
    for run, times in Counter(run for run in runs if not run.is_independent).items():
        rule, state, attempts, _ = run
        likely, possible = attempts * long_run_rate(rule), most_finds(rule, state, attempts)
        most = min(int(likely + 9 * sqrt(likely)) + 20, possible + 1)
        while (tally := _tally(rule, state, attempts, most)).exactly(
            most
        ) > 1e-15 and most <= possible:
            most *= 2  # Early attempts can be far better than the long run.
        total = sum([tally.trimmed()] * times, total)
    return total


def _tally(rule: Rule, state: State, attempts: int, most: int) -> Tally:
    """Numbers of finds from `most` up may be gathered at `most`."""
    if isinstance(rule, Deck):
        from huntui.stats.solvers.closed_forms import deck_tally

        return deck_tally(*_left_in(rule, state), attempts)
    if renewal.renews(rule):
        with suppress(TooLargeError):
            return renewal.finds_tally(rule, state, attempts, most)
    from huntui.stats.solvers.markov_chain import tally_by_walking

    return tally_by_walking(rule, state, attempts, most)


def expected_finds(rule: Rule, attempts: int, state: State = START) -> float:
    """The mean number of finds in so many attempts."""
    _check_range(attempts=attempts)
    if isinstance(rule, Deck):
        cards, targets = _left_in(rule, state)
        return min(attempts, cards) * targets / cards if targets else 0.0
    if rule.is_independent:
        return rule.draws * fsum(chance * n for chance, n in find_runs(rule, state, attempts))
    if renewal.renews(rule) and attempts < 200 * (rule.curve.settles_at + 1):
        with suppress(TooLargeError):
            return renewal.finds_tally(rule, state, attempts, min(attempts, 3000) + 1).mean
    from huntui.stats.solvers.markov_chain import expected_by_walking

    return expected_by_walking(rule, state, attempts)


def together(waits: Sequence[Wait]) -> Wait:
    """The attempts that several separate goals take in all."""
    if len(waits) == 1:
        return waits[0]
    if any(wait.mean == inf for wait in waits):
        from huntui.stats.solvers.closed_forms import EndlessWait

        return EndlessWait()
    chances = np.ones(1)
    for wait in waits:
        # The cut costs 1e-11 of chance, and the moments below do not go through it.
        longest = wait.quantile(1 - 1e-11)
        if longest is None or longest + len(chances) > LONGEST_TABLE:
            raise too_large()
        chances = convolve(chances, np.diff(wait.cumulative(longest), prepend=0.0))
    stddev = sqrt(fsum(wait.stddev**2 for wait in waits))
    return TabledWait(chances, (fsum(wait.mean for wait in waits), stddev))


def _left_in(deck: Deck, state: State) -> tuple[int, int]:
    """The cards and the targets still to draw."""
    targets = max(deck.targets - state.finds, 0)
    return max(deck.size - state.pulls, targets), targets


def _check_range(**numbers: int) -> None:
    for name, value in numbers.items():
        if not 0 <= value <= MOST_ATTEMPTS:
            raise InputError(f"The number of {name} must be from 0 to {MOST_ATTEMPTS:,}.")
