from decimal import Decimal, localcontext
from math import inf

import pytest
from pytest import approx

import huntui.stats
from huntui.stats import attempts_until, chances_of, make_rule


def by_decimals(attempts, finds, one_in):
    """Exactly, at most and at least, term by term with 60 digits."""
    with localcontext(prec=60, Emin=-(10**12)):
        chance = Decimal(1) / one_in
        term, terms = (1 - chance) ** attempts, []
        for k in range(min(attempts, max(finds, int(attempts / one_in)) + 6000) + 1):
            terms.append(term)
            term *= chance / (1 - chance) * (attempts - k) / (k + 1)
        return [float(x) for x in (terms[finds], sum(terms[: finds + 1]), sum(terms[finds:]))]


@pytest.mark.parametrize(
    ("attempts", "finds", "one_in"),
    [
        (1676, 1, 4096),
        (1_800_000, 0, 4096),
        (1000, 85, 4096),
        (10**9, 122_070, 8192),
        (10**9, 111_800, 8192),
        (10**9, 132_600, 8192),
        (10**9, 1, 10**15),
        (600, 600, 2),
    ],
)
def test_eight_digits_hold_in_the_far_tails(attempts, finds, one_in):
    ours = chances_of(make_rule(1 / one_in), attempts, finds)
    assert list(ours) == approx(by_decimals(attempts, finds, one_in), rel=1e-9, abs=0)


def test_never_and_always():
    assert chances_of(make_rule(0), 10, 0) == (1, 1, 1)
    assert chances_of(make_rule(0), 10, 1) == (0, 1, 0)
    assert chances_of(make_rule(1), 10, 10) == (1, 1, 1)
    assert chances_of(make_rule(1), 10, 9) == (0, 0, 1)
    assert attempts_until(make_rule(0)).mean == inf
    assert attempts_until(make_rule(0)).quantile(0.5) is None
    assert attempts_until(make_rule(1), 3).moments == (3, 0)


def test_what_is_not_certain_is_never_0_or_1():
    exactly, at_most, at_least = chances_of(make_rule(1 / 4096), 10**9, 1)
    assert exactly > 0 and at_most > 0 and at_least < 1


def test_the_public_names_all_exist():
    assert all(callable(getattr(huntui.stats, name)) for name in huntui.stats.__all__)
