from datetime import timedelta
from fractions import Fraction

import pytest
from msgspec.structs import replace

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.hunt.origin import Origin
from huntui.reports.plan.remainder import Since, made_from, remainder, sharing_a_purse


def start(tracker, preset, *first):
    return tracker.create("A", tracker.catalog.odds(Recipe(preset)), *first)


@pytest.mark.parametrize(
    ("savings", "income", "since", "left"),
    [
        ("12k primos", "90/day", Since(0, 0), "12k primos"),
        ("12k primos + 30", "", Since(3, 10), "12,000 Primogems + 20 pulls"),
        ("12k primos + 30", "90/day", Since(2, 50), "8,980 Primogems"),
        ("30", "90 primos/day + 7/week", Since(2, 0), "180 Primogems + 32 pulls"),
        ("1600 primos", "160/day", Since(1, 50), "0 Primogems"),
        ("30", "", Since(0, 50), "0"),
        ("5h", "", Since(0, 150), "3h30"),
        ("5h", "2h/day", Since(9, 150), "5h"),
        ("", "2h/day", Since(0, 150), ""),
    ],
)
def test_what_is_left_of_a_budget(tracker, savings, income, since, left):
    hunt = start(tracker, "genshin/character")
    assert remainder(savings, income, since, hunt, tracker.catalog, Fraction(100)).savings == left


def test_only_attempts_on_later_days_are_spent(tracker, clock):
    hunt = start(tracker, "genshin/character", edits.start_at(40), edits.add(7))
    clock.skip(days=2)
    hunt = tracker.change(hunt.id, edits.add(10)).hunt
    assert made_from(hunt, clock().date() - timedelta(days=1)) == 10


def test_one_accounts_banners_share_a_purse(tracker):
    weapon, wild = start(tracker, "genshin/weapon"), start(tracker, "sv/wild")
    mine, other = (replace(weapon, origin=Origin("banner", "weapon", account=a)) for a in "12")
    assert sharing_a_purse(mine, [weapon, mine, other]) == [weapon, mine]
    assert sharing_a_purse(wild, [wild]) == []


@pytest.mark.parametrize(
    ("budget", "income", "pulls"),
    [
        ("1600 primos", "160/day", 20),
        ("1600 primos", "2 pulls/day", 30),
        ("1600 primos", "160 primos/day + 1/day", 30),
        ("10", "2/day", 30),
    ],
)
def test_an_income_with_no_unit_is_in_the_budgets_currency(huntui, budget, income, pulls):
    huntui("new A --preset genshin/character")
    plan = huntui.json("report plan --days 10 --budget", budget, "--income", income)
    assert plan["budget"] == pulls
