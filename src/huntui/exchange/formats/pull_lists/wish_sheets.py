"""Genshin workbooks with a sheet for each banner: paimon.moe's and genshin-wish-export's."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from huntui.errors import InputError
from huntui.exchange.checked_file import CheckedFile, Remarks
from huntui.exchange.limits import MOST_PULLS, check_amount
from huntui.exchange.pulls.banner_history import Record, banner_history, has_preset, oldest_first
from huntui.exchange.pulls.banner_hunts import file_of_pulls
from huntui.exchange.pulls.gacha import gacha_games, server_zone
from huntui.exchange.tables.cells import quoted, spelling
from huntui.exchange.tables.dates import Dates
from huntui.exchange.tables.sheets import HeadedRows, Row, Sheet, find_headed_rows, read_rows

_GAME = "genshin"
_HEADINGS = {
    "time": ("time", "时间"),
    "name": ("name", "名称"),
    "rank": ("⭐", "⭐\ufe0f", "★", "rarity", "星级"),
    "order": ("roll", "total", "总次数"),
    "pity": ("pity", "within pity", "保底内"),
}
_USUAL_PLACES = {"time": [0], "name": [1], "rank": [3], "order": [4]}
_STARS = re.compile(r"([345])([.,]0+)?\D*")
_WITHOUT_PULLS = ("bannerlist", "information")


def read_wish_sheets(sheets: Sequence[Sheet], remarks: Remarks) -> CheckedFile | None:
    """None if no sheet is a table of pulls."""
    banners = {
        spelling(name): key
        for key, banner in gacha_games()[_GAME].banners.items()
        for name in banner.sheets
    }
    named = [banners.get(re.sub("(2|ii)$", "", spelling(sheet.name))) for sheet in sheets]
    tables = [_table(sheet, bool(name)) for sheet, name in zip(sheets, named, strict=True)]
    if not any(tables):
        return None
    if not any(table and banner for table, banner in zip(tables, named, strict=True)):
        raise InputError(
            "It lists pulls, but no sheet is named after a Genshin banner. "
            "Import the workbook as it was exported, or a UIGF file."
        )
    check_amount(sum(len(table.rows) for table in tables if table), MOST_PULLS, "pulls")
    records: dict[str, list[Record]] = defaultdict(list)
    for sheet, table, banner in zip(sheets, tables, named, strict=True):
        if banner and not table and len(sheet.rows) > 1:
            raise InputError(f"The sheet {quoted(sheet.name)} lacks a time, name or rarity column.")
        if not (table and banner):
            if len(sheet.rows) > 1 and spelling(sheet.name) not in _WITHOUT_PULLS:
                remarks.skip(f"The sheet {quoted(sheet.name)} is not a known banner's pulls.")
        elif has_preset(_GAME, banner, len(table.rows), remarks):
            records[banner] += oldest_first(_records(table, remarks))
    remarks.assume(
        "A workbook names no account or time zone. It joins a hunt that has some of the same "
        f"pulls; otherwise it starts one, with times in {server_zone('')}."
    )
    histories = [
        banner_history(_GAME, "", banner, sorted(pulls, key=lambda pull: pull.at), remarks)
        for banner, pulls in records.items()
        if pulls
    ]
    return file_of_pulls("a workbook of Genshin wishes", histories)


def _table(sheet: Sheet, is_banner: bool) -> HeadedRows | None:
    def is_header(kinds: Mapping[str, list[int]]) -> bool:
        return {"time", "name", "rank"} <= kinds.keys() and (is_banner or "pity" in kinds)

    if table := find_headed_rows(sheet, _HEADINGS, is_header):
        return table
    # Headings follow the user's language, but their order does not.
    rows = sheet.rows
    if is_banner and len(rows) > 1 and _is_pull(rows[1]):
        return HeadedRows(rows[0], _USUAL_PLACES, rows[0 if _is_pull(rows[0]) else 1 :], [])
    return None


def _is_pull(row: Row) -> bool:
    return row.cell(3) in ("3", "4", "5") and bool(re.search(r"\d:\d\d", row.cell(0)))


def _records(table: HeadedRows, remarks: Remarks) -> list[Record]:
    dates = Dates((table.first(row, "time") for row in table.rows), server_zone(""))
    records = []
    time, name, rank = (table.columns[kind][0] for kind in ("time", "name", "rank"))
    roll = next(iter(table.columns.get("order", ())), None)

    def read(row: Row) -> None:
        if not (stars := _STARS.fullmatch(row.cell(rank))):
            if not row.is_totals:
                raise InputError(f"The rarity must be 3, 4 or 5, not {quoted(row.cell(rank))}.")
            return remarks.skip("a row of totals.", row.where)
        if stars[1] == "5" and not row.cell(name):
            raise InputError("The five-star has no name, which is what tells a lost 50/50.")
        at, order = dates.read(row.cell(time)), "" if roll is None else row.cell(roll)
        place = int(order) if order.isdecimal() and len(order) < 20 else None
        return records.append(Record(at, stars[1] == "5", row.cell(name), order=place))

    read_rows(table.rows, read)
    for row in table.footer:
        remarks.skip("text below the table.", row.where)
    return records
