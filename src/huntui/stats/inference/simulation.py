"""Seeded Monte Carlo. It plays attempt by attempt, and shares no maths with the exact engine."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from huntui.errors import InputError
from huntui.stats.model.rule import Chances, Deck, Milestone, Rule
from huntui.stats.model.state import State, position
from huntui.stats.solvers.distributions import Floats

LONGEST_TRIAL = 1_000_000
MOST_TRIALS = 100_000
MOST_IN_ALL = 10**9
_SAMPLES = 200
TRACED_TRIALS = 150


@dataclass
class PityTally:
    """What all the trials met under a pity. It stays empty under any other rule."""

    waits: Counter[int] = field(default_factory=Counter)  # How many finds took so many attempts.
    hits: int = 0
    hits_at_cap: int = 0


class Simulation(NamedTuple):
    rates: Floats  # Each trial's finds per attempt at the end.
    sampled_at: list[int]
    running_rates: Floats  # Indexed by trial, for the first few, and then by sample.
    pity: PityTally


def check_size(attempts: int, trials: int, seed: int) -> None:
    if not (1 <= attempts <= LONGEST_TRIAL and 1 <= trials <= MOST_TRIALS) or seed < 0:
        raise InputError(
            f"A simulation takes 1 to {LONGEST_TRIAL:,} draws, 1 to {MOST_TRIALS:,} trials, "
            "and a seed of 0 or more."
        )


def simulate(
    rule: Rule,
    state: State,
    attempts: int,
    trials: int,
    seed: int,
    progress: Callable[[float], None] = lambda _: None,
) -> Simulation:
    """Plays so many trials of so many attempts from this state. A seed always gives the same."""
    check_size(attempts, trials, seed)
    if attempts * trials > MOST_IN_ALL:
        raise InputError(f"Draws times trials may be {MOST_IN_ALL:,} at most.")
    random, tally = np.random.default_rng(seed), PityTally()
    if isinstance(rule, Deck):
        play = _play_deck(rule, state, trials, random)
    else:
        play = _play(rule, state, trials, random, tally)
        play = _timed(play, trials, tally.waits) if rule.has_pity else play
    # The first swings are the widest and the briefest, so they get samples of their own.
    early = (round(1.5**power) for power in range(30) if 1.5**power < attempts / _SAMPLES)
    even = (max(attempts * sample // _SAMPLES, 1) for sample in range(1, _SAMPLES + 1))
    sampled_at = sorted({*early, *even})
    running: list[Floats] = []
    for made, finds in zip(range(1, attempts + 1), play, strict=False):
        if made == sampled_at[len(running)]:
            running.append(finds[:TRACED_TRIALS] / made)
            progress(made / attempts)
    return Simulation(finds / attempts, sampled_at, np.array(running).T, tally)


def _timed(play: Iterator[Floats], trials: int, waits: Counter[int]) -> Iterator[Floats]:
    """The same play, with the attempts since the find before counted at each find."""
    before, last_find = np.zeros(trials), np.zeros(trials, dtype=int)
    for made, finds in enumerate(play, 1):
        if (found := (finds != before).nonzero()[0]).size:
            waits.update((made - last_find[found]).tolist())
            before[found], last_find[found] = finds[found], made
        yield finds


def _play(
    rule: Chances, state: State, trials: int, random: np.random.Generator, tally: PityTally
) -> Iterator[Floats]:
    """Every trial's finds so far, after each attempt."""
    curve, outcomes = rule.curve, rule.outcomes
    situations = range(len(outcomes.situations))
    widest = max(len(situation.outcomes) for situation in outcomes.situations)
    padded = [
        (*situation.outcomes, *situation.outcomes[-1:] * widest)[:widest]
        for situation in outcomes.situations
    ]
    bounds = np.cumsum([[each.chance for each in situation] for situation in padded], axis=1)[
        :, :-1
    ]
    is_find = np.array([[each.is_find for each in situation] for situation in padded])
    leads_to = np.array([[each.leads_to for each in situation] for situation in padded])
    after_find = np.array([outcomes.after_hit(situation, True) for situation in situations])
    granted = np.array([outcomes.guaranteed(situation) for situation in situations])
    by_streak = np.array([curve.at(at) for at in range(rule.streaks)])

    finds, situation = np.zeros(trials), np.full(trials, state.situation)
    pity, made = np.full(trials, state.streak), 0
    chain = np.full(trials, rule.place_of(state.streak))

    def reached(milestone: Milestone) -> NDArray[np.bool_]:
        return np.asarray((finds + state.finds == 0) | (not milestone.cancelled_by_find))

    while True:
        due = [each for each in rule.milestones if each.times_due(state.pulls + made, 1)]
        promised = [reached(each) for each in due if each.gives == "find"]
        if rule.has_pity:
            chance = by_streak.take(pity, mode="clip")
            pity += 1
        elif rule.can_break:
            chance = by_streak.take(chain, mode="clip")
        else:
            chance = np.array(curve.at(position(rule, state) + made))
        for roll in range(rule.rolls):
            is_hit = random.random(trials) < chance
            if promised and roll == 0:
                sure = np.any(promised, axis=0)
                is_hit &= ~sure
                finds[sure] += 1
                situation[sure], pity[sure] = after_find[situation[sure]], 0
            if (hits := is_hit.nonzero()[0]).size:
                if curve.cap:
                    tally.hits += hits.size
                    tally.hits_at_cap += int(np.count_nonzero(pity[hits] >= curve.cap))
                before = situation[hits]
                outcome = (
                    (random.random((hits.size, 1)) >= bounds[before]).sum(axis=1)
                    if widest > 1
                    else 0
                )
                finds[hits[is_find[before, outcome]]] += 1
                situation[hits], pity[hits] = leads_to[before, outcome], 0
        if rule.can_break:
            is_safe = is_hit | np.any(promised, axis=0) | (chain >= curve.settles_at)
            chain = np.where(is_safe | (random.random(trials) < rule.chance_to_hold), chain + 1, 0)
            chain = chain % curve.wraps_at if curve.wraps_at else chain
        for milestone in sorted(due, key=lambda each: each.gives != "spark"):
            if milestone.gives == "spark":
                finds[reached(milestone)] += 1
            elif milestone.gives == "guarantee":
                situation = np.where(reached(milestone), granted[situation], situation)
        made += 1
        yield finds


def _play_deck(
    deck: Deck, state: State, trials: int, random: np.random.Generator
) -> Iterator[Floats]:
    """An empty deck is filled again."""
    finds = np.zeros(trials)
    cards, targets = deck.size - state.pulls, np.full(trials, deck.targets - state.finds)
    while True:
        if cards <= 0:
            cards, targets = deck.size, np.full(trials, deck.targets)
        found = random.integers(cards, size=trials) < targets
        finds[found] += 1
        targets[found] -= 1
        cards -= 1
        yield finds
