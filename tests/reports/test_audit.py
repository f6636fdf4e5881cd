"""What audits say: of community size, and of results in order."""

import json

import numpy as np
import pytest

from huntui.reports.render.json_text import as_json


def words(huntui, *command):
    return " ".join(huntui(*command).split())


def test_no_figure_can_break_json():
    data = {np.int64(1): [np.bool_(True), np.float32("nan"), (float("inf"),)], "a": np.arange(2)}
    assert json.loads(as_json(data)) == {"1": [True, None, [None]], "a": [0, 1]}


@pytest.mark.parametrize(
    ("numbers", "verdict", "approximation", "said"),
    [
        ("-n 12500 -k 201", "consistent", "normal-interval", "normal approximation"),
        ("-n 4842265 -k 77728", "consistent", "pearson-iii", "Pearson type III"),
        ("-n 140688 -k 2316", "inconsistent", "pearson-iii", "too high"),
        ("-n 5000000 -k 3", "inconsistent", "pearson-iii", "The rate looks too low"),
        ("-n 500 -k 8", "consistent", None, "Nothing looks wrong"),
    ],
)
def test_audits_of_real_size(huntui, numbers, verdict, approximation, said):
    command = f"audit --preset genshin/standard {numbers}"
    data = huntui.json(command)
    assert (data["verdict"], data["approximation"]) == (verdict, approximation)
    assert said in words(huntui, command)


def test_attempts_to_notice_are_not_rounded_below_what_it_takes(huntui):
    assert huntui.json("audit --rate 10% -n 10000 -k 880")["attempts_to_notice_low"] == 244


def test_taking_turns_fits_the_rate_but_not_chance(huntui, tmp_path):
    (path := tmp_path / "flips.txt").write_text("H T " * 20, "utf-8")
    data = huntui.json("audit --rate 50%", path)
    assert data["verdict"] == "consistent" and data["streaks_p_value"] < 0.01
    assert (data["hit_after_hit"], data["hit_after_miss"]) == (0, 1)
    said = words(huntui, "audit --rate 50%", path)
    assert "take turns" in said and "After a miss a hit 19 of 19 times" in said


@pytest.mark.parametrize(
    ("rule", "results", "answer", "due"),
    [
        ("--rate 50%", "HHTHTTTHHTHHTTHT", "no sign that the past", "nothing is ever due"),
        ("--rate 50%", "H" * 10 + "T" * 10, "come in streaks", "may not follow those odds"),
        ("--rate 50%", "H", "too few", "nothing came after one"),
        ("--rate 50%", "H" * 20, "does not fit", "nothing is ever due"),
        ("--rate 1%", "T" * 20, "too few", "nothing is ever due"),
        ("--rate 10% --hard-pity 5", "TTTTHTTH", "past does matter", "sure within 5"),
        ("--rate 10% --hard-pity 5", "HTTTTTH", "5 misses in a row cannot", "does come due"),
        ("--rate 10% --featured 50%", "TTH", "past does matter", "With a guarantee"),
        ("--rate 10% --spark 9", "TTH", "past does matter", "at the spark"),
        ("--deck 2/10", "TTH", "past does matter", "fewer blanks"),
        ("--preset xy/fishing", "TTT", "too few", "makes nothing due"),
    ],
)
def test_it_says_whether_anything_is_due(huntui, rule, results, answer, due):
    said = words(huntui, f"audit {rule} {results}")
    assert answer in said and due in said


@pytest.mark.parametrize(
    ("finds", "tails", "answer"),
    [
        (0, (0.121577, 1), "12.2% of testers, or 1 in 8, see no drop in 20 kills."),
        (1, (0.391747, 0.878423), "39.2% of testers, or 1 in 3, see 1 drop or fewer in 20 kills."),
        (4, (0.956826, 0.132953), "13.3% of testers, or 1 in 8, see 4 drops or more in 20 kills."),
        (20, (1, 0), "Fewer than 1 in 1,000,000,000 testers see 20 drops or more in 20 kills."),
    ],
)
def test_the_plain_answer_comes_first(huntui, finds, tails, answer):
    command = f"audit --rate 10% --unit kills -n 20 -k {finds}"
    data = huntui.json(command)
    assert (data["at_most"], data["at_least"]) == pytest.approx(tails, abs=1e-6)
    assert " ".join(huntui(command).splitlines()[1:]).startswith(answer)


def test_only_what_pity_rules_out_has_no_chance(huntui):
    assert huntui.json("audit --rate 1% --hard-pity 90 -n 90 -k 0")["at_most"] == 0
    assert huntui.json("audit --rate 50% -n 5000 -k 0")["at_most"] > 0


def test_a_hunt_that_stopped_at_a_late_find_is_told_how_many_go_that_dry(huntui):
    for command in ("new A --rate 1% --start 300", "found"):
        huntui(command)
    assert "4.9% of testers, or 1 in 20, see no find in 300" in huntui("report audit")
