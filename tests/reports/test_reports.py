import re
from xml.etree import ElementTree

import pytest
from pytest import approx

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.reports.charts import chart_view, cumulative_chart, finds_chart, when_chart
from huntui.reports.luck import luck_report
from huntui.reports.plan.budget import Typed
from huntui.reports.plan.goals import Goal
from huntui.reports.plan.report import plan_report
from huntui.reports.render.drawing import draw, fit
from huntui.reports.render.svg import as_svg
from huntui.reports.render.text import as_text
from huntui.reports.time_spent import time_report
from huntui.stats import chances_of

REPORTS = ("luck", "lifetime", "time", "plan", "audit")


def hunt_at(tracker, count, preset=""):
    return tracker.create("A <&>", tracker.catalog.odds(Recipe(preset)), edits.add(count))


@pytest.mark.parametrize(
    ("characters", "weapons", "figures"),
    [(7, 5, (1069.747, 1072, 1237)), (3, 1, (359.083, 363, 455))],
)
def test_a_plan_for_two_banners(huntui, characters, weapons, figures):
    huntui("new C --preset genshin/character")
    huntui("new W --preset genshin/weapon")
    command = f"report plan --hunt c --copies {characters} --hunt w --copies {weapons}"
    plan = huntui.json(command, "--budget", f"{figures[1] * 160} primogems")
    assert (plan["mean"], plan["median"], plan["p90"]) == approx(figures, abs=5e-4)
    assert plan["chance"] >= 0.5 > huntui.json(command, "--budget", figures[1] - 1)["chance"]
    assert huntui.json(command, "--budget", 2500)["chance"] == 1


def test_hours_come_from_the_pace(tracker, clock):
    hunt = hunt_at(tracker, 0, "sv/wild")
    for _ in range(11):
        hunt = tracker.change(hunt.id, edits.press).hunt
        clock.skip(seconds=30)
    report = plan_report([Goal.of(hunt)], tracker.catalog, Typed("2.5 h"), clock())
    assert report.data["chance"] == approx(1 - (4095 / 4096) ** 300)
    assert "Shiny Charm saves 22.8 hours" in as_text(report)
    next_hour = time_report([hunt], clock().date()).data["chance_next_hour"]
    assert next_hour == approx(1 - (4095 / 4096) ** 120)


def test_simulation(huntui, tmp_path):
    command = "simulate --rate 0.6% --hard-pity 90 --seed 1"
    data = huntui.json(command, "--plot", tmp_path / "plot.svg")
    assert (data["rate"], data["stddev"]) == approx((0.0143, 0.0007), abs=1.5e-4)
    assert (data["exact_rate"], data["long_run_rate"]) == approx((0.014266, 0.014347), abs=5e-7)
    assert huntui(command) == huntui(command) != huntui(command + "1")
    picture = ElementTree.parse(tmp_path / "plot.svg")
    assert len(picture.findall(".//{*}polyline")) == 300 and len(picture.findall("{*}g")) == 4


def test_a_simulated_deck_is_refilled(huntui):
    data = huntui.json("simulate --deck 9/47 --draws 470")
    assert data["rate"] == approx(data["exact_rate"]) == approx(9 / 47)


@pytest.mark.parametrize(
    ("numbers", "verdict", "words"),
    [
        ("-n 20 -k 4", "consistent", "not proved"),
        ("-n 20 -k 0", "consistent", "not proved"),
        ("-n 20 -k 5", "inconsistent", "borderline"),
        ("-n 10000 -k 880", "inconsistent", "false alarms"),
    ],
)
def test_audit_verdicts(huntui, numbers, verdict, words):
    assert huntui.json(f"audit --rate 10% {numbers}")["verdict"] == verdict
    assert words in " ".join(huntui(f"audit --rate 10% {numbers}").split())


def test_an_audit_of_runs(huntui, tmp_path):
    (tmp_path / "runs.csv").write_text("attempts,finds\n" + "100,2\n100,18\n" * 5, "utf-8")
    data = huntui.json("audit --rate 10%", tmp_path / "runs.csv")
    assert data["verdict"] == "consistent" and data["runs_p_value"] < 1e-6


def test_an_audit_of_a_finished_hunt_allows_for_the_stop(huntui):
    huntui("new A --rate 10% --start 40")
    huntui("found")
    assert huntui.json("report audit")["p_value"] == approx(2 * 0.9**39)


def test_luck(huntui):
    huntui("new A --preset sv/wild --start 3000")
    huntui("phase --note Zubat")
    huntui("set --with charm")
    huntui("add 1000")
    data = huntui.json("report luck")
    assert data["exactly"] == approx(1 - data["chance_so_far"])
    assert [each["attempts"] for each in data["stretches"]] == [3000, 1000]
    luck = pytest.approx((4095 / 4096) ** 3000)
    assert data["phases"] == [{"phase": 1, "attempts": 3000, "luckier_than": luck, "note": "Zubat"}]
    assert "nothing due" in huntui("report luck")
    assert "Phase 2, 1,000 since Zubat" in huntui("show")


def test_lifetime_counts_unfinished_hunts(huntui):
    huntui("new Lucky --rate 1/100 --start 10")
    huntui("found")
    huntui("new Dry --rate 1/10 --start 50")
    data = huntui.json("report lifetime")
    assert (data["finds"], data["expected_finds"]) == (1, approx(5.1))
    assert (data["luckiest_find"]["name"], data["longest_drought"]["name"]) == ("Lucky", "Dry")


@pytest.mark.parametrize("hunts", [0, 1, 500])
def test_every_report_fits_80_columns(huntui, tracker, hunts):
    odds = tracker.catalog.odds(Recipe("genshin/character"))
    for number in range(hunts):
        tracker.create(f"Hunt {number}", odds, edits.press, opens_tab=number == 0)
    for report in REPORTS:
        text = huntui(f"report {report}")
        assert max(map(len, text.splitlines())) <= 80
        assert not re.search(r"\b(nan|inf|None)\b", text)
        assert huntui(f"report {report} --markdown").startswith("# ")
        assert isinstance(huntui.json(f"report {report}"), dict)


def test_the_histogram_has_both_peaks(tracker):
    bars = when_chart(hunt_at(tracker, 0, "genshin/character"))
    heights = [0, *bars.heights(tuple(range(181))), 0]
    peaks = [n for n in range(60, 181) if heights[n - 1] < heights[n] > heights[n + 1]]
    assert peaks[0] == 77 and peaks[-1] == approx(2 * 77, abs=1) and sum(heights) == approx(1)


def test_the_charts_hold_the_exact_figures(tracker):
    hunt = hunt_at(tracker, 9000)
    assert cumulative_chart(hunt).heights((0, 2839)) == approx([0.5], abs=1e-4)
    exact = [chances_of(hunt.odds.rule, 9000, finds).exactly for finds in range(4)]
    assert finds_chart(hunt).heights((-1, 0, 1, 2, 3)) == approx(exact)


def test_most_presses_change_no_cell(tracker):
    hunt = hunt_at(tracker, 1000)
    pressed = tracker.change(hunt.id, edits.press).hunt
    assert fit(when_chart(hunt), 76, 7) == fit(when_chart(pressed), 76, 7)


@pytest.mark.parametrize("count", [0, 30_000, 10**9])
@pytest.mark.parametrize("size", [(76, 7), (136, 20), (16, 3), (1, 1)])
def test_a_chart_fits_and_keeps_you_in_view(tracker, count, size):
    hunt = hunt_at(tracker, count)
    for turns in range(3):
        bars = chart_view(hunt, "hit", turns).make()
        lines = ["".join(text for text, _ in row) for row in draw(bars, *size)[0]]
        assert {len(line) for line in lines} == {max(size[0], 8)}
        assert "▲" in lines[-2] and bars.you <= bars.high


def test_a_name_stays_text_in_svg(tracker):
    picture = ElementTree.fromstring(as_svg(luck_report(hunt_at(tracker, 5))))
    assert picture.find("{*}text").text == "Luck: A <&>"


def test_a_chance_too_large_to_work_out_is_null_in_lifetime(huntui):
    huntui("new Vast --rate 1/1000000 --hard-pity 900000 --featured 50% --start 5000000")
    assert huntui.json("show")["chance_so_far"] is None
    assert huntui.json("report lifetime")["hunts"][0]["chance_so_far"] is None
