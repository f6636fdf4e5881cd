"""Chains that break: every solver against the twin, and the simulation against both."""

from fractions import Fraction

import pytest

from huntui.stats import attempts_until, chances_of, expected_finds, long_run_rate
from huntui.stats.inference.simulation import simulate
from huntui.stats.mean_wait import mean_wait
from huntui.stats.model.curve import Curve
from huntui.stats.model.outcomes import EVERY_HIT, HitOutcomes
from huntui.stats.model.rule import Chances, Milestone
from huntui.stats.model.state import State
from huntui.stats.model.stretch import Stretch
from huntui.stats.solvers.cumulants import cumulants_of
from huntui.stats.solvers.markov_chain import still_waiting
from huntui.stats.solvers.next_find import WaitingHunters
from tests.stats.twin import Twin, at_least

RISING, ATTEMPTS = (Fraction(1, 16), Fraction(1, 8), Fraction(1, 4), Fraction(1, 2)), 12
EVERY = EVERY_HIT, (((1, True, 0),),)
HALF = EVERY_HIT.shared(0.5), (((Fraction(1, 2), True, 0), (Fraction(1, 2), False, 0)),)
FEATURED = (
    HitOutcomes.featured(0.5),
    (((Fraction(1, 2), True, 0), (Fraction(1, 2), False, 1)), ((1, True, 0),)),
)


def both(chances=RISING, holds=Fraction(3, 4), outcomes=EVERY, wraps=False, milestones=()):
    steps = enumerate(map(float, chances))
    curve = Curve.of(steps, "chain", wraps_at=len(chances) if wraps else None)
    listed = tuple(Milestone(*each) for each in milestones)
    rule = Chances(curve, outcomes[0], listed, holds=float(holds))
    return rule, Twin(chances, "chain", wraps, outcomes[1], milestones, holds=holds)


CASES = {
    "plain": both(),
    "never holds": both(holds=Fraction(0)),
    "phases": both(outcomes=HALF),
    "guarantee": both(outcomes=FEATURED),
    "wraps": both(wraps=True, outcomes=HALF),
    "sure at the top": both((Fraction(1, 8), Fraction(1, 4), Fraction(1))),
    "sure find": both(milestones=((5, "find", True, False),)),
}
each_case = pytest.mark.parametrize(("rule", "twin"), CASES.values(), ids=CASES)


@each_case
@pytest.mark.parametrize("chain", [0, 2, 7])
def test_every_solver_agrees_with_the_twin(rule, twin, chain):
    state, history = State(chain), twin.play(ATTEMPTS, chain)
    first = [float(at_least(finds, 1)) for finds in history]
    waiting = WaitingHunters.at(rule, state)
    assert [waiting.after(n).chance for n in range(ATTEMPTS + 1)] == pytest.approx(first)
    assert waiting.after(3).after(ATTEMPTS - 3).chance == pytest.approx(first[-1])
    log_waiting, weights = still_waiting(rule, {state: 1.0}, 2)
    if weights:
        assert WaitingHunters(rule, weights, log_waiting).after(2).chance == pytest.approx(first[4])
    second = [float(at_least(finds, 2)) for finds in history]
    assert list(attempts_until(rule, 2, state).cumulative(ATTEMPTS)) == pytest.approx(second)
    for attempts in (3, ATTEMPTS):
        assert chances_of(rule, attempts, 1, state).at_least == pytest.approx(first[attempts])
    mean = float(sum(found * chance for found, chance in history[-1].items()))
    assert expected_finds(rule, ATTEMPTS, state) == pytest.approx(mean)
    assert cumulants_of([Stretch(rule, state, ATTEMPTS)])[0, 0] == pytest.approx(mean)
    assert mean_wait(rule, state) == pytest.approx(attempts_until(rule, 1, state).mean)


@each_case
def test_the_simulation_agrees_with_the_twin(rule, twin):
    mean = float(sum(found * chance for found, chance in twin.play(ATTEMPTS)[-1].items()))
    finds = simulate(rule, State(), ATTEMPTS, 40_000, seed=1).rates * ATTEMPTS
    assert abs(finds.mean() - mean) < 4 * finds.std() / 200


@pytest.mark.parametrize("case", ["plain", "wraps"])
def test_the_long_run_is_where_the_expected_finds_settle(case):
    rule, _ = CASES[case]
    late = expected_finds(rule, 2000) - expected_finds(rule, 1000)
    assert long_run_rate(rule) == pytest.approx(late / 1000)
