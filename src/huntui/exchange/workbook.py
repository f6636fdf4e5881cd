"""An xlsx workbook as sheets of text."""

import io
import re
import zipfile
import zlib
from datetime import datetime, timedelta

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from huntui.errors import InputError
from huntui.exchange.limits import LARGEST_UNPACKED, MOST_CELLS, MOST_ROWS, check_amount
from huntui.exchange.tables import Sheet, row_of
from huntui.reports.value import Progress

_DAMAGED = "The workbook is cut off or damaged."
_FILLED_CELL = re.compile(rb"""[<:]c\s[^>]*?\br=["']([A-Za-z]+)(\d{1,12})["'][^>]*(?<!/)>""")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def workbook_sheets(data: bytes, progress: Progress) -> list[Sheet]:
    _check_size(data)
    sheets = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        for index, name in enumerate(names):
            progress(index / len(names))
            values = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            rows = (
                row_of(number, [_text(cell) for cell in cells], name)
                for number, cells in enumerate(values, 1)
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
            cells = sum(_cells_spanned(archive.read(member)) for member in members)
    except InputError:
        raise
    except _ZIP_ERRORS:
        raise InputError(_DAMAGED) from None
    check_amount(cells, MOST_CELLS, "cells, with the empty ones between")


def _cells_spanned(xml: bytes) -> int:
    places = _FILLED_CELL.findall(xml)
    height = max(map(int, {row for _, row in places}), default=0)
    check_amount(height, MOST_ROWS, "rows")
    return height * max(map(_column_number, {column for column, _ in places}), default=0)


def _column_number(letters: bytes) -> int:
    places = enumerate(reversed(letters[:8].upper()))
    return sum((letter - ord("A") + 1) * int(26**place) for place, letter in places)


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):  # Saved as a fraction of a day, so it may be a hair early.
        return (value + timedelta(milliseconds=500)).isoformat(" ", "seconds")
    return str(value)
