"""An xlsx workbook as sheets of text."""

import io
import re
import zipfile
from datetime import datetime, timedelta
from math import prod

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from huntui.errors import InputError
from huntui.exchange.limits import LARGEST_UNPACKED, MOST_CELLS, MOST_ROWS, ZIP_ERRORS, check_amount
from huntui.exchange.tables.sheets import Sheet, row_of
from huntui.reports.report import Progress

_DAMAGED = "The workbook is cut off or damaged."
_CELLS = "cells, with the empty ones between"
_FAR_CELL = re.compile(rb"""r=["'][A-Za-z](?:[A-Za-z]|\d{7}|[3-9]\d{5})""")  # Past Z or 299,999.
_FILLED_CELL = re.compile(rb"""[<:]c\s[^>]*?\br=["']([A-Za-z]+)(\d{1,12})["'][^>]*(?<!/)>""")


def workbook_sheets(data: bytes, progress: Progress) -> list[Sheet]:
    _check_size(data)
    sheets, cells = [], 0
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        for index, name in enumerate(names):
            progress(index / len(names))
            grid = book.get_sheet_by_name(name, load_merged_cells=False)
            cells += prod(last + 1 for last in grid.end or ())
            check_amount(cells, MOST_CELLS, _CELLS)
            rows = (
                row_of(number, [v if type(v) is str else _text(v) for v in values], name)
                for number, values in enumerate(grid.to_python(skip_empty_area=False), 1)
            )
            sheets.append(Sheet(name, [row for row in rows if any(row.cells)]))
    except (CalamineError, OverflowError):
        raise InputError(_DAMAGED) from None
    return sheets


def _check_size(data: bytes) -> None:
    """The reader keeps a sheet as a full grid, so one far-off cell could take all the memory."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise InputError("It is an archive, but not an xlsx workbook. Save it as xlsx.")
            members = archive.infolist()
            check_amount(sum(m.file_size for m in members), LARGEST_UNPACKED, "bytes unpacked")
            cells = max(_far_span(archive.read(member)) for member in members)
    except InputError:
        raise
    except ZIP_ERRORS:
        raise InputError(_DAMAGED) from None
    check_amount(cells, MOST_CELLS, _CELLS)


def _far_span(xml: bytes) -> int:
    """The cells in a sheet's grid; 0 if a quick look shows that it is of no great size."""
    places = _FILLED_CELL.findall(xml) if _FAR_CELL.search(xml) else []
    height = max(map(int, {row for _, row in places}), default=0)
    check_amount(height, MOST_ROWS, "rows")
    return height * max(map(_column_number, {column for column, _ in places}), default=0)


def _column_number(letters: bytes) -> int:
    places = enumerate(reversed(letters[:8].upper()))
    return sum((letter - ord("A") + 1) * int(26**place) for place, letter in places)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):  # Saved as a fraction of a day, so it may be a hair early.
        return (value + timedelta(milliseconds=500)).isoformat(" ", "seconds")
    return str(value)
