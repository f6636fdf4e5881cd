"""A radar's chain can break: forecasts allow for it, and the past keeps its real breaks."""

import pytest

from huntui.catalog.library import Catalog
from huntui.catalog.odds import Recipe
from huntui.hunt.chances import attempts_for_even_odds, chance_by_count, chance_so_far
from huntui.stats import attempts_until, typed_state

RADAR = Catalog().odds(Recipe("bdsp/radar")).rule


@pytest.mark.parametrize(
    ("rule", "key", "value"),
    [
        ("bdsp/radar", "mean", 315.910917),
        ("bdsp/radar", "median", 262),
        ("bdsp/radar --at chain=30", "mean", 216.833604),
        ("bdsp/radar --holds 100%", "mean", 135.868741),
        ("dppt/radar", "mean", 257.196939),
    ],
)
def test_the_wait_on_a_radar(huntui, rule, key, value):
    assert huntui.json(f"odds --preset {rule}")[key] == pytest.approx(value, abs=1e-6)


@pytest.mark.parametrize("rule", ["--rate 1%", "--preset sv/raid", "--preset osrs/zulrah"])
def test_holds_needs_a_chain(huntui, rule):
    assert "with a chain" in huntui.refused(f"odds {rule} --holds 90%")


def test_the_past_has_its_real_breaks_and_the_future_its_risk(huntui, tracker):
    for name, holds in (("Sure", "--holds 100%"), ("Usual", "")):
        for command in (f"new {name} --preset bdsp/radar {holds}", "add 12", "break", "add 30"):
            huntui(command)
    sure, usual = (tracker.hunt(tracker.pick(name)) for name in ("Sure", "Usual"))
    so_far = chance_so_far(sure)
    assert chance_so_far(usual) == so_far
    wait = attempts_until(RADAR, 1, typed_state(RADAR, {"chain": 30}))
    assert attempts_for_even_odds(usual) == wait.quantile(0.5) > attempts_for_even_odds(sure)
    *_, now, later = chance_by_count(usual).chances_by([12, 42, 142])
    assert (now, later) == pytest.approx((so_far, so_far + (1 - so_far) * wait.by(100)))


def test_a_break_is_bad_luck_and_goes_on_the_record(huntui):
    for command in ("new R --preset bdsp/radar", "add 10", "break", "add 60", "found"):
        huntui(command)
    luck = huntui.json("report luck")
    assert luck["attempts_ahead"] == pytest.approx(315.910917 - 70)
    assert (luck["breaks"], luck["longest_chain"], luck["chain_held"]) == (1, 60, 49 / 50)
    assert "Best chain 60, 1 break; held 49 of 50 times" in huntui("report luck")


def test_a_typed_chance_stays_until_the_method_changes(huntui, tracker):
    def holds_after(command):
        huntui(command)
        return tracker.hunt(tracker.pick("R")).odds.rule.holds

    assert holds_after("new R --preset xy/radar --holds 100%") == 1
    assert holds_after("set --with charm") == 1
    assert holds_after("set --holds off") == 0.93
    assert holds_after("set --holds 80%") == 0.8
    assert holds_after("set --preset dppt/radar") == 0.98
