"""The wait for a drop table's targets, against a twin that steps over the counts held."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import factorial, sqrt

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx

from huntui.errors import TooLargeError
from huntui.stats import attempts_until, make_rule
from huntui.stats.forecast import together
from huntui.stats.model.table import Drop, DropTable
from huntui.stats.solvers.completion import completion
from huntui.stats.solvers.table_wait import TableWait


class Twin:
    """In exact fractions. Slots and items are (rate, copies); a state is the copies short."""

    def __init__(self, slots, items, rolls):
        self.start = tuple(copies for _, copies in slots + items)
        self._draws = [{index: rate for index, (rate, _) in enumerate(slots)}] * rolls
        self._draws += [{index: rate} for index, (rate, _) in enumerate(items, len(slots))]
        self.moments = cache(self._moments)

    def after_attempt(self, states):
        for draw in self._draws:
            states, before = Counter(), states
            for short, chance in before.items():
                states[short] += chance * (1 - sum(draw.values()))
                for at, rate in draw.items():
                    states[*short[:at], max(short[at] - 1, 0), *short[at + 1 :]] += chance * rate
        return states

    def chances(self, attempts):
        states = Counter({self.start: Fraction(1)})
        for _ in range(attempts + 1):
            yield states[(0,) * len(self.start)]
            states = self.after_attempt(states)

    def _moments(self, short):
        """The mean of the wait, and of its square."""
        if not any(short):
            return 0, 0
        moves = self.after_attempt({short: Fraction(1)})
        leaves = 1 - moves.pop(short)
        mean = (1 + sum(p * self.moments(to)[0] for to, p in moves.items())) / leaves
        square = sum(p * self.moments(to)[1] for to, p in moves.items())
        return mean, (2 * mean - 1 + square) / leaves


def solved(slots=(), items=(), rolls=1):
    def drops(kind, pairs):
        return tuple(Drop(f"{kind}{n}", float(rate), k) for n, (rate, k) in enumerate(pairs))

    table = DropTable(drops("slot", slots), drops("item", items), rolls)
    return completion(table, table.full_set)


@st.composite
def tables(draw):
    copies = st.integers(0, 3)
    weights = draw(st.lists(st.integers(1, 6), min_size=1, max_size=3))
    whole = sum(weights) + draw(st.sampled_from([0, 1, 10, 1000, 10**8]))
    slots = [(Fraction(weight, whole), draw(copies)) for weight in weights]
    rates = st.sampled_from(["1", "0.999", "1/2", "1/7", "1/5000", "1e-9"]).map(Fraction)
    return slots, draw(st.lists(st.tuples(rates, copies), max_size=2)), draw(st.integers(1, 3))


@given(tables())
def test_chances_match_the_twin(table):
    wait, exact = solved(*table), list(Twin(*table).chances(10))
    chances = [wait.chance_by(n) for n in range(11)]
    assert chances == approx(list(map(float, exact)), rel=1e-9, abs=0)
    assert [(p == 0, p == 1) for p in chances] == [(p == 0, p == 1) for p in exact]
    assert list(wait.chances_by(range(11))) == approx(chances, abs=1e-10)
    assert TableWait(wait).cumulative(10).tolist() == approx(chances, abs=1e-10)
    if exact[-1] >= 0.5:
        assert wait.quantile(0.5) == next(n for n, p in enumerate(exact) if p >= 0.5)


@given(tables())
@example(([(Fraction(1, 1002), 1)], [(Fraction(1), 2)], 1))
@example(([(Fraction(1, 50_000), 1)], [(Fraction(1, 7), 1)], 1))
def test_moments_match_the_twin(table):
    wait, twin = solved(*table), Twin(*table)
    mean, square = twin.moments(twin.start)
    assert wait.mean == approx(float(mean), rel=1e-9)
    assert wait.stddev == approx(sqrt(square - mean**2), rel=1e-7, abs=1e-5)


@given(tables(), st.floats(0.01, 0.999))
def test_a_quantile_is_the_first_to_reach_its_chance(table, chance):
    wait = solved(*table)
    at = wait.quantile(chance)
    assert wait.chance_by(at) >= chance - 1e-10
    assert wait.chance_by(at - 1) < chance + 1e-10


@given(tables())
def test_one_more_copy_takes_no_less(table):
    ((rate, copies), *others), items, rolls = table
    more = solved([(rate, copies + 1), *others], items, rolls)
    assert more.mean >= solved(*table).mean * (1 - 1e-9)


@pytest.mark.parametrize(("faces", "rate"), [(7, 1 / 7), (200, 1 / 200), (24, 1e-9)])
def test_equal_slots_are_the_coupon_collector(faces, rate):
    wait = solved([(rate, 1)] * faces)
    assert wait.mean == approx(sum(1 / (rate * left) for left in range(1, faces + 1)), rel=1e-9)


def test_a_tiny_chance_keeps_its_digits():
    assert solved([(1 / 2448, 1)] * 24).chance_by(24) == approx(
        factorial(24) / 2448**24, rel=1e-9, abs=0
    )


@pytest.mark.parametrize(("rate", "copies"), [(1, 500), (0.999, 500), (0.01, 300), (1e-9, 50)])
def test_many_copies_of_one_drop_are_flat_odds(rate, copies):
    wait, flat = solved(items=[(rate, copies)]), attempts_until(make_rule(rate), copies)
    assert wait.mean == approx(flat.mean, rel=1e-9)
    assert wait.stddev == approx(flat.stddev, rel=1e-6, abs=1e-4)
    assert wait.quantile(0.9) == approx(flat.quantile(0.9), rel=1e-9)


def test_two_tables_add_up():
    barrows = solved([(1 / 2448, 1)] * 24, rolls=7)
    each = np.diff(list(barrows.chances_by(range(2501))), prepend=0)
    both = together([TableWait(barrows)] * 2)
    assert both.by(2500) == approx(np.convolve(each, each)[:2501].sum(), abs=1e-9)


@pytest.mark.parametrize(
    "slots", [[(1 / (100 + n * n), 1) for n in range(40)], [(0.01, 10_000)], [(0.1, 2000)] * 2]
)
def test_past_the_limit_is_refused(slots):
    with pytest.raises(TooLargeError):
        solved(slots)
