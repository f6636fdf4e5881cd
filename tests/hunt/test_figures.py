from math import prod

import pytest
from pytest import approx


def test_each_attempt_is_scored_at_its_own_odds(huntui):
    huntui("new A --preset sv/wild --start 3000")
    huntui("set --with charm")
    assert "76.89%" in huntui("add 1000")
    assert "94.66%" in huntui("set --from-start")
    assert "76.89%" in huntui("undo")
    assert huntui.json("set --with charm=off --ago 400")["chance_so_far"] == approx(
        1 - (4095 / 4096) ** (3400 + 3 * 600)
    )


def test_trying_a_modifier_costs_nothing(huntui):
    huntui("new A --preset sv/wild --start 10")
    huntui("set --with charm")
    huntui("set --with charm=off")
    huntui("add 5")
    assert [each["attempts"] for each in huntui.json("report luck")["stretches"]] == [15]
    assert huntui.json("journal") == []


@pytest.mark.parametrize("attempts", [40_000, 10**9])
def test_a_long_hunt_never_shows_100_percent(huntui, attempts):
    assert huntui.json(f"new A --start {attempts}")["chance_so_far"] < 1
    assert ">99.99%" in huntui("show") and "100" not in huntui("show").replace(f"{attempts:,}", "")


def test_three_times_the_odds(huntui):
    huntui("new A --start 12288")
    assert "1 in 20 go this dry" in huntui("show")


def test_a_lost_fifty_fifty(huntui):
    huntui("new F --preset genshin/character")
    before_phase = huntui.json("add 76")
    after_phase = huntui.json("phase")
    hunt = huntui.json("add 10")
    assert (hunt["count"], hunt["state"]) == (86, {"pity": 10, "guaranteed": 1, "radiance": 2})
    assert hunt["chance_so_far"] == approx(0.5768, abs=5e-5)
    assert "Pity 10 of 90, guaranteed, at most 80 more" in huntui("show")
    found = huntui.json("found --ago 3")
    assert (found["status"], found["count"], found["total"]) == ("found", 83, 86)
    assert (found["finds"][0]["attempts"], found["state"]["pity"]) == (83, 3)
    assert [huntui.json("undo") for _ in range(3)] == [hunt, after_phase, before_phase]


def test_hits_in_a_ten_pull_may_be_marked_in_any_order(huntui):
    states = []
    for marks in (["phase --ago 7", "found --ago 2"], ["found --ago 2", "phase --ago 7"]):
        huntui("new F --preset genshin/character --step 10")
        huntui("add")
        states.append([huntui.json(mark) for mark in marks][-1]["state"])
    assert states == [{"pity": 2, "guaranteed": 0, "radiance": 2}] * 2


def test_a_broken_chain_keeps_the_count(huntui):
    huntui("new S --preset usum/sos --start 40")
    huntui("break")
    hunt = huntui.json("add 15")
    rolls = [1 + 4 * sum(n >= step for step in (11, 21, 31)) for n in [*range(40), *range(15)]]
    assert (hunt["count"], hunt["state"]) == (55, {"chain": 15})
    assert hunt["chance_so_far"] == approx(1 - prod((4095 / 4096) ** each for each in rolls))
    typed = huntui.json("new T --preset usum/sos --start 55 --at chain=15")
    assert typed["chance_so_far"] == approx(hunt["chance_so_far"])


def test_a_hit_does_not_reset_a_chain(huntui):
    huntui("new S --preset usum/sos --start 40 --endless")
    assert huntui.json("found")["state"] == {"chain": 40}


def test_rerolls_add_patches_but_no_chain(huntui):
    huntui("new R --preset bdsp/radar --at chain=39")
    huntui("add --reroll")
    hunt = huntui.json("add 6 --reroll")
    assert (hunt["count"], hunt["state"]) == (10, {"chain": 39})
    assert hunt["chance_so_far"] == approx(1 - (199 / 200) ** 10)


def test_an_endless_hunt_starts_its_count_again(huntui):
    huntui("new E --rate 1/100 --endless --start 100")
    huntui("found")
    hunt = huntui.json("add 100")
    assert (hunt["count"], hunt["total"], hunt["status"]) == (100, 200, "hunting")
    assert hunt["chance_so_far"] == approx(0.6340, abs=5e-5)
    assert huntui.json("add -500")["total"] == 100


def test_a_failed_find_counts_for_luck_but_not_as_a_copy(huntui):
    huntui("new C --copies 2 --start 5")
    statuses = []
    for mark in ("found --failed", "found", "found"):
        huntui("add")
        statuses.append(huntui.json(mark)["status"])
    assert statuses == ["hunting", "hunting", "found"]
    assert huntui.json("report lifetime")["finds"] == 3
    assert "finished" in huntui.refused("add")


def test_taking_off_takes_the_marks_on_those_attempts(huntui):
    huntui("new F --preset genshin/character --start 50")
    huntui("phase")
    hunt = huntui.json("add -1")
    assert (hunt["phases"], hunt["state"]["pity"], hunt["state"]["guaranteed"]) == (0, 49, 0)


def test_setting_the_count_moves_pity_but_not_today(huntui):
    assert huntui.json("new F --preset genshin/character --start 30")["today"] == 0
    huntui("add")
    hunt = huntui.json("set --count 60")
    assert (hunt["state"]["pity"], hunt["today"]) == (60, 1)


def test_a_typed_state_is_the_state_after_the_start(huntui):
    hunt = huntui.json("new F --preset genshin/character --start 10 --at pity=75 --at guaranteed=1")
    odds = huntui.json("odds --preset genshin/character --at pity=65 --at guaranteed=1 -n 10")
    assert hunt["state"] == {"pity": 75, "guaranteed": 1, "radiance": 1}
    assert hunt["chance_so_far"] == approx(odds["at_least"])


def test_a_state_typed_with_new_odds_is_meant_for_them(huntui):
    huntui("new F --start 5")
    assert huntui.json("set --preset hsr/character --at pity=70")["state"]["pity"] == 70
    assert huntui.json("add")["state"]["pity"] == 71


def test_a_spark_changes_neither_pity_nor_guarantee(huntui):
    huntui("new S --rate 1% --hard-pity 90 --featured 50% --spark 50 --endless --start 20")
    huntui("phase")
    assert huntui.json("add 30")["chance_so_far"] == 1
    assert huntui.json("found")["state"] == {"pity": 30, "guaranteed": 1, "pulls": 0}


@pytest.mark.parametrize("rule", ["--preset genshin/character", "--deck 2/90"])
def test_counting_past_a_sure_hit_keeps_every_press_and_asks(huntui, rule):
    huntui(f"new F {rule} --start 88")
    assert huntui.run("add").err == ""
    code, _, notice = huntui.run("add 500")
    assert code == 0 and "missed" in notice
    assert huntui.json("show")["count"] == 589
    for report in ("luck", "lifetime", "time", "plan", "audit"):
        assert "nan" not in huntui(f"report {report}").lower().split()
        assert huntui.json(f"report {report}")


def test_expected_finds_follow_the_state_at_the_time(huntui):
    huntui("new F --rate 10% --hard-pity 5 --featured 50% --endless --start 5")
    huntui("phase")
    huntui("add 2")
    assert huntui.json("report lifetime")["expected_finds"] == approx(0.5 * 1.4 + 0.2)


def test_a_slow_rule_is_still_exact_after_many_attempts(huntui):
    rule = "--rate 0.6% --hard-pity 90 --share 0.1%"
    chance = huntui.json(f"new F {rule} --start 50000")["chance_so_far"]
    assert chance == approx(huntui.json(f"odds {rule} -n 50000")["at_least"], rel=1e-9)


def test_attempts_added_with_new_odds_are_made_at_them(huntui):
    huntui("new A")
    hunt = huntui.json("set --preset sv/egg --with masuda --count 600")
    assert hunt["chance_so_far"] == approx(1 - (4095 / 4096) ** 3600)
    assert huntui.json("set --preset genshin/character --count 670")["state"]["pity"] == 70


def test_attempts_with_an_unmarked_hit_among_them_are_expected_at_the_long_run_rate(huntui):
    huntui("new G --preset genshin/standard --start 300 --at pity=20 --endless")
    assert huntui.json("report lifetime")["expected_finds"] == approx(280 / 62.29733204 + 0.12)


def test_a_second_find_on_one_attempt_is_no_feat_of_luck(huntui):
    huntui("new T --preset osrs/tanzanite-fang --endless --start 500")
    huntui("found")
    assert "same kill" in huntui("found")
    assert huntui.json("report lifetime")["luckiest_find"]["attempts"] == 500
    assert "already marked" in huntui.refused("found")


def test_a_spark_taken_late_changes_no_pity(huntui):
    huntui("new S --preset arknights/limited --copies 3 --at pulls=290 --at pity=40")
    assert "spark" in huntui.run("add 12").err
    assert huntui.json("found --spark")["state"] == {"pity": 52, "pulls": 302}


def test_the_winning_count_is_that_of_the_last_copy(huntui):
    huntui("new A --start 100")
    huntui("found --ago 10")
    assert huntui.json("found --failed --ago 5")["count"] == 90
