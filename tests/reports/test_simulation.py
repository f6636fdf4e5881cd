"""Things do not even out, and the axis that shows it."""

from math import pi, sqrt
from xml.etree import ElementTree

import pytest
from pytest import approx

from huntui.reports.render.drawing import GUTTER, draw_lines
from huntui.reports.render.svg import as_svg
from huntui.reports.report import Lines, Report
from huntui.stats.inference.simulation import simulate
from huntui.stats.model.rule import make_rule
from huntui.stats.model.state import State

DECADES = Lines("", [1, 2], [[1, 1], [0.1, 0.1], [0.001, 0.001], [0, 0]], 0.01, "", True)


def words(huntui, arguments):
    return " ".join(huntui(f"simulate --seed 1 {arguments}").split())


@pytest.mark.parametrize(
    ("arguments", "released"),
    [
        ("--rate 0.6% --hard-pity 90", {"rate": 0.014284, "stddev": 0.0007827914256731372}),
        ("--preset genshin/character --draws 777", {"rate": 0.01051909051909052}),
        ("--deck 9/47", {"rate": 0.191484}),
        ("--preset osrs/cerberus", {"mean": 3917.62, "median": 2963}),
    ],
)
def test_a_seed_gives_the_figures_that_it_always_gave(huntui, arguments, released):
    data = huntui.json(f"simulate --seed 1 {arguments}")
    assert {key: data[key] for key in released} == approx(released, rel=1e-12)


def test_a_coins_gap_grows_as_the_root_while_its_share_settles(huntui):
    gaps = huntui.json("simulate --rate 50% --seed 1")["gaps"]
    assert [row["attempts"] for row in gaps] == [50, 500, 5000]
    for row in gaps:
        assert row["finds_gap"] == approx(sqrt(row["attempts"] / (2 * pi)), rel=0.2)
        assert row["rate_gap"] == approx(row["finds_gap"] / row["attempts"])
    text = words(huntui, "--rate 50%")
    assert "the share settled, but" in text and "Things do not even out" in text


@pytest.mark.parametrize("rule", ["--preset genshin/character --at pity=70", "--preset usum/sos"])
def test_gaps_are_from_the_exact_finds_at_each_point(huntui, rule):
    data = huntui.json(f"simulate {rule} --draws 1000 --trials 1 --seed 1")
    for row in data["gaps"]:
        exact = huntui.json(f"odds {rule} -n {row['attempts']}")["expected_finds"]
        assert row["expected_finds"] == approx(exact)
    assert data["gaps"][-1]["rate_gap"] == approx(abs(data["rate"] - data["exact_rate"]))


@pytest.mark.parametrize(
    "arguments", ["--deck 9/47", "--rate 0", "--rate 100%", "--rate 50% --draws 1", "--rate 1e-100"]
)
def test_no_growth_is_claimed_where_there_is_none(huntui, tmp_path, arguments):
    text = words(huntui, f"{arguments} --plot {(tmp_path / 'plot.svg').as_posix()}")
    assert "grew" not in text and "do not even out" not in text
    assert ("A deck does even out" in text) == ("deck" in arguments)
    assert ElementTree.parse(tmp_path / "plot.svg").findall(".//{*}polyline")


def test_a_share_that_rests_on_a_find_or_two_has_not_settled(huntui):
    text = words(huntui, "--rate 1/4096")
    assert "grew from" in text and "settled" not in text


def test_a_table_shows_it_for_its_commonest_target(huntui):
    text = words(huntui, "--slot A=1/50 --slot B=1/5 --slot C=1/2 --have C")
    assert "for B alone" in text and "exact 20%" in text and "do not even out" in text


def test_under_pity_it_tells_what_finds_took_and_how_often_the_cap_came(huntui):
    rule = "--rate 0.6% --hard-pity 90"
    share = huntui.json(f"simulate {rule} --seed 1")["hard_pity_share"]
    assert share == approx(0.994**89, abs=0.015)
    text = words(huntui, rule)
    assert "Hard pity reached" in text and text.index("Final rates") < text.index("each find took")
    assert "hard_pity_share" not in huntui.json("simulate --rate 1% --draws 10")
    assert huntui.json("simulate --rate 0 --hard-pity 9 --draws 8")["hard_pity_share"] is None


def test_each_wait_runs_from_the_find_before():
    tally = simulate(make_rule(0, hard_pity=10), State(7), attempts=25, trials=2, seed=1).pity
    assert (tally.waits, tally.hits, tally.hits_at_cap) == ({3: 2, 10: 4}, 6, 6)


def test_each_tenfold_rate_is_one_step_up_and_zero_is_on_the_axis():
    rows = ["".join(text for text, _ in row) for row in draw_lines(DECADES, 30, 9)][:-1]
    drawn = {y: row[:GUTTER].strip() for y, row in enumerate(rows) if row.strip()}
    assert drawn == {0: "100%", 2: "", 4: "1%", 6: "0.1%", 7: "0%"}
    assert rows[-1].endswith("⠒⠒") and rows[4].endswith("━━━") and set(rows[2].strip()) == {"⠉"}
    picture = ElementTree.fromstring(as_svg(Report("", "", [DECADES])))
    downs = [float(each.get("points").split(",")[-1]) for each in picture.findall(".//{*}polyline")]
    assert downs == approx([0, 200 / 3, 200, 220], abs=0.1)
