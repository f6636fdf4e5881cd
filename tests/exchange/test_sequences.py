"""The audit's sequences of results, and how they are told from tables of runs."""

from pathlib import Path

import pytest

from huntui.errors import HuntuiError
from huntui.exchange.audit_input import to_audit
from tests.exchange.making import workbook

HTTH = ([(4, 2)], [True, False, False, True])


@pytest.mark.parametrize(
    "content",
    [
        *("H T T H", "HTTH\n", "ht\nth", "H-T-T-H", "1 0 0 1", "1001", "1,0,0,1\n", "1\n0\n\n0\n1"),
        *("1 0\n0 1", "hit, miss, miss, hit.", "Yes;No;No;Yes", '"H","T","T","H"', "[1, 0, 0, 1]"),
        *("My flips\n-----\nH T\nT H", "Monday: H T\nTuesday: T H", "# flips\nHTTH"),
        *(
            "Result\n1\n0\n0\n1",
            "Hit\nyes\nno\nno\nyes",
            "1,H\n2,T\n3,T\n4,H",
            "1. H\n2. T\n3. T\n4. H",
        ),
        *("Flip,Result\n1,1\n2,0\n3,0\n4,1", "Pull,Hit\n1,yes\n2,no\n3,no\n4,yes"),
        "Flips\n\nDay;Coin;Note\n2 May;H;at last\n2 May;T;\n3 May;T;\n3 May;H;",
        "Flip,Result\n1.0,1.0\n2.0,0.0\n3.0,0.0\n4.0,1.0",
        "Heads\r\nTails\r\nTails\r\nHeads\r\n".encode("utf-16"),
        workbook({"Flips": [["Result"], [1], [0], [0], [1]]}),
        workbook({"Flips": [["Flip", "Side"], [1, "H"], [2, "T"], [3, "T"], [4, "H"]]}),
    ],
    ids=lambda content: repr(content)[:30],
)
def test_sequences(bring, content):
    assert to_audit(bring.file(content), None, None) == HTTH


@pytest.mark.parametrize(
    ("content", "runs"),
    [
        ("1 0\n1 1\n", [(1, 0), (1, 1)]),
        ("100,1", [(100, 1)]),
        ("100 10\n1000 11\n", [(100, 10), (1000, 11)]),
        ("1,10,1\n2,10,0\n", [(10, 1), (10, 0)]),
        ("H,10,1\nT,10,0\n", [(10, 1), (10, 0)]),
        ("attempts,finds,a,b\n1,0,1,1\n1,1,0,0\n", [(1, 0), (1, 1)]),
        ("Kills,Drops,Boosted\n50,1,yes\n30,0,no\n", [(50, 1), (30, 0)]),
        ("Kills,Drops,Result\n50,1,win\n30,0,loss\n", [(50, 1), (30, 0)]),
    ],
)
def test_tables_of_runs_are_not_sequences(bring, content, runs):
    assert to_audit(bring.file(content), None, None) == (runs, ())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("H T X H\nH T", 'Line 1: "X" is not a result'),
        ("HTTXH\nHTTHH", 'Line 1: "HTTXH" is not a result'),
        ("1\n0\n2\n1\n", 'Line 3: "2" is not a result'),
        ("Flip,Result\n1,H\n2,\n3,T\n4,T\n", 'Line 3: "" is not a result'),
        ("Kills,Drop\n50,yes\n30,no\n", "The number of finds"),
        ("".join(f"{n},{n % 2}\n" for n in range(1, 13)), 'head the second column "Result"'),
    ],
)
def test_a_doubtful_sequence_is_refused(huntui, bring, content, message):
    assert message in huntui.refused("audit --rate 50%", bring.file(content))


def test_results_can_be_typed_in_place_of_a_file():
    assert to_audit(Path("h t t h"), None, None) == HTTH
    assert to_audit(Path("1 0"), None, None).results == [True, False]
    assert len(to_audit(Path("H T " * 2000), None, None).results) == 4000
    with pytest.raises(HuntuiError, match=r"hit\.txt"):
        to_audit(Path("hit.txt"), None, None)
