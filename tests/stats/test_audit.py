from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace
from pytest import approx

from huntui.stats import attempts_until, make_rule
from huntui.stats.forecast import finds_over
from huntui.stats.inference.audit import attempts_to_notice, audit, chance_of_such_spread
from huntui.stats.inference.simulation import simulate
from huntui.stats.model.state import START
from huntui.stats.model.stretch import Stretch

FLAT = make_rule(0.1)
PITY = make_rule(0.02, soft_pity=(15, 0.2), featured=0.5)


@pytest.mark.parametrize("rule", [FLAT, PITY])
@pytest.mark.parametrize("attempts", [20, 300])
def test_fair_data_rarely_raises_an_alarm(rule, attempts):
    finds = Counter(np.rint(simulate(rule, START, attempts, 4000, seed=3).rates * attempts))
    results = {k: audit([Stretch(rule, START, attempts)], int(k)) for k in finds}
    assert sum(n for k, n in finds.items() if not results[k].is_consistent) / 4000 < 0.058
    assert (
        sum(n for k, n in finds.items() if results[k].low <= results[k].stated <= results[k].high)
        / 4000
        > 0.942
    )


@pytest.mark.parametrize("rule", [FLAT, PITY])
def test_stopping_at_the_find_raises_no_more_alarms(rule):
    wait = attempts_until(rule)
    alarms = sum(
        wait.by(n) - wait.by(n - 1)
        for n in range(1, wait.quantile(0.99) + 1)
        if not audit([Stretch(rule, START, n)], 1, stopped_at_find=True).is_consistent
    )
    assert alarms + 0.01 <= 0.05


def test_a_long_wait_that_stopped_is_judged_by_its_length():
    result = audit([Stretch(FLAT, START, 40)], 1, stopped_at_find=True)
    assert result.p_value == approx(2 * 0.9**39)
    assert (result.low, result.high) == approx((1 - 0.975 ** (1 / 40), 1 - 0.025 ** (1 / 39)))


def test_pity_is_judged_by_its_own_narrow_distribution():
    rule = make_rule(0.006, hard_pity=90)
    assert audit([Stretch(rule, START, 5000)], 60).p_value < 0.01
    assert audit([Stretch(make_rule(0.014266), START, 5000)], 60).p_value > 0.1
    assert audit([Stretch(rule, START, 5000)], 50).p_value == 0


def test_attempts_to_notice_give_the_promised_power():
    attempts = attempts_to_notice(FLAT, 0.5)
    finds = np.random.default_rng(1).binomial(attempts, 0.05, 2000)
    caught = {
        k: not audit([Stretch(FLAT, START, attempts)], int(k)).is_consistent for k in set(finds)
    }
    assert np.mean([caught[k] for k in finds]) == approx(0.8, abs=0.04)


@pytest.mark.parametrize("rule", [FLAT, PITY])
@pytest.mark.parametrize("attempts", [30, 300])
def test_runs_that_differ_are_told_from_runs_that_do_not(rule, attempts):
    runs = [Stretch(rule, START, attempts)] * 10
    fair = np.rint(simulate(rule, START, attempts, 600, seed=2).rates * attempts).reshape(60, 10)
    assert np.mean([chance_of_such_spread(runs, list(each)) < 0.05 for each in fair]) <= 0.12
    assert chance_of_such_spread(runs, [0] * 5 + [attempts // 3] * 5) < 0.001


def test_an_impossible_result_is_not_borderline():
    result = audit([Stretch(make_rule(0.02, spark=50), START, 50)], 0)
    assert (result.p_value, result.is_borderline) == (0, False)


def test_attempts_to_notice_under_pity_give_about_the_promised_power():
    stretches = [Stretch(PITY, START, attempts_to_notice(PITY, 2))]
    stated = finds_over(stretches)
    true = finds_over(
        [replace(stretches[0], rule=make_rule(0.04, soft_pity=(15, 0.4), featured=0.5))]
    )
    limit = next(k for k in stated.numbers if stated.at_least(k) < 0.025)
    assert true.at_least(limit) == approx(0.8, abs=0.1)
