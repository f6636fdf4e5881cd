"""Where a fitted curve takes over from the exact distribution."""

import numpy as np
import pytest
from pytest import approx

from huntui.catalog.library import Catalog
from huntui.catalog.odds import Recipe
from huntui.errors import TooLargeError
from huntui.stats import long_run_rate, make_rule
from huntui.stats.forecast import finds_over
from huntui.stats.inference.audit import audit, fitted_finds
from huntui.stats.model.state import START, State
from huntui.stats.model.stretch import Stretch
from huntui.stats.solvers.cumulants import cumulants_of


def rule_of(preset):
    return Catalog().odds(Recipe(preset)).rule


@pytest.mark.parametrize(
    ("preset", "attempts"),
    [
        ("genshin/standard", 15_001),
        ("arknights/rate-up", 700),
        ("blue-archive/rate-up", 7777),
        ("fgo/rate-up", 7777),
        ("osrs/vorkath-head", 7777),
    ],
)
def test_cumulants_are_those_of_the_exact_distribution(preset, attempts):
    stretches = [Stretch(rule_of(preset), State(streak=7, pulls=7), n) for n in (1, 400, attempts)]
    for stretch, cumulants in zip(stretches, cumulants_of(stretches), strict=True):
        exact = finds_over([stretch])
        third = exact.chances @ (np.array(exact.numbers) - exact.mean) ** 3
        assert cumulants == approx([exact.mean, exact.variance, third], rel=1e-4)


@pytest.mark.parametrize("preset", ["genshin/standard", "genshin/character"])
def test_the_curve_meets_the_exact_answer_at_the_border(preset):
    rule = rule_of(preset)
    last = int(500 / long_run_rate(rule))
    below, above = (audit([Stretch(rule, START, n)], 515) for n in (last, last + 1))
    assert (below.is_curve, above.is_curve) == (False, True)
    assert (above.low, above.high) == approx((below.low, below.high), rel=1e-4)
    assert above.p_value == approx(below.p_value, abs=0.005)
    check_tails(fitted_finds([Stretch(rule, START, last)]), below.distribution, 1e-4)


@pytest.mark.parametrize(
    ("preset", "attempts"), [("blue-archive/rate-up", 9000), ("fgo/rate-up", 9000)]
)
def test_the_curve_fits_rules_with_milestones(preset, attempts):
    stretches = [Stretch(rule_of(preset), START, attempts)]
    check_tails(fitted_finds(stretches), finds_over(stretches), 1e-3)


@pytest.mark.parametrize(
    ("preset", "attempts", "finds", "within"),
    [("genshin/standard", 12_500, 201, 0.015), ("arknights/rate-up", 1750, 26, 0.1)],
)
def test_the_normal_interval_meets_the_exact_one(monkeypatch, preset, attempts, finds, within):
    stretches = [Stretch(rule_of(preset), START, attempts)]
    normal = audit(stretches, finds)
    for border in ("_MANY_FINDS", "_MANY_STEPPED_FINDS"):
        monkeypatch.setattr(f"huntui.stats.inference.audit.{border}", finds)
    exact = audit(stretches, finds)
    assert (normal.is_normal_interval, exact.is_normal_interval) == (True, False)
    assert (normal.low, normal.high) == approx((exact.low, exact.high), rel=within)


def check_tails(fitted, exact, within):
    for finds in exact.numbers:
        assert fitted.at_most(finds) == approx(exact.at_most(finds), abs=within)


def test_flat_attempts_add_to_the_curve():
    pity = Stretch(rule_of("genshin/standard"), START, 100_000)
    both = audit([pity, Stretch(make_rule(0.1), START, 500)], 1650)
    assert both.distribution.mean == approx(audit([pity], 1600).distribution.mean + 50)


def test_finds_that_are_all_but_fixed_get_no_curve():
    with pytest.raises(TooLargeError):
        fitted_finds([Stretch(make_rule(1e-9, hard_pity=7), START, 2000)])
