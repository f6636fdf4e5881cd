"""The opening sentences of `odds`, and its streaks."""

import pytest
from pytest import approx


def test_streaks_that_people_ask_about(huntui):
    assert huntui.json("odds --rate 75% --in-a-row 4 -n 4")["chance"] == 0.31640625
    assert huntui.json("odds --rate 50% --in-a-row 5 -n 20")["chance"] == 262_008 / 2**20
    sixes = huntui.json("odds --rate 1/6 --in-a-row 3")
    assert sixes["mean"] == approx(258, rel=1e-14) and "chance" not in sixes


def test_a_streak_is_of_attempts_that_give_the_target(huntui):
    assert huntui.json("odds --rate 50% --share 50% --in-a-row 2 -n 2")["chance"] == 1 / 16
    two_rolls = huntui.json("odds --preset osrs/tanzanite-fang --in-a-row 2 -n 2")
    assert two_rolls["chance"] == approx((1 - (1023 / 1024) ** 2) ** 2)


@pytest.mark.parametrize(
    ("arguments", "lead"),
    [
        ("--rate 1/6 --in-a-row 3", "It takes 258 attempts on average to get 3 hits in a row."),
        ("--rate 50% --in-a-row 5 -n 20", "of 5 hits in a row within 20 attempts is 24.99%."),
        ("--rate 1/4096 --in-a-row 2 -n 2", "is 1 in 16,777,216."),
        ("--rate 50% --in-a-row 5 -n 4", "is 0%."),
        ("--rate 100% --in-a-row 5", "It always takes 5 attempts"),
        ("--rate 0 --in-a-row 1", "nobody ever gets a hit."),
        ("--rate 1e-100 --in-a-row 2", "It takes 1e+200 attempts"),
        ("--rate 1e-100 --in-a-row 9", "It takes over 1e+308 attempts"),
        ("--rate 1/100", "have a find within 69 attempts, and 90% within 230."),
        ("--rate 100%", "Everyone has a find within 1 attempt."),
        ("--rate 95%", "At least 90% of hunters have a find within 1 attempt."),
        ("--deck 2/5 -k 3", "nobody ever gets 3 finds."),
        ("--rate 1/4096 -n 2 -k 2", "at least 2 finds in 2 attempts is 1 in 16,777,216."),
        ("--slot A=1/2 --slot B=1/2", "every target within 2 attempts, and 90% within 5."),
    ],
)
def test_the_opening_sentence_answers_the_question(huntui, arguments, lead):
    assert lead in " ".join(huntui(f"odds {arguments}").split("\n\n")[0].split())
    assert huntui.json(f"odds {arguments}")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--preset genshin/character --in-a-row 2", "flat odds"),
        ("--preset usum/sos --in-a-row 2", "flat odds"),
        ("--preset osrs/cerberus --in-a-row 2", "flat odds"),
        ("--rate 1% --spark 200 --in-a-row 2", "flat odds"),
        ("--deck 9/47 --in-a-row 2", "flat odds"),
        ("--rate 50% --in-a-row 0", "hits in a row must be from 1"),
        ("--rate 50% --in-a-row 2 -k 3", "not both"),
        ("--rate 50% --in-a-row 2 -n 1000000000001", "1,000,000,000,000"),
    ],
)
def test_a_streak_that_makes_no_sense_is_refused(huntui, arguments, words):
    assert words in huntui.refused(f"odds {arguments}")
