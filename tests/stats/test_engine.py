from fractions import Fraction
from itertools import combinations
from math import comb, inf, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from huntui.stats import Deck, attempts_until, chances_of, expected_finds, long_run_rate, make_rule
from huntui.stats.forecast import finds_over, together
from huntui.stats.inference.simulation import simulate
from huntui.stats.model.bounds import most_attempts
from huntui.stats.model.curve import Curve
from huntui.stats.model.outcomes import HitOutcomes, Outcome, Situation
from huntui.stats.model.rule import Chances, Milestone
from huntui.stats.model.state import START, State, expected_along, next_chance
from huntui.stats.model.stretch import Stretch
from huntui.stats.solvers.markov_chain import MarkovWait
from huntui.stats.solvers.next_find import WaitingHunters
from tests.stats.twin import Twin, at_least


@st.composite
def twins(draw, least=0):
    """A small rule, and a state to start from."""
    quarters = st.integers(least, 4).map(lambda n: Fraction(n, 4))
    follows = draw(st.sampled_from([None, "pity", "pity", "chain", "pulls"]))
    chances = tuple(draw(st.lists(quarters, min_size=1, max_size=4 if follows else 1)))
    if follows == "pity" and 1 in chances:
        chances = chances[: chances.index(1) + 1]
    share = draw(quarters)
    by_situation = (((share, True, 0), (1 - share, False, 0)),)
    if remembers := draw(st.booleans()):
        second = draw(quarters)
        first = ((share, True, 0), (1 - share, False, draw(st.integers(0, 1))))
        by_situation = (first, ((second, True, 0), (1 - second, False, draw(st.integers(0, 1)))))
    gifts = st.sampled_from(["spark", "find", "guarantee"] if remembers else ["spark", "find"])
    milestone = st.tuples(st.integers(1, 6), gifts, st.booleans(), st.booleans())
    milestones = tuple(draw(st.lists(milestone, max_size=2)))
    rolls = 1 if remembers or follows == "pity" else draw(st.sampled_from([1, 1, 2, 3]))
    wraps = follows in ("chain", "pulls") and draw(st.booleans())
    start = [draw(st.integers(0, most)) for most in (len(chances) - 1, len(by_situation) - 1, 3)]
    return Twin(chances, follows, wraps, by_situation, milestones, rolls), State(*start)


def rule_of(twin):
    steps = enumerate(map(float, twin.chances))
    curve = Curve.of(steps, twin.follows, wraps_at=len(twin.chances) if twin.wraps else None)
    names = ("guaranteed",) if len(twin.by_situation) > 1 else ()
    situations = tuple(
        Situation((index,) * len(names), tuple(Outcome(float(c), f, to) for c, f, to in outcomes))
        for index, outcomes in enumerate(twin.by_situation)
    )
    milestones = tuple(Milestone(*each) for each in twin.milestones)
    return Chances(curve, HitOutcomes(names, situations), milestones, twin.rolls)


def close(value):
    return approx(float(value), rel=1e-11, abs=1e-14)


@settings(max_examples=250)
@given(twins(), st.integers(0, 12), st.integers(0, 4))
def test_finds_agree_with_the_twin(case, attempts, wanted):
    twin, state = case
    rule, finds = rule_of(twin), twin.play(attempts, *state[:3])[-1]
    exact = (finds.get(wanted, 0), 1 - at_least(finds, wanted + 1), at_least(finds, wanted))
    for ours, theirs in zip(chances_of(rule, attempts, wanted, state), exact, strict=True):
        assert ours == close(theirs)
        assert ours == theirs or ours not in (0, 1), "claims a certainty"
    assert expected_finds(rule, attempts, state) == close(sum(k * p for k, p in finds.items()))
    assert finds_over([Stretch(rule, state, attempts)]).exactly(wanted) == close(exact[0])


@settings(max_examples=250)
@given(twins())
def test_the_next_find_in_plain_math_agrees_with_the_twin(case):
    twin, state = case
    rule = rule_of(twin)
    by = [at_least(finds, 1) for finds in twin.play(14, *state[:3])]
    waiting = WaitingHunters.at(rule, state)
    assert next_chance(rule, state) == close(by[1])
    assert expected_along(rule, state, 0) == 0
    assert [waiting.after(n).chance for n in range(15)] == [close(each) for each in by]
    assert waiting.after(4).after(5).chance == close(by[9])
    if by[-1] >= Fraction(1, 2):
        assert waiting.attempts_until(0.5) == next(n for n, p in enumerate(by) if 2 * p >= 1)
    if (most := most_attempts(rule, state)) and most <= 14:
        assert by[most] == 1


@settings(max_examples=40)
@given(twins(least=3), st.integers(1, 3))
def test_waits_agree_with_the_twin(case, wanted):
    twin, state = case
    wait = attempts_until(rule_of(twin), wanted, state)
    by = [at_least(finds, wanted) for finds in twin.play(50, *state[:3])]
    mean = sum(1 - each for each in by)
    square = sum((2 * n + 1) * (1 - each) for n, each in enumerate(by))
    assert wait.mean == close(mean)
    assert wait.stddev == approx(sqrt(square - mean**2), abs=1e-7)
    assert list(wait.cumulative(20)) == [close(each) for each in by[:21]]
    for chance in (Fraction(1, 2), Fraction(9, 10), Fraction(99, 100)):
        assert wait.quantile(float(chance)) == next(n for n, p in enumerate(by) if p >= chance)


@settings(max_examples=40)
@given(twins(least=1))
def test_the_long_run_rate_is_the_limit_of_expected_finds(case):
    rule = rule_of(case[0])
    assert long_run_rate(rule) == approx(expected_finds(rule, 10**10) / 10**10, rel=1e-7)


@settings(max_examples=40)
@given(twins())
def test_simulation_agrees_with_the_twin(case):
    twin, state = case
    finds = twin.play(12, *state[:3])[-1]
    mean = sum(k * p for k, p in finds.items())
    error = sqrt(sum((k - mean) ** 2 * p for k, p in finds.items()) / 4000)
    rates = simulate(rule_of(twin), state, 12, 4000, seed=1).rates
    assert rates.mean() * 12 == approx(float(mean), abs=4.5 * error + 1e-9)


@given(st.integers(1, 8), st.data())
def test_a_deck_agrees_with_every_shuffle(size, data):
    targets, attempts = data.draw(st.integers(0, size)), data.draw(st.integers(0, size + 2))
    wanted = data.draw(st.integers(1, 3))
    shuffles = list(combinations(range(1, size + 1), targets))
    finds = [sum(place <= attempts for place in places) for places in shuffles]
    deck = Deck(targets, size)
    chances = chances_of(deck, attempts, wanted)
    assert chances.exactly == close(Fraction(finds.count(wanted), len(finds)))
    assert chances.at_least == close(Fraction(sum(k >= wanted for k in finds), len(finds)))
    assert WaitingHunters.at(deck, START).after(attempts).chance == close(
        1 - finds.count(0) / len(finds)
    )
    waits = [places[wanted - 1] for places in shuffles if len(places) >= wanted]
    assert attempts_until(deck, wanted).mean == (close(sum(waits) / len(waits)) if waits else inf)


@pytest.mark.parametrize(
    "options",
    [
        {"hard_pity": 90, "share": 0.01},
        {"soft_pity": (74, 0.06), "featured": 0.5},
        {"hard_pity": 400, "featured": 0.25},
    ],
)
def test_convolving_and_the_markov_chain_agree(options):
    rule = make_rule(0.006, **options)
    convolved, walked = attempts_until(rule, 2), MarkovWait(rule, {START: 1.0}, 2)
    assert convolved.moments == approx(walked.moments, rel=1e-10)
    assert convolved.quantile(0.9) == walked.quantile(0.9)


@pytest.mark.parametrize("rate", [1e-6, 1e-12])
def test_a_rare_rule_has_a_closed_form_tail(rate):
    rule = make_rule(rate, featured=0.5)
    assert attempts_until(rule, 3).mean == approx(4.5 / rate, rel=1e-10)
    attempts = round(1 / rate)
    no_hit = 0.36787944117144233
    assert WaitingHunters.at(rule, START).after(attempts).chance == approx(
        1 - 1.5 * no_hit, rel=1e-5
    )


def test_a_sure_hit_at_90_gives_its_published_rate():
    assert long_run_rate(make_rule(0.006, hard_pity=90)) == approx(0.0143472426868, rel=1e-10)


def test_goals_together_add_up():
    waits = [attempts_until(make_rule(0.1), finds) for finds in (2, 3)]
    whole = attempts_until(make_rule(0.1), 5)
    assert together(waits).moments == approx(whole.moments)
    assert together(waits).by(40) == close(whole.by(40))


@pytest.mark.parametrize(("share", "most"), [(1.0, 15), (0.5, None)])
def test_a_granted_guarantee_is_sure_only_if_its_hit_is_the_target(share, most):
    outcomes = HitOutcomes.featured(0.5, guarantee_after_loss=False).shared(share)
    rule = Chances(Curve.of([(0, 0.1)], "pity", cap=5), outcomes, (Milestone(10, "guarantee"),))
    assert most_attempts(rule, START) == most
    assert (chances_of(rule, 15).at_least == 1) == (most is not None)


@pytest.mark.parametrize("finds", [1370, 1500, 1600])
def test_the_finds_of_a_long_history_keep_their_small_chances(finds):
    """Each gap is one attempt or two, so that the Kth hit's attempt is K and a binomial."""
    rule, attempts = make_rule(0.5, hard_pity=2), 2250

    def at_least(hits):
        return Fraction(sum(comb(hits, late) for late in range(attempts - hits + 1)), 2**hits)

    exact = float(at_least(finds) - at_least(finds + 1))
    assert chances_of(rule, attempts, finds).exactly == approx(exact, rel=1e-9, abs=0)
