"""Rows of text from a CSV, a TSV or a workbook, and the header among them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from huntui.errors import InputError
from huntui.exchange.limits import MOST_CELLS, MOST_ROWS, check_amount
from huntui.exchange.tables.cells import words_of

_SEPARATORS = "\t;|,"  # Of two that fit as well, the first is less likely to be part of a cell.
_SNIFFED_LENGTH = 10_000
_HEADER_WITHIN = 30
_MOST_ROWS_NAMED = 10
_BLANKS = " \t\r\n\xa0\u2007\u202f\u3000\u200b\ufeff"
_FILLERS = {"of", "no", "nr", "num", "number", "total", "the", "shiny", "used", "my", "current"}
TOTALS = {"total", "totals", "sum", "subtotal", "overall", "average", "mean", "summe", "gesamt"}
_BESIDE_TOTALS = {"grand", "sub", "all", "of", "hunts", "runs", "encounters", "count", "so", "far"}

Headings = Mapping[str, Sequence[str]]  # For each kind of column, its headings, the best first.


class Row(Struct, frozen=True, gc=False):
    number: int
    cells: Sequence[str]
    sheet: str = ""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def where(self) -> str:
        return f"{self.sheet} row {self.number}" if self.sheet else f"Row {self.number}"

    @property
    def is_totals(self) -> bool:
        """Whether it begins with "Total", "Grand total:" or the like."""
        words = set(words_of(self.filled[0]))
        return bool(words & TOTALS) and words <= TOTALS | _BESIDE_TOTALS


class Sheet(NamedTuple):
    name: str  # Empty for a text file.
    rows: list[Row]  # Without the empty ones.
    is_unended: bool = False  # A text file with no line end after its last row.


class HeadedRows(NamedTuple):
    """The rows of a sheet that stand under a header, and what each column holds."""

    header: Row
    columns: dict[str, list[int]]  # By kind, the best first.
    rows: list[Row]
    footer: list[Row]  # Lines of text that stand apart, below it.

    def first(self, row: Row, kind: str) -> str:
        """The row's first filled cell of this kind."""
        return next(filter(None, map(row.cell, self.columns.get(kind, ()))), "")

    def check_width(self, row: Row) -> None:
        if any(row.cells[len(self.header.cells) :]):
            raise InputError(
                "It has more cells than the header. Put a value with a separator in quotes."
            )


def row_of(number: int, cells: Sequence[str], sheet: str = "") -> Row:
    return Row(number, tuple([cell.strip(_BLANKS) for cell in cells]), sheet)


def text_sheet(text: str) -> Sheet:
    check_amount(max(text.count("\n"), text.count("\r")), MOST_ROWS, "rows")
    check_amount(max(map(text.count, _SEPARATORS)), MOST_CELLS, "cells")
    if hint := re.match(r'"?sep=(.)"?(?=[\r\n])', text):  # A first line that Excel understands.
        text, separator = text[hint.end() :], hint[1].strip('"\r') or ","
    else:
        separator = _separator(text)
    rows: list[Row] = []
    # A quote that is never closed swallows the end mark, and so gives itself away.
    lines = io.StringIO(text + "\n\0", newline="")
    records = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(records, 1):
            rows.append(row_of(number, cells))
    except csv.Error:
        raise InputError(f"Row {len(rows) + 1} has a cell that is too long to be read.") from None
    if (last := rows.pop()).cells != ("\0",):
        raise InputError(f"{last.where} opens a quote and never closes it. Is the file cut off?")
    return Sheet("", [row for row in rows if any(row.cells)], not text.endswith(("\r", "\n")))


def _separator(text: str) -> str:
    # In a table of one row, the comma of 1,235 would be as good a sign as the true separator.
    sample = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text[:_SNIFFED_LENGTH])
    fits = {separator: _fit(sample, separator) for separator in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    return best if any(fits[best]) else ","


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """The most lines in a row that a separator splits, and the most that it splits alike."""
    widths = []
    for cells in csv.reader(
        io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True
    ):
        if filled := row_of(0, cells).filled:
            widths += [len(cells) if len(filled) > 1 else 0] * (1 + "".join(cells).count("\n"))
    runs = (len(list(run)) for is_split, run in groupby(widths, bool) if is_split)
    return max(runs, default=0), max(Counter(filter(None, widths)).values(), default=0)


def find_headed_rows(
    sheet: Sheet, headings: Headings, is_header: Callable[[Mapping[str, list[int]]], bool]
) -> HeadedRows | None:
    """The rows under the first one whose kinds of column make a header."""
    for index, row in enumerate(sheet.rows[:_HEADER_WITHIN]):
        columns = _columns(row, headings)
        if len(row.filled) > 1 and is_header(columns):
            rows = [each for each in sheet.rows[index + 1 :] if each.cells != row.cells]
            _check_ending(sheet, row, rows)
            end = _end_of_table(rows)
            return HeadedRows(row, columns, rows[:end], rows[end:])
    return None


def _columns(row: Row, headings: Headings) -> dict[str, list[int]]:
    ranks = {
        heading.replace(" ", ""): (rank, kind)
        for kind, each in headings.items()
        for rank, heading in enumerate(each)
    }
    found = []
    for column, cell in enumerate(row.cells[:1000]):
        if known := next((ranks[each] for each in _readings(cell) if each in ranks), None):
            found.append((*known, column))
    columns: dict[str, list[int]] = {}
    for _, kind, column in sorted(found):
        columns.setdefault(kind, []).append(column)
    return columns


def _readings(heading: str) -> Iterator[str]:
    """Ever looser: "No. of encounters (total)" and "Encounter count" both end up known."""
    yield "".join(words_of(heading)) or heading
    words = words_of(re.sub(r"[(\[].*", "", heading[:300], flags=re.DOTALL))
    is_a_number = heading.endswith("#") or (words and words[-1] in ("no", "nr", "number"))
    if is_a_number and words and words[0] == "pokemon":
        words = []  # That is its number in the Pokédex.
    words = [word for word in words if word not in _FILLERS]
    yield "".join(words)
    yield "".join(word for word in words if word not in ("count", "name", "hunt", "hunting"))
    if "/" in heading and not any(map(str.isdigit, heading)):
        parts = ["".join(words_of(part)) for part in heading.split("/")]
        if not set(parts) & {"h", "hr", "hour", "min", "minute", "day"}:
            yield parts[0]


def _check_ending(sheet: Sheet, header: Row, rows: list[Row]) -> None:
    is_short = [len(row.cells) < len(header.cells) for row in rows]
    is_lone_short = len(rows) > 1 and is_short[-1] and not any(is_short[:-1])
    if sheet.is_unended and is_lone_short and not rows[-1].is_totals:
        raise InputError(
            f"{rows[-1].where} stops short of the last column. If the file is not cut off, "
            "end it with a line break."
        )


def _end_of_table(rows: list[Row]) -> int:
    start = len(rows)
    while start and len(rows[start - 1].filled) == 1:
        start -= 1
    for index in range(max(start, 1), len(rows)):
        before = rows[index - 1]
        if before.is_totals or rows[index].number > before.number + 1:
            return index
    return len(rows)


def read_rows(rows: Sequence[Row], read: Callable[[Row], None]) -> None:
    """Reads them all before refusing, so that one message names the rows to mend."""
    problems = []
    for row in rows:
        try:
            read(row)
        except InputError as error:
            problems.append((row, error))
            if len(problems) > _MOST_ROWS_NAMED:
                break
    if problems:
        (row, problem), *others = problems
        raise InputError(f"{row.where}: {problem}{_see_also([row for row, _ in others])}")


def _see_also(rows: Sequence[Row]) -> str:
    if not rows:
        return ""
    numbers = ", ".join(str(row.number) for row in rows)
    if len(rows) == _MOST_ROWS_NAMED:
        numbers += "…"
    return f" See also {'rows' if len(rows) > 1 else 'row'} {numbers}."
