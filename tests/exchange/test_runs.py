"""The audit's table of runs."""

import pytest

from huntui.exchange.audit_input import to_audit
from tests.exchange.making import workbook


@pytest.mark.parametrize(
    "table",
    [
        "5000,3\n1200,0\n800,1\n",
        "5000 3\n1200 0\n800 1",
        "Kills,Drops\n5000,3\n1200,0\n800,1\nTotal,\n",
        "Shinies;Tries\r\n3;5.000\r\n0;1.200\r\n1;800\r\n".encode("utf-16"),
        "Drop test\n\nRun,Pulls,5-stars\n1,5000,3\n2,1200,0\n3,800,1\nTOTAL,7000,4\n",
        "Tester\tAttempts\tFinds\nA\t5,000\t3\nB\t1,200\t0\nC\t800\t1\n\t7,000\t4\n",
        "Chests,Swords\n5000,3\n1200,0\n800,1\n",
        "1,5000,3\n2,1200,0\n3,800,1\n",
        "A,5000,3\nB,1200,0\nC,800,1\nSum,7000,4\n",
        workbook({"Runs": [["KC", "Pets"], [5000, 3], [1200, 0], [], [800, 1]]}),
    ],
    ids=range(10),
)
def test_tables_of_runs(bring, table):
    assert to_audit(bring.file(table), None, None) == ([(5000, 3), (1200, 0), (800, 1)], ())


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Kills,Drops\n5000,3\n~8k,1\n", "Row 3: The number of attempts must be an exact"),
        ("Kills,Drops\n5000,3\n\n1200,\n", "Row 4: The number of finds is blank"),
        (",3\n1200,0\n", "Row 1 has 1 value"),
        ("lots,3\n1200,0\n", "Row 1: The number of attempts"),
        ("5,000,3\n1,200,0\n", "Row 1 has 3 values"),
        ("5000,3\n1,200,0\n", "Row 2: It has more cells"),
        ("Drops,Chests\n3,5000\n", "No runs were found"),
        ("50,3\n20,0\n70,3\n", "Row 3 is the sum of the rows above"),
        ("Kills,Drops\n", "No runs were found"),
        ("{}", "It is JSON"),
    ],
)
def test_a_doubtful_table_is_refused(huntui, bring, table, message):
    assert message in huntui.refused("audit --rate 1/1000", bring.file(table))
