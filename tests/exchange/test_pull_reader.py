"""The one reader of pulls: order, repeats, clocks, states, and what cannot be."""

from datetime import datetime, timedelta
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from huntui.exchange.pulls.ordering import in_order
from huntui.exchange.pulls.records import ListedPull
from tests.exchange.making import START, records, uigf, uigf4, wish_rows, workbook

LETTERS = "...Q......" + "......F..." + "..F......."
PULLS = records(LETTERS, each_second=10)
STORY = (30, "p4 f17 f23")


def later(pulls, hours, **changes):
    def time(pull):
        return str(datetime.fromisoformat(pull["time"]) + timedelta(hours=hours))

    return [pull | {"time": time(pull), **changes} for pull in pulls]


def sheet(pulls):
    return workbook({"Character Event Wish": wish_rows(pulls)})


SAME_PULLS = {
    "ids twice": uigf([pull for pull in PULLS for _ in range(2)]),
    "some ids again": uigf(PULLS + PULLS[5:25]),
    "a filler id": uigf([pull | {"id": "1"} for pull in PULLS]),
    "two clocks": uigf(PULLS + later(PULLS, 8)),
    "two clocks that overlap": uigf(PULLS[:20] + later(PULLS[10:], -13)),
    "a stretch again": sheet(PULLS + PULLS[10:]),
    "a stretch from within a ten": sheet(PULLS[:24] + PULLS[7:]),
    "all again": sheet(PULLS * 2),
    "numbered from the newest": sheet(PULLS[::-1]),
    "newest first, with a stretch again": sheet((PULLS + PULLS[10:])[::-1]),
}


@pytest.mark.parametrize("name", SAME_PULLS)
def test_each_pull_counts_once_and_in_its_place(bring, name):
    bring(SAME_PULLS[name])
    assert bring.story() == STORY
    assert not bring(SAME_PULLS[name])["written"]


@settings(max_examples=60)
@given(st.lists(st.sampled_from([1, 10]), min_size=4, max_size=8), st.booleans(), st.data())
def test_a_repeated_stretch_is_dropped_in_either_direction(sizes, is_newest_first, data):
    seconds = [
        [ListedPull(START + timedelta(minutes=n), name=data.draw(st.sampled_from("ab")))] * size
        for n, size in enumerate(sizes)
    ]
    again = data.draw(st.integers(0, len(sizes) - 2))
    rows = [pull for second in seconds + seconds[again:] for pull in second]
    assert in_order([rows[::-1] if is_newest_first else rows]) == [*chain(*seconds)]


@pytest.mark.parametrize("hours", [-13, -7, 1, 5.5, 8])
@pytest.mark.parametrize("ids", [{}, {"id": ""}], ids=["ids", "no ids"])
def test_a_longer_export_on_another_clock_adds_only_its_new_pulls(bring, hours, ids):
    bring(uigf(later(PULLS[:20], 0, **ids)))
    report = bring(uigf(later(PULLS[10:], hours)))
    assert f"{abs(hours)} h apart" in " ".join(report["assumed"])
    assert bring.story() == STORY


@pytest.mark.parametrize(("prefix", "total"), [("", 10), ("7", 20)])
def test_only_ids_tell_whether_a_ten_pull_an_hour_later_is_new(bring, prefix, total):
    pulls = records("." * 10, each_second=10)
    bring(uigf(pulls))
    bring(uigf([pull | {"id": prefix + pull["id"]} for pull in later(pulls, 1)]))
    assert bring.story() == (total, "")


@pytest.mark.parametrize(
    ("before", "since", "radiance"),
    [("QFQF", "", 1), ("F", "", 1), ("QFQFQF", "QF", 2), ("Q", "FQ", 2), ("QFQ", "FF", 0)],
)
@pytest.mark.parametrize("order", [(0,), (1, 0), (2, 0)], ids=["whole", "old first", "new first"])
def test_radiance_counts_only_since_it_began(bring, before, since, radiance, order):
    old = later(records(before), 0, id="")
    new = later(records(since), 24 * 60, id="")
    for part in filter(None, ([old + new, old, new][index] for index in order)):
        bring(uigf(part))
    assert bring.hunts()[0]["state"]["radiance"] == radiance
    assert not bring(uigf(old + new))["written"]


@pytest.mark.parametrize(("code", "item"), [("102", 1021), ("103", 14102)])
def test_only_a_reruns_first_s_rank_is_surely_the_chosen_one(bring, code, item):
    pulls = [
        {"gacha_type": code, "item_id": each, "time": f"2026-02-01 10:00:0{n}", "id": n + 1}
        for n, each in enumerate([12001, item, 12001, item])
    ]
    for end, story, guaranteed in ((1, "", 1), (3, "f2", 0), (4, "f2 p4", 1)):
        bring(uigf4("nap", pulls[:end]))
        assert bring.story() == (end, story)
        assert bring.hunts()[0]["state"]["guaranteed"] == guaranteed


@pytest.mark.parametrize(
    ("pulls", "warning"),
    [
        (records("." * 20, each_second=20), "20 pulls share one second"),
        (records("." * 90), "passes the hard pity of 90"),
        (records("." * 90 + "F"), "passes the hard pity of 90"),
        (records("Q.Q"), "lost under a guarantee"),
        (records(".", start=START.replace(year=2027)), "in the future"),
        (records("." * 89 + "QFQ" + "." * 89), ""),
    ],
    ids=range(6),
)
def test_the_preview_warns_of_what_cannot_be(bring, pulls, warning):
    warnings = [each for each in bring(uigf(pulls))["assumed"] if "Check " in each]
    assert [warning in each for each in warnings] == ([True] if warning else [])
    assert bring.story()[0] == len(pulls)
