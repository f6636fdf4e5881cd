"""Every public function refuses bad input with a ValueError that names it."""

from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest

from huntui import stats
from huntui.stats import (
    Deck,
    attempts_until,
    chances_of,
    expected_finds,
    long_run_rate,
    make_rule,
    next_chance,
    parse_rate,
    typed_state,
)

FLAT = make_rule(0.01)
PITY = make_rule(0.006, hard_pity=90, featured=0.5)
SPARK = make_rule(0.01, spark=20)
RULES = {"flat": FLAT, "pity": PITY, "spark": SPARK, "deck": Deck(3, 40), "never": make_rule(0)}

# Each call takes the value in one place, and its refusal must hold these words.
TAKE_A_CHANCE = {
    "rate": (lambda x: make_rule(x), "A rate"),
    "rate with pity": (lambda x: make_rule(x, hard_pity=1), "A rate"),
    "share": (lambda x: make_rule(0.1, share=x), "A share"),
    "featured": (lambda x: make_rule(0.1, featured=x), "featured"),
    "rise": (lambda x: make_rule(0.1, soft_pity=(5, x)), "rise of soft pity"),
    **{
        f"quantile {name}": (lambda x, rule=rule: attempts_until(rule).quantile(x), "quantile")
        for name, rule in RULES.items()
    },
}
TAKE_A_WHOLE_NUMBER = {
    "hard pity": (lambda x: make_rule(0.1, hard_pity=x), "hard pity"),
    "soft pity": (lambda x: make_rule(0.1, soft_pity=(x, 0.1)), "start of soft pity"),
    "spark": (lambda x: make_rule(0.1, spark=x), "spark"),
    "targets": (lambda x: Deck(x, 40), "targets"),
    "size": (lambda x: Deck(1, x), "deck"),
    "until": (lambda x: attempts_until(FLAT, x).mean, "finds"),
    "attempts": (lambda x: chances_of(PITY, x), "attempts"),
    "finds": (lambda x: chances_of(PITY, 500, x), "finds"),
    "expected": (lambda x: expected_finds(SPARK, x), "attempts"),
    "state": (lambda x: next_chance(PITY, typed_state(PITY, {"pity": x})), "pity"),
    **{
        f"by {name}": (lambda x, rule=rule: attempts_until(rule).by(x), "attempts")
        for name, rule in RULES.items()
    },
    **{
        f"cumulative {name}": (
            lambda x, rule=rule: attempts_until(rule).cumulative(x).tolist(),
            "attempts",
        )
        for name, rule in RULES.items()
    },
}
TAKE_A_STATE = {
    "attempts_until": lambda rule, state: attempts_until(rule, 1, state),
    "chances_of": lambda rule, state: chances_of(rule, 10, 1, state),
    "expected_finds": lambda rule, state: expected_finds(rule, 10, state),
    "next_chance": next_chance,
    "typed_state": lambda rule, state: typed_state(rule, {}, state),
}


def test_every_public_name_is_tried_here():
    others = {"Deck", "long_run_rate", "make_rule", "parse_rate"}
    assert set(stats.__all__) == {*TAKE_A_STATE, *others}


@pytest.mark.parametrize("place", TAKE_A_CHANCE)
def test_a_chance_lies_between_0_and_1(place):
    call, words = TAKE_A_CHANCE[place]
    for bad in (4096, 1.0001, -0.1, nan, inf, 10**400, "0.5", [0.5]):
        with pytest.raises(ValueError, match=words):
            call(bad)
    assert call(Fraction(1, 2)) == call(np.float32(0.5)) == call(0.5)


@pytest.mark.parametrize("place", TAKE_A_WHOLE_NUMBER)
def test_attempts_and_finds_are_whole_and_not_negative(place):
    call, words = TAKE_A_WHOLE_NUMBER[place]
    for bad in (-1, 2.5, nan, inf, "3", [3]):
        with pytest.raises(ValueError, match=words):
            call(bad)
    assert call(3.0) == call(np.int64(3)) == call(3)


@pytest.mark.parametrize("name", TAKE_A_STATE)
def test_a_rule_and_its_state_are_checked(name):
    call, guaranteed = TAKE_A_STATE[name], typed_state(PITY, {"guaranteed": 1})
    with pytest.raises(ValueError, match="make_rule"):
        call(0.01, guaranteed)
    with pytest.raises(ValueError, match="typed_state"):
        call(PITY, {"pity": 3})
    with pytest.raises(ValueError, match="another rule"):
        call(FLAT, guaranteed)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: long_run_rate(0.01), "make_rule"),
        (lambda: long_run_rate([]), "make_rule"),
        (lambda: parse_rate(4096), "text"),
        (lambda: parse_rate([]), "text"),
        (lambda: make_rule(0.1, soft_pity=74), "pair"),
        (lambda: make_rule(0.1, soft_pity=(74,)), "pair"),
        (lambda: make_rule(0.1, soft_pity=(74, 0)), "more than 0%"),
        (lambda: make_rule(0.1, soft_pity=(74, 1e-100)), "10,000 steps"),
        (lambda: typed_state(PITY, [("pity", 3)]), "dictionary"),
        (lambda: typed_state(PITY, {3: 3}), "no state"),
        (lambda: chances_of(FLAT, 10**12 + 1), "attempts"),
    ],
)
def test_other_mistakes_are_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_the_ends_of_the_range_are_rates():
    assert [next_chance(make_rule(rate)) for rate in (0, 1)] == [0, 1]
