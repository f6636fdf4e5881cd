"""The audit's table of runs: attempts and finds, a row for each."""

from collections.abc import Sequence
from itertools import dropwhile

from huntui.errors import InputError
from huntui.exchange.tables.cells import ATTEMPT_WORDS, count_in, is_count
from huntui.exchange.tables.sheets import (
    HeadedRows,
    Row,
    Sheet,
    find_headed_rows,
    read_rows,
    text_sheet,
)
from huntui.wording import counted

_HEADINGS = {
    "attempts": (*(w for w in ATTEMPT_WORDS if w not in ("count", "runs")), "n", "count", "runs"),
    "finds": (
        *("finds", "drops", "successes", "hits", "shinies", "shinys", "found", "wins", "k"),
        *("find", "drop", "success", "hit", "shiny", "shinies found", "five stars", "5 stars"),
        *("pets", "rares", "uniques", "obtained", "received", "caught"),
    ),
}
_EXPECTED = (
    "It needs a row for each run, with two columns: attempts, then finds. "
    "Or it can be a sequence of results, such as H T T H."
)


def runs_in(sheets: Sequence[Sheet]) -> list[tuple[int, int]]:
    tables = [*filter(None, map(headed_runs, sheets))] or [*filter(None, map(_unheaded, sheets))]
    if len(tables) > 1:
        names = " and ".join(table.header.sheet for table in tables[:2])
        raise InputError(f"Both {names} hold runs. Save the one to audit by itself.")
    if not tables or not (runs := _runs(tables[0])):
        raise InputError(f"No runs were found. {_EXPECTED}")
    return runs


def headed_runs(sheet: Sheet) -> HeadedRows | None:
    return find_headed_rows(sheet, _HEADINGS, lambda kinds: len(kinds) == 2)


def spaced_sheet(text: str) -> Sheet:
    """Spaces serve as the separator where there is no other."""
    sheet = text_sheet(text)
    if any(len(row.cells) > 1 for row in sheet.rows):
        return sheet
    return Sheet("", [Row(row.number, row.cells[0].split()) for row in sheet.rows])


def _unheaded(sheet: Sheet) -> HeadedRows | None:
    """Two columns of numbers, perhaps after one that names or numbers the runs."""
    rows = list(dropwhile(lambda row: not any(map(is_count, row.cells)), sheet.rows))
    above = sheet._replace(rows=sheet.rows[: len(sheet.rows) - len(rows)])
    if not rows or find_headed_rows(above, _HEADINGS, _is_backwards):
        return None
    columns = [column for column, cell in enumerate(rows[0].cells) if cell]
    labels = [row.cell(columns[0]) for row in rows if not row.is_totals]
    is_numbering = labels == [str(number) for number in range(1, len(labels) + 1)]
    if len(columns) == 3 and (is_numbering or not any(map(is_count, labels))):
        columns = columns[1:]
    if len(columns) != 2:
        raise InputError(f"{rows[0].where} has {counted(len(columns), 'value')}. {_EXPECTED}")
    header = Row(0, [""] * (columns[1] + 1), sheet.name)
    return HeadedRows(header, {"attempts": columns[:1], "finds": columns[1:]}, rows, [])


def _is_backwards(kinds: object) -> bool:
    """A header that is half understood, and has the finds first."""
    return kinds in ({"finds": [0]}, {"attempts": [1]})


def _runs(table: HeadedRows) -> list[tuple[int, int]]:
    runs: list[tuple[int, int]] = []
    attempts, finds = table.columns["attempts"][0], table.columns["finds"][0]

    def read(row: Row) -> None:
        table.check_width(row)
        attempt_count = count_in(row.cell(attempts), "The number of attempts")
        runs.append((attempt_count, count_in(row.cell(finds), "The number of finds")))

    half_runs = [row for row in table.footer if is_count(row.filled[0])]
    rows = [row for row in (*table.rows, *half_runs) if not row.is_totals]
    read_rows(rows, read)
    if len(runs) > 2 and runs[-1] == tuple(map(sum, zip(*runs[:-1], strict=True))):
        if len(rows[-1].filled) < len(rows[-2].filled):  # It lacks the label that runs have.
            return runs[:-1]
        if len(rows[-1].filled) == 2 and runs[-1][1]:
            raise InputError(
                f"{rows[-1].where} is the sum of the rows above. If it is a total, remove it; "
                "if it is a run, move it up."
            )
    return runs
