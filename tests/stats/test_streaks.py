from fractions import Fraction
from itertools import product
from math import comb, expm1, inf, log, log1p, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from huntui.stats.solvers.streaks import StreakWait


def enumerated(hit, length, attempts):
    sequences = map("".join, product("HT", repeat=attempts))
    return sum(
        hit ** each.count("H") * (1 - hit) ** each.count("T")
        for each in sequences
        if "H" * length in each
    )


def stepped(hit, length, attempts):
    """The chance by each attempt from 0, from the share of hunters on each run so far."""
    runs, done = [1] + [0] * (length - 1), [0]
    for _ in range(attempts):
        done.append(done[-1] + runs[-1] * hit)
        runs = [sum(runs) * (1 - hit), *(share * hit for share in runs[:-1])]
    return done


@pytest.mark.parametrize("hit", [0, 1e-30, 1 / 4096, 1 / 6, 0.5, 0.75, 1 - 2**-40, 1])
def test_the_chance_is_that_of_every_sequence_added_up(hit):
    for length, attempts in product((1, 2, 3, 5, 9), range(9)):
        exact = float(enumerated(Fraction(hit), length, attempts))
        assert StreakWait(hit, length).by(attempts) == approx(exact, rel=1e-15, abs=0)


@given(st.integers(1, 63), st.integers(1, 12), st.integers(0, 300))
def test_longer_runs_agree_with_stepping_in_fractions(sixty_fourths, length, attempts):
    exact = stepped(Fraction(sixty_fourths, 64), length, attempts)[-1]
    chance = StreakWait(sixty_fourths / 64, length).by(attempts)
    assert chance == approx(float(exact), rel=1e-15, abs=0) and chance < 1


@pytest.mark.parametrize(("hit", "length"), [(0.5, 1), (0.5, 3), (0.75, 6), (1 - 2**-53, 4)])
def test_the_moments_and_quantiles_are_those_of_the_chances(hit, length):
    done, wait = stepped(Fraction(hit), length, 600 if hit < 0.9 else 40), StreakWait(hit, length)
    mean = sum(1 - each for each in done)
    square = sum((2 * made + 1) * (1 - each) for made, each in enumerate(done))
    assert wait.moments == approx((float(mean), sqrt(square - mean**2)), rel=1e-12, abs=0)
    assert wait.quantile(0.9) == next(made for made, each in enumerate(done) if each >= 0.9)
    assert wait.cumulative(20).tolist() == approx([float(each) for each in done[:21]])


@pytest.mark.parametrize("hit", [1e-100, 1e-15, 1e-12, 3e-11])
def test_one_in_a_row_is_any_hit(hit):
    assert StreakWait(hit, 1).by(10**12) == approx(-expm1(10**12 * log1p(-hit)), rel=1e-14, abs=0)


def test_a_trillion_attempts():
    assert StreakWait(0.5, 40).by(10**12) == approx(-expm1(-(10**12) / 2**41), rel=1e-9)
    assert StreakWait(1e-100, 3).by(10**12) == approx((10**12 - 2) * 1e-300, rel=1e-14, abs=0)
    assert 1 - 1e-15 < StreakWait(0.5, 5).by(10**12) < 1
    # So long a streak fits once at most: it opens the attempts, or follows one of the misses.
    miss, length = 2**-40, 6 * 10**11
    exact = (1 + expm1(length * log1p(-miss))) * (1 + (10**12 - length) * miss)
    assert StreakWait(1 - miss, length).by(10**12) == approx(exact, rel=1e-14)


def test_the_median_of_an_enormous_wait():
    assert StreakWait(1e-100, 2).quantile(0.5) == approx(log(2) * 1e200, rel=1e-12)


def test_two_in_a_row_in_a_long_run():
    hit, attempts = Fraction(1, 16), 1500
    never = sum(
        comb(attempts - hits + 1, hits) * hit**hits * (1 - hit) ** (attempts - hits)
        for hits in range(attempts // 2 + 1)
    )
    assert StreakWait(1 / 16, 2).by(attempts) == approx(float(1 - never), rel=1e-15)


def test_only_what_is_certain_is_0_or_1():
    assert StreakWait(1, 7).moments == (7, 0) and StreakWait(0, 7).moments == (inf, inf)
    beyond_floats = StreakWait(1e-100, 10**12)
    assert beyond_floats.by(10**12 - 1) == 0 < beyond_floats.by(10**12)
    assert beyond_floats.mean == inf
