"""Will I have it by the banner's end?"""

from datetime import datetime, timedelta
from fractions import Fraction
from functools import cache

import pytest
from pytest import approx

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.reading import typed_day
from huntui.reports.plan.budget import Typed
from huntui.reports.plan.goals import Goal
from huntui.reports.plan.report import plan_report

FURINA = "new Furina --preset genshin/character --at pity=33 --at guaranteed --copies 2"
PLAN = "report plan --budget '12,000 Primogems' --income '90 Primogems/day'"


def in_days(days):
    return str(datetime.now().astimezone().date() + timedelta(days=days))


def test_two_copies_by_the_banners_end(huntui):
    huntui(FURINA)
    plan = huntui.json(f"{PLAN} --days 40")
    assert (plan["budget"], plan["sure"]) == (97, 237)
    odds = "odds --preset genshin/character --at pity=33 --at guaranteed -k 2 -n 97"
    assert plan["chance"] == approx(huntui.json(odds)["at_least"])
    each = [(copy["chance"], copy["sure"]) for copy in plan["each_copy"]]
    assert each == [(1, 57), (plan["chance"], 237)]
    assert huntui.json(f"{PLAN} --by {in_days(40)}") == plan
    text = huntui(f"{PLAN} --days 40")
    assert "your chance of having both copies is 20.57%." in text.splitlines()[1]
    assert "pity 33 of 90, guaranteed" in text and "The chance by each day" in text


def test_each_day_is_the_first_that_passes_its_chance(huntui):
    huntui(FURINA)
    plan = huntui.json(f"{PLAN} --days 40")
    for name, chance in (("median", 0.5), ("p90", 0.9), ("sure", 1)):
        day = plan["days_until"][name]
        before, on = (huntui.json(f"{PLAN} --days {n}")["chance"] for n in (day - 1, day))
        assert before < chance <= on
        assert plan["dates"][name] == in_days(day)


@pytest.mark.parametrize(
    ("preset", "options", "attempts"),
    [
        ("genshin/character", "--budget '16k primos'", 100),
        ("genshin/character", "--budget '12800 Primogems + 30'", 110),
        ("genshin/character", "--budget '1 wish+2 Fates + 80 PRIMOS + 80 primo'", 4),
        ("genshin/character", "--budget '16 000 prim + 5 p + 160 currency'", 106),
        ("genshin/character", "--budget '100 primos' --income '60 primos a day' --days 1", 1),
        ("hsr/character", "--income '60 jades daily + 5 passes/month' --days 30", 16),
        ("zzz/agent", "--budget '1.6k polys' --income '160 polys + 1/2 weeks' --days 28", 14),
        ("fgo/rate-up", "--budget '900 Saint Quartz'", 330),
        ("fgo/rate-up", "--budget '15 sq' --income '3 sq/day' --days 5", 11),
        ("fgo/rate-up", "--budget '330 summons'", 330),
        ("sv/wild", "--budget 1.5k", 1500),
        ("sv/wild", "--budget 1.500", 1500),
        ("sv/wild", "--budget 1e+3", 1000),
        ("sv/wild", "--income 8/week --days 10", 11),
        ("sv/wild", "--budget 2,5h --income '30 min/day' --days 3 --pace 120/h", 480),
        ("sv/wild", "--income 1h30/day --days 2 --pace 0.7", 2),
        ("osrs/cerberus", "--budget '1k kc + 5kills'", 1005),
    ],
)
def test_what_a_budget_buys(huntui, preset, options, attempts):
    huntui(f"new A --preset {preset}")
    assert huntui.json(f"report plan {options}")["budget"] == attempts
    assert f"With {attempts:,} " in huntui(f"report plan {options}")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--budget '5 jades'", 'not "jades"'),
        ("--budget '5 +'", "each side"),
        ("--budget '9 + -5'", "below 0"),
        ("--budget lots", "is no amount"),
        ("--budget 1.5", "whole number"),
        ("--budget 1e99", "from 0 to"),
        ("--income 1e99/day --days 0", "from 0 to"),
        ("--income 8 --days 3", "how often"),
        ("--income 8/moon --days 3", 'not "moon"'),
        ("--income '8/0 days' --days 3", "each day, week"),
        ("--income 25h/day --days 3 --pace 9", "24 hours"),
        ("--income 2h/day --days 3", "needs a pace"),
        ("--income 8/week", "needs an end"),
        ("--days 3", "--income"),
        ("--income 8/week --days -1", "days ahead"),
        ("--income 8/week --by 9999-12-31", "Deadline"),
        ("--income 8/week --by 2020-01-01", "has passed"),
        ("--income 8/week --by soon", "no such date"),
        ("--pace 0", "attempts in an hour"),
    ],
)
def test_a_mistake_is_named(huntui, options, words):
    huntui(FURINA)
    assert words in huntui.refused(f"report plan {options}")


@pytest.mark.parametrize(
    ("hunt", "sure"),
    [
        ("--rate 1/2", None),
        ("--item A=1/5", None),
        ("--preset genshin/four-star", None),
        ("--preset genshin/character --at radiance=3", 90),
        ("--preset genshin/weapon", 160),
        ("--preset genshin/weapon --at fate=1", 80),
        ("--preset blue-archive/rate-up --start 50 --copies 2", 350),
        ("--preset fgo/rate-up", 330),
        ("--preset fgo/rate-up --copies 2", None),
        ("--preset arknights/any", 99),
        ("--preset arknights/rate-up", 249),
        ("--deck 9/47 --copies 2", 40),
    ],
)
def test_the_attempts_that_make_it_sure(huntui, hunt, sure):
    huntui(f"new A {hunt}")
    plan = huntui.json("report plan --budget 100k")
    assert (plan["sure"], plan["chance"] == 1) == (sure, sure is not None)


@pytest.mark.parametrize("spark", [4, 7, 11])
def test_each_copy_agrees_with_playing_every_path(huntui, spark):
    @cache
    def chance(copies, left, pity=0, guaranteed=False, pulls=0):
        if copies <= 0 or not left:
            return Fraction(copies <= 0)
        hit = 1 if pity == 2 else Fraction(1, 4)
        won, pulls = 1 if guaranteed else Fraction(1, 2), pulls + 1
        copies -= pulls % spark == 0
        return (
            hit * won * chance(copies - 1, left - 1, 0, False, pulls)
            + hit * (1 - won) * chance(copies, left - 1, 0, True, pulls)
            + (1 - hit) * chance(copies, left - 1, (pity + 1) % 3, guaranteed, pulls)
        )

    huntui(f"new A --rate 1/4 --hard-pity 3 --featured 50% --spark {spark} --copies 4")
    copies = huntui.json("report plan --budget 9")["each_copy"]
    assert [each["chance"] for each in copies] == approx([chance(k, 9) for k in (1, 2, 3, 4)])
    sure = [next(n for n in range(99) if chance(k, n) == 1) for k in (1, 2, 3, 4)]
    assert [each["sure"] for each in copies] == sure


def test_several_hunts_add_up_but_spend_one_pity_once(huntui):
    huntui(FURINA)
    huntui("new Sword --preset genshin/weapon")
    huntui("new Next --after Furina")
    huntui("new Flat --rate 1%")
    plan = huntui.json("report plan --hunt Furina --hunt Sword")
    assert [each["sure"] for each in plan["each_copy"]] == [57, 237, plan["sure"]] == [57, 237, 397]
    assert huntui.json("report plan --hunt Furina --copies 1 --hunt Next --copies 1")["sure"] == 237
    assert huntui.json("report plan --hunt Furina --hunt Flat")["sure"] is None


def test_hours_a_day_use_the_measured_pace_unless_one_is_typed(tracker, clock):
    hunt = tracker.create("A", tracker.catalog.odds(Recipe("sv/wild")), edits.add(0))
    for _ in range(11):
        hunt = tracker.change(hunt.id, edits.press).hunt
        clock.skip(seconds=30)
    for pace, attempts in (("", 2400), ("60", 1200)):
        typed = Typed(income="2h/day", days="10", pace=pace)
        report = plan_report([Goal.of(hunt)], tracker.catalog, typed, clock())
        assert report.data["budget"] == attempts
        by_day = [1 - (4095 / 4096) ** (attempts // 10 * day) for day in (0, 1, 10)]
        assert report.charts[0].heights((-1, 0, 1, 10)) == approx(by_day)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("10 Apr", "2026-04-10"), ("march 1", "2026-03-01"), ("Feb 4", "2027-02-04")],
)
def test_a_deadline_may_be_written_as_the_plan_writes_it(typed, meant):
    assert str(typed_day(typed, datetime(2026, 3, 1, 12).astimezone())) == meant
