"""What a format of pulls gives, and the readings of values that the formats share."""

import re
from collections.abc import Iterable, Sequence
from datetime import timezone
from typing import NamedTuple

from huntui.exchange.checked_file import Remarks
from huntui.exchange.pulls.gacha import server_zone
from huntui.exchange.pulls.records import PullList
from huntui.exchange.tables.sheets import HeadedRows, Row

Value = str | int | float | None  # The standards ask for strings, but tools write numbers too.

_SCIENTIFIC = re.compile(r"[\d.,]+[eE]\+?\d+")
_SPREADSHEET_DIGITS = 15


class Found(NamedTuple):
    format: str
    lists: Sequence[PullList]
    json_name: str = ""  # As in `CheckedFile`.


def as_text(value: Value) -> str:
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else str(value).removesuffix(".0")


def assumed_zone(uid: str, remarks: Remarks) -> timezone:
    zone = server_zone(uid)
    remarks.always_assume(f"The file gives no time zone, so times are the server's: {zone}.")
    return zone


def exact_ids(values: Iterable[Value], remarks: Remarks) -> list[str]:
    """All blank if a spreadsheet has rounded them, as different pulls would then share an id."""
    ids = [as_text(value).lstrip("'") for value in values]
    tails = {each[_SPREADSHEET_DIGITS:] for each in ids if each}
    if tails == {"0000"} or any(_SCIENTIFIC.fullmatch(each) for each in ids if not each.isdigit()):
        remarks.assume("The pulls' ids have been rounded, so the file's order stands for them.")
        return [""] * len(ids)
    return ids


def rows_of_pulls(table: HeadedRows, remarks: Remarks) -> list[Row]:
    rows = list(table.rows)
    while rows and rows[-1].is_totals:
        remarks.skip("a row of totals.", rows.pop().where)
    for row in table.footer:
        remarks.skip("text below the table.", row.where)
    return rows
