"""The runs test, against every order of the same results."""

from collections import Counter
from fractions import Fraction
from itertools import groupby, product
from math import erfc, sqrt
from random import Random

import pytest
from pytest import approx

from huntui.stats.inference.order import order_of


def streaks(results):
    return sum(1 for _ in groupby(results))


@pytest.mark.parametrize("length", [1, 2, 3, 6, 9])
def test_every_short_sequence_against_enumeration(length):
    orders = list(product((False, True), repeat=length))
    ways = Counter((sum(each), streaks(each)) for each in orders)

    def p_value(hits, seen):
        few = sum(n for (h, s), n in ways.items() if h == hits and s <= seen)
        many = sum(n for (h, s), n in ways.items() if h == hits and s >= seen)
        return min(Fraction(2 * min(few, many), few + many - ways[hits, seen]), 1)

    for results in orders:
        hits, order = sum(results), order_of(results)
        alike = {s: n for (h, s), n in ways.items() if h == hits}
        assert order.p_value == approx(float(p_value(hits, streaks(results))))
        assert order.least_p_value == approx(float(min(p_value(hits, s) for s in alike)))
        mean = sum(s * n for s, n in alike.items()) / sum(alike.values())
        assert order.expected_streaks == approx(mean)
        misses = [len(list(row)) for is_hit, row in groupby(results) if not is_hit]
        assert order.most_misses == max(misses, default=0)


def test_what_follows_a_hit_and_a_miss():
    order = order_of([letter == "H" for letter in "HHHTHTTT"])
    assert (order.after_hit, order.after_miss) == ((2, 4), (1, 3))
    assert order_of([False, True]).after_hit.hit_rate is None


def test_a_long_sequence_agrees_with_the_normal_limit():
    order = order_of(Random(1).choices((True, False), k=200_000))
    mean = order.expected_streaks
    stddev = sqrt((mean - 1) * (mean - 2) / 199_999)
    assert order.p_value == approx(erfc(abs(order.streaks - mean) / stddev / sqrt(2)), abs=0.005)
