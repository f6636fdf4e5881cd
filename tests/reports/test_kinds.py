"""What each kind of hunt leads with. The figures are worked out again here, in fractions."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate

import pytest
from pytest import approx

from huntui.catalog.library import Catalog
from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks, break_chain
from huntui.hunt.editing.odds_edits import set_odds
from huntui.reports import status
from huntui.reports.charts import chart_view

HALF = Fraction(1, 2)


def next_five_star(pity):
    """Its chance on each further pull: 0.6%, and 6 points more with each pull from 74."""
    waiting, chances = Fraction(1), {}
    for pull in range(pity + 1, 91):
        chance = min(Fraction(6, 1000) + Fraction(6, 100) * max(pull - 73, 0), 1)
        chances[pull - pity], waiting = waiting * chance, waiting * (1 - chance)
    return chances


def wait_for_the_target(pity, guaranteed):
    first, second, chances = next_five_star(pity), next_five_star(0), Counter()
    for pulls, chance in first.items():
        chances[pulls] += chance if guaranteed else chance * HALF
        for more, later in {} if guaranteed else second.items():
            chances[pulls + more] += chance * HALF * later
    return chances


def hit(kind, name=""):
    return add_marks([NewMark(kind, name=name)])


@pytest.fixture
def start(tracker):
    return lambda recipe, *changes: tracker.create("A", tracker.catalog.odds(recipe), *changes)


def figures(hunt, word="hit"):
    return {figure.label: figure for figure in status.figures_of(hunt, word)}


def test_a_phase_has_its_own_count_chance_and_odds(start):
    changes = edits.add(4199), hit("phase", "Zigzagoon"), edits.add(2222)
    hunt = start(Recipe("rse/wild", share="1%"), *changes)
    shown = figures(hunt, "shiny")
    assert shown["This phase"].gauge == approx(float(1 - Fraction(8191, 8192) ** 2222))
    assert shown["Chance so far"].gauge == approx(float(1 - Fraction(819199, 819200) ** 6421))
    assert (shown["Any shiny"].text, shown["The target"].text) == ("1 in 8,192", "1 in 819,200")
    assert status.phase_words(hunt) == "Phase 2, 2,222 since Zigzagoon"
    assert status.lead_of(hunt) == (6421, "")


def test_a_phase_is_scored_at_the_odds_of_each_attempt(start, tracker):
    better = set_odds(tracker.catalog, Recipe(rate="1/10", share="20%"))
    changes = edits.add(9), hit("phase"), edits.add(7), better, edits.add(3)
    hunt = start(Recipe(rate="1/50", share="50%"), *changes)
    expected = 1 - Fraction(49, 50) ** 7 * Fraction(9, 10) ** 3
    assert figures(hunt)["This phase"].gauge == approx(float(expected))


def test_a_find_starts_the_phases_again(start):
    changes = edits.add(9), hit("phase"), edits.add(7), hit("find"), edits.add(3)
    hunt = start(Recipe(rate="1/50", share="50%"), edits.describe(copies=2), *changes)
    assert status.phase_words(hunt) == "Phase 1"
    assert figures(hunt)["This phase"].gauge == approx(float(1 - Fraction(49, 50) ** 3))


def test_the_histogram_shows_this_phase_and_then_the_target(start):
    hunt = start(Recipe("rse/wild", share="1%"), edits.add(640), hit("phase"), edits.add(2222))
    phase, target = (chart_view(hunt, "shiny", turns).make() for turns in (0, 1))
    assert (phase.you, phase.earlier, target.you) == (2222, (640,), 2862)
    assert phase.heights((0, 5000)) == approx([float(1 - Fraction(8191, 8192) ** 5000)])
    assert target.heights((0, 5000)) == approx([float(1 - Fraction(819199, 819200) ** 5000)])


@pytest.mark.parametrize(("pity", "guaranteed", "most"), [(80, 1, 10), (70, 0, 110), (0, 1, 90)])
def test_a_banner_leads_with_pity_and_charts_the_wait_from_now(start, pity, guaranteed, most):
    lost = [edits.add(44), hit("phase")] * guaranteed
    hunt = start(Recipe("genshin/chronicled"), *lost, *[edits.add(pity)] * bool(pity))
    lead = status.lead_of(hunt)
    assert lead.number == pity and lead.words.endswith(f"at most {most} more")
    assert ("guaranteed" in lead.words) == bool(guaranteed)
    share = "sure" if guaranteed else "50%"
    assert figures(hunt)["Next hit"].text == f"{share} to be the target"

    wait = wait_for_the_target(pity, guaranteed)
    by = list(accumulate(wait[pulls] for pulls in range(most + 1)))
    assert by[most - 1] < by[most] == 1
    bars = chart_view(hunt, "hit", 0).make()
    assert bars.high <= most
    expected = [float(by[n + 1] - by[n]) for n in range(bars.high)]
    assert bars.heights(tuple(range(bars.high + 1))) == approx(expected, abs=1e-12)
    goals = HALF, Fraction(9, 10), Fraction(99, 100)
    firsts = [next(n for n, chance in enumerate(by) if chance >= goal) for goal in goals]
    assert [at for at, _ in bars.marks] == firsts


@pytest.mark.parametrize(("preset", "rate", "most"), [("fgo", 8, 330), ("blue-archive", 7, 200)])
def test_the_wait_from_now_ends_at_a_spark_or_a_sure_find(start, preset, rate, most):
    hunt = start(Recipe(f"{preset}/rate-up"), edits.add(most - 30))
    bars, miss = chart_view(hunt, "hit", 0).make(), 1 - Fraction(rate, 1000)
    assert bars.high == 30
    assert bars.heights((0, 29, 30)) == approx([float(1 - miss**29), float(miss**29)])


def test_a_spark_cuts_short_the_wait_under_pity(start):
    hunt = start(Recipe(rate="10%", hard_pity="20", share="50%", spark="15"), edits.add(5))
    bars, miss = chart_view(hunt, "hit", 0).make(), Fraction(19, 20)
    assert bars.high == 10
    assert bars.heights((0, 9, 10)) == approx([float(1 - miss**9), float(miss**9)])


def test_a_banner_lists_its_last_hits_with_their_pity(start):
    changes = [edits.describe(copies=0), edits.add(60), hit("find", "Furina")]
    changes += [edits.add(44), hit("phase", "Qiqi"), edits.add(8), hit("find"), edits.add(5)]
    shown = figures(start(Recipe("genshin/chronicled"), *changes), "five-star")
    assert shown["Last five-stars"].text == "guaranteed at 8, Qiqi 44 lost, Furina 60 won"


@pytest.mark.parametrize(
    ("preset", "word"),
    [
        ("genshin/character", "lost 50/50"),
        ("hsr/character", "lost 50/50"),
        ("genshin/weapon", "loss"),
        ("arknights/limited", "loss"),
    ],
)
def test_a_loss_on_a_banner_is_never_called_a_phase(huntui, preset, word):
    huntui("new A --preset", preset)
    huntui("add 20")
    assert f"The {word} is recorded." in huntui("phase")
    assert f"already marked as a {word}" in huntui.refused("phase")
    for command in ("add", "show", "journal", "report luck"):
        assert "phase" not in huntui(command).lower()
    huntui("undo")
    assert f"Undid a {word}." in huntui("undo")


def test_a_chain_leads_until_the_find(start, tracker):
    hunt = start(Recipe("bdsp/radar"), edits.add(30), break_chain, edits.add(7))
    assert status.lead_of(hunt) == (7, "Chain 7")
    assert status.summary_line(hunt).startswith("A: chain 7 · 37 patches")
    assert status.lead_of(tracker.change(hunt.id, hit("find")).hunt) == (37, "")


@pytest.mark.parametrize(
    ("cleared", "words"),
    [
        ("0", "0: odds rise at 30 and 60"),
        ("30", "30: odds rise at 60"),
        ("60", "60: no threshold is left"),
    ],
)
def test_an_outbreak_shows_the_thresholds_ahead(huntui, cleared, words):
    huntui(f"new A --preset sv/outbreak --with cleared={cleared}")
    assert f"Outbreak cleared {words}" in huntui("show")


def test_a_preset_that_is_gone_has_plain_terms(start, tmp_path):
    hunt = start(Recipe("sv/outbreak"))
    (tmp_path / "sv.toml").write_text("broken", encoding="utf-8")
    assert status.terms_of(Catalog(tmp_path), hunt.odds) == status.Terms()
