"""The luck, lifetime and time reports, against values worked by hand."""

from pathlib import Path

import pytest
from pytest import approx

SAMPLE = Path(__file__).parents[1] / "exchange/samples/paimon-moe.json"


@pytest.fixture
def ahead(huntui):
    def after(*commands):
        for command in commands:
            huntui(command)
        return huntui.json("report luck")["attempts_ahead"]

    return after


@pytest.fixture
def words(huntui):
    return lambda report: " ".join(huntui(f"report {report}").split())


def test_built_up_pity_counts(huntui, ahead, words):
    huntui("import", SAMPLE)
    assert ahead() == approx(84.457, abs=5e-4)
    assert "You are 84 pulls ahead of the average hunter." in words("lifetime")
    for report in ("luck", "lifetime"):
        assert (
            "Average pity 28.5 over 4 hits, against 62.3 expected "
            "50/50s 1 won, 2 lost, 1 guaranteed Cost 31,040 Primogems"
        ) in words(report)
        data = huntui.json(f"report {report}")
        assert [data[key] for key in ("average_pity", "won", "lost")] == [28.5, 1, 2]
        assert data["cost"] == {"Primogems": 194 * 160}


@pytest.mark.parametrize("find", ["found", "found --failed"])
def test_a_flat_find(ahead, words, find):
    assert ahead("new A --rate 1/100 --start 40") == approx(-40)
    assert "You are 40 attempts behind the average hunter." in words("lifetime")
    assert ahead(find) == approx(60)
    assert "You are 60 attempts ahead of the average hunter." in words("lifetime")


def test_hunts_at_different_odds_add_up_in_finds(huntui, ahead, words):
    pulls = ("add 80", "found", "add 12", "found", "add 30")
    assert ahead("new S --preset genshin/standard --copies 3", *pulls) == approx(
        23.245873, abs=5e-7
    )
    assert huntui.json("report lifetime")["finds_ahead"] == approx(0.373144, abs=5e-7)
    huntui("new A --rate 1/100 --start 140")
    life = huntui.json("report lifetime")
    assert life["finds_ahead"] == approx(0.373144 - 1.4, abs=5e-7)
    assert sorted(h["finds_ahead"] for h in life["hunts"]) == approx([-1.4, 0.373144], abs=5e-7)
    assert "you are 1.03 finds behind the average hunter." in words("lifetime")


def test_each_stretch_has_its_own_odds(huntui, ahead):
    assert ahead("new A --rate 1/100 --start 50", "set --rate 1/10", "add 4", "found") == approx(
        -44
    )
    assert huntui.json("report lifetime")["finds_ahead"] == approx(-0.5 + 0.6)


def test_a_spark_ends_its_wait_when_it_is_earned(ahead):
    assert ahead("new A --rate 1/2 --spark 3 --copies 9 --start 3") == approx(1.75 - 3)
    before = ahead("add 1")
    assert before == approx(1.75 - 3 + 1.75 - 1 - 1.5)
    assert ahead("found --spark") == approx(before)


def test_a_typed_state_is_no_luck(ahead):
    before = ahead("new F --preset genshin/character", "add 20")
    assert ahead("set --at guaranteed=1") == approx(before)


def test_each_banner_is_scored_apart(ahead):
    character, weapon = "--preset genshin/character", "--preset genshin/weapon"
    apart = ahead(f"new C {character}", "add 70", "phase", "add 30") + ahead(
        f"new W {weapon}", "add 50"
    )
    switches = (f"set {weapon}", "add 50", f"set {character}", "add 30")
    assert ahead(f"new Both {character}", "add 70", "phase", *switches) == approx(apart)


def test_the_next_target_counts_each_pull_once(ahead):
    pulls = ("add 80", "found --ago 6")
    apart = ahead("new A --preset genshin/character", *pulls) + ahead("new B --after A", "add 70")
    assert ahead("new C --preset genshin/character --copies 2", *pulls, "add 70") == approx(apart)


def test_a_table_adds_up_its_targets(huntui, ahead):
    table = "--slot Hilt=1/10 --slot Junk=1/2 --item Pet=1/20 --want Hilt=2 --want Pet"
    assert ahead(f"new Held {table} --have Hilt", "add 5") == approx(-10)
    assert ahead(f"new B {table} --start 30 --have Hilt=2") == approx(20 - 60)
    assert ahead("add 5", "found --name Junk") == approx(20 - 70)
    assert ahead("found --name Hilt", "found --name Pet") == approx(30 + 20 - 70)
    assert ahead("found --name Pet") == approx(30 + 40 - 70)
    luck = huntui.json("report luck")
    assert [target["attempts_ahead"] for target in luck["targets"]] == approx([-5, 5])
    assert luck["finds_ahead"] == approx(-0.5 + 0.25)


def test_no_finite_mean_adds_nothing(ahead, words):
    assert ahead("new D --deck 1/9 --copies 2 --start 2", "found") == approx(3)
    assert ahead("add 4") == approx(3)
    assert "no known mean wait" in words("lifetime")


def test_a_missed_hit_is_pointed_out(huntui, words):
    huntui("new F --preset genshin/character --start 120")
    assert "Until it is marked" in words("luck")
    huntui("found")
    assert huntui.json("report luck")["average_pity"] is None


@pytest.mark.parametrize(("holds", "set_back"), [("100%", 0), ("93%", 315.910917 - 99)])
def test_chains(huntui, ahead, words, holds, set_back):
    before = ahead(f"new R --preset bdsp/radar --holds {holds} --start 40")
    assert ahead("add 8 --reroll") == approx(before - 8)
    assert ahead("break") == approx(before - 8 - set_back)
    ahead("add 12", "break", "add 3")
    assert "Chains Best chain 40, 2 breaks; held 54 of 55 times" in words("luck")
    assert [huntui.json("report lifetime")[key] for key in ("breaks", "longest_chain")] == [2, 40]


def test_free_summons_cost_nothing(huntui):
    huntui("new S --preset fgo/rate-up --start 22")
    assert huntui.json("report luck")["cost"] == {"Saint Quartz": 60}


def test_even_odds_and_to_go_are_told_apart(huntui, words):
    huntui("new A --rate 1/100")
    assert "Even odds" not in words("luck") and "too early" in words("luck")
    huntui("add 40")
    above_the_chart = words("luck").partition("When hunters find it")[0]
    assert "Even odds in 69 more: your own chance" in above_the_chart
    assert "29 to go: it counts those who have it already" in above_the_chart


def test_nothing_untimed_is_padded(huntui, words):
    huntui("new A --rate 1/100")
    huntui("add 40")
    assert "You have counted 40 attempts on 1 day, none of them timed." in words("time")
    for report in ("luck", "lifetime", "time"):
        for filler in ("no pace", " 0 s", "0 sittings", "0 phases"):
            assert filler not in words(report)
