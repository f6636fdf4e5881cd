"""Columns line up in a terminal, where a character can take two cells or none."""

import pytest

from huntui.reports.render.text import block_lines
from huntui.reports.report import Bars, Cell, Figures, Table

# Each text, and the cells that a terminal gives it.
pytestmark = pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("ピカチュウ", 10),
        ("Flabe\u0301be\u0301", 7),
        ("👨\u200d👩\u200d👧\u200d👦", 2),
    ],
    ids=["wide", "combining accents", "joined emoji"],
)


def test_a_table_lines_up(text, cells):
    table = Table("", ("Hunt", "Count"), [[text, Cell("7", 7)], ["Twelve cells", Cell("42", 42)]])
    assert block_lines(table, 78) == [
        "  Hunt          Count",
        f"  {text}{' ' * (12 - cells)}      7",
        "  Twelve cells     42",
    ]


def test_figures_line_up_after_the_widest_label(text, cells):
    assert block_lines(Figures([(text, "one"), ("A", "two")]), 78) == [
        f"  {text}  one",
        f"  A{' ' * (cells - 1)}  two",
    ]


def test_the_name_of_an_axis_ends_at_the_edge(text, cells):
    chart = Bars("", 1, 5, lambda edges: [1.0] * (len(edges) - 1), lambda _: text)
    assert block_lines(chart, 40)[-1] == " " * (40 - cells) + text
