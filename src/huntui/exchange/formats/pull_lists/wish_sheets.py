"""Tables of times, names and rarities: a workbook with a sheet for each banner, or one banner."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise

from huntui.errors import InputError
from huntui.exchange.checked_file import Remarks
from huntui.exchange.formats.pull_lists.found import Found, rows_of_pulls
from huntui.exchange.limits import MOST_PULLS, check_amount
from huntui.exchange.pulls.gacha import gacha_games, server_zone
from huntui.exchange.pulls.records import ListedPull, PullList
from huntui.exchange.tables.cells import is_attempt_word, quoted, spelling
from huntui.exchange.tables.dates import Dates
from huntui.exchange.tables.sheets import HeadedRows, Row, Sheet, find_headed_rows, read_rows

_HEADINGS = {
    "time": (
        *(
            "time",
            "date time",
            "timestamp",
            "time received",
            "date",
            "时间",
            "抽卡时间",
            "祈愿时间",
        ),
        *("跃迁时间", "時間", "日時", "zeit", "tiempo", "fecha", "heure", "время"),
    ),
    "name": (
        *("name", "item name", "item", "名称", "名稱", "名前", "nombre", "nom", "nome", "имя"),
        "название",
    ),
    "rank": (
        *("⭐", "⭐\ufe0f", "★", "☆", "rarity", "stars", "star", "rank", "rank type", "quality"),
        *("quality level", "grade", "星级", "星級", "稀有度", "seltenheit", "sterne", "rareza"),
        *("estrellas", "rarete", "etoiles", "raridade", "rarita", "редкость"),
    ),
    "order": ("roll", "total", "总次数", "總次數"),
    "pity": ("pity", "within pity", "保底内"),
    "banner": ("banner type", "wish type", "banner", "pool", "祈愿类型", "卡池"),
}
_USUAL_PLACES = {"time": [0], "name": [1], "rank": [3], "order": [4]}
_STARS = re.compile(r"\D{0,2}([2-5])(?:[.,]0+)?(?:[eE]\+?0+)?\D*")
_DAY_AND_TIME = re.compile(r"\d\D+\d.{0,30}\d:\d\d")
_ZENLESS_RANKS = {"B": "2", "A": "3", "S": "4"}
_WITHOUT_PULLS = ("bannerlist", "information")
_CUT_LENGTH = 29  # Excel cuts a sheet's name to 31 characters, and a space at the end may go too.
_ROWS_LOOKED_AT = 30
_FEWEST_NUMBERED = 5
_MOST_RARE_IN_A_ROW = 6

Banner = tuple[str, str]  # A game and its banner.
_UNNAMED = "", ""


def find_in_wish_sheets(sheets: Sequence[Sheet], remarks: Remarks) -> Found | None:
    """None if no sheet is a table of pulls."""
    named = [_banner_named(sheet.name) for sheet in sheets]
    tables = [_table(sheet, name != _UNNAMED) for sheet, name in zip(sheets, named, strict=True)]
    if not any(tables):
        if any(map(_numbers_its_pulls, sheets)):
            raise InputError('It lists pulls, which need the columns "Time", "Name" and "Rarity".')
        return None
    check_amount(sum(len(table.rows) for table in tables if table), MOST_PULLS, "pulls")
    has_names = any(table and name != _UNNAMED for table, name in zip(tables, named, strict=True))
    if not has_names and sum(1 for table in tables if table and table.rows) > 1:
        raise InputError(
            "It has several sheets of pulls, but none is named after a banner. "
            "Save each sheet as a CSV file, and import them one at a time."
        )
    lists: list[PullList] = []
    for sheet, table, banner in zip(sheets, tables, named, strict=True):
        if table and (banner != _UNNAMED or not has_names):
            lists += _pull_lists(table, banner, remarks)
        elif len(sheet.rows) > 1 and banner != _UNNAMED:
            raise InputError(f"The sheet {quoted(sheet.name)} lacks a time, name or rarity column.")
        elif len(sheet.rows) > 1 and spelling(sheet.name) not in _WITHOUT_PULLS:
            remarks.skip(f"The sheet {quoted(sheet.name)} is not a known banner's pulls.")
    remarks.assume(
        "The file names no account or time zone. It joins a hunt that has some of the same "
        f"pulls; otherwise it starts one, with times in {server_zone('')}."
    )
    is_genshin = has_names and all(each.game == "genshin" for each in lists)
    return Found("a workbook of Genshin wishes" if is_genshin else "a table of pulls", lists)


@cache
def _banner_names() -> dict[str, Banner]:
    return {
        spelling(name): (game, key)
        for game, tables in gacha_games().items()
        for key, banner in tables.banners.items()
        for name in banner.sheets
    }


def _banner_named(title: str) -> Banner:
    names, name = _banner_names(), re.sub(r"(\d|ii)$", "", spelling(title))
    if name in names or not name:
        return names.get(name, _UNNAMED)
    fits = {
        banner
        for known, banner in names.items()
        # Both character banners can share a sheet, which is then named after the two of them.
        if name.count(known) > 1
        or (len(title) >= _CUT_LENGTH and (known.startswith(name) or name.startswith(known)))
    }
    return fits.pop() if len(fits) == 1 else _UNNAMED


def _table(sheet: Sheet, is_banner: bool) -> HeadedRows | None:
    def is_header(kinds: Mapping[str, list[int]]) -> bool:
        return {"time", "name", "rank"} <= kinds.keys()

    if table := find_headed_rows(sheet, _HEADINGS, is_header):
        return table if is_banner or _lists_pulls(table) else None
    # Headings follow the user's language, but their order does not.
    rows = sheet.rows
    start = next((n for n, row in enumerate(rows[:_ROWS_LOOKED_AT]) if _is_pull(row)), None)
    if start is None or any(len(row.filled) > 1 for row in rows[: max(start - 1, 0)]):
        return None
    table = HeadedRows(rows[max(start - 1, 0)], _USUAL_PLACES, rows[start:], [])
    if start and re.search(r"\d:\d\d", table.header.cell(0)):  # No header, but a faulty pull.
        table = table._replace(rows=rows[start - 1 :])
    return table if is_banner or _lists_pulls(table) else None


def _is_pull(row: Row) -> bool:
    return bool(_rank(row.cell(3)) and _DAY_AND_TIME.search(row.cell(0)[:40]))


def _lists_pulls(table: HeadedRows) -> bool:
    """A table of hunts can have a date and a rarity too, but it also has each hunt's count."""
    rows = table.rows[:_ROWS_LOOKED_AT]
    ranks = [_rank(table.first(row, "rank")) for row in rows]
    counts = [n for n, cell in enumerate(table.header.cells) if is_attempt_word(cell)]
    is_timed = any(_DAY_AND_TIME.search(table.first(row, "time")[:40]) for row in rows)
    if counts and not (is_timed and {"2", "3"} & {*ranks}):
        return False
    return sum(map(bool, ranks)) * 2 > len(rows)


def _numbers_its_pulls(sheet: Sheet) -> bool:
    """Whether its "Total" only numbers the rows, so that it would pass for each hunt's count."""
    table = find_headed_rows(sheet, _HEADINGS, lambda has: len(has) > 2 and "order" in has)
    if not table or len(rows := table.rows[:_ROWS_LOOKED_AT]) < _FEWEST_NUMBERED:
        return False
    numbers = [table.first(row, "order")[:20] for row in rows]
    steps = (int(b) - int(a) for a, b in pairwise(numbers))
    return all(map(str.isdecimal, numbers)) and set(steps) in ({1}, {-1})


def _rank(cell: str) -> str:
    """From 5, "5★", "★★★★★" or "S". Empty if it is no rarity."""
    if stars := _STARS.fullmatch(unicodedata.normalize("NFKC", cell)):
        return stars[1]
    if re.fullmatch("[★⭐]{3,5}", symbols := cell.replace("\ufe0f", "")):
        return str(len(symbols))
    return _ZENLESS_RANKS.get(spelling(cell).upper().replace("RANK", "").removesuffix("级"), "")


def _pull_lists(table: HeadedRows, banner: Banner, remarks: Remarks) -> Iterator[PullList]:
    rows = rows_of_pulls(table, remarks)
    by_banner = defaultdict(list)
    banner_named = cache(_banner_named)
    for row in rows:
        by_banner[
            banner_named(table.first(row, "banner")) if banner == _UNNAMED else banner
        ].append(row)
    if len(by_banner) > 1 and (strays := by_banner.get(_UNNAMED)):
        name = quoted(table.first(strays[0], "banner"))
        raise InputError(f"{strays[0].where}: {name} is not a banner that huntui knows.")
    unit = f"{table.header.sheet} row" if table.header.sheet else "Row"
    for (game, key), own in by_banner.items():
        records = _records(table, own)
        is_lettered = table.first(own[0], "rank").isalpha()
        rare = {"3", "4"} if is_lettered else {"4", "5"}
        if len(records) > _MOST_RARE_IN_A_ROW and {each.rank for each in records} <= rare:
            raise InputError(
                "It lists only the rare pulls, so every pity would be wrong. "
                "Import a history that has the ordinary pulls too."
            )
        yield PullList(records, game, banner=key, unit=unit)


def _records(table: HeadedRows, rows: Sequence[Row]) -> list[ListedPull]:
    time, name, rarity = (table.columns[kind][0] for kind in ("time", "name", "rank"))
    roll = next(iter(table.columns.get("order", ())), None)
    dates = Dates((row.cell(time) for row in rows), server_zone(""))
    records, rank_of = [], cache(_rank)

    def read(row: Row) -> None:
        if not (rank := rank_of(row.cell(rarity))):
            raise InputError(f"The rarity must be 3, 4 or 5, not {quoted(row.cell(rarity))}.")
        if rank == "5" and not row.cell(name):
            raise InputError("The five-star has no name, which is what tells a lost 50/50.")
        at, number = dates.read(row.cell(time)), "" if roll is None else row.cell(roll)
        order = int(number) if number.isdecimal() and len(number) < 20 else None
        records.append(
            ListedPull(at, name=row.cell(name), rank=rank, place=row.number, order=order)
        )

    read_rows(rows, read)
    return records
