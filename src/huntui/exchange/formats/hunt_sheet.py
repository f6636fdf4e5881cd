"""A spreadsheet with a row for each hunt, kept by hand or exported by huntui."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from huntui.catalog.odds import DEFAULT_RATE, Recipe
from huntui.errors import InputError
from huntui.exchange.checked_file import CheckedFile, Remarks
from huntui.exchange.counts.counted_hunt import CountedHunt
from huntui.exchange.counts.counted_hunts import file_of_counts
from huntui.exchange.counts.earlier_odds import changes_of_odds
from huntui.exchange.counts.row_details import DETAIL_HEADINGS, NOON, DetailsReader
from huntui.exchange.counts.row_odds import OddsReader, Said
from huntui.exchange.counts.table_cell import table_in
from huntui.exchange.file_kinds import Incoming
from huntui.exchange.formats.hunts_csv import EARLIER_HEADING, ID_HEADING, TABLE_HEADING, odds_in
from huntui.exchange.limits import MOST_HUNTS, check_amount
from huntui.exchange.tables import cells
from huntui.exchange.tables.cells import (
    count_in,
    from_inert,
    is_count,
    quoted,
    spelling,
    words_of,
    yes_or_no,
)
from huntui.exchange.tables.dates import Dates
from huntui.exchange.tables.sheets import (
    TOTALS,
    HeadedRows,
    Row,
    Sheet,
    find_headed_rows,
)
from huntui.reading import named_numbers

_HEADINGS = {
    "name": (
        *("pokemon", "species", "target", "item", "name", "hunt", "character", "pet", "shiny"),
        *("boss", "mon", "nickname", "nick"),
    ),
    "count": (*cells.ATTEMPT_WORDS, "total"),
    "game": ("game", "version", "game version", "games", "spiel", "jeu", "juego"),
    "method": ("method", "banner", "methode", "metodo"),
    "charm": ("charm", "has charm", "with charm"),
    "rate": ("odds", "rate", "drop rate", "chance", "probability"),
    "found": (
        *("date caught", "date found", "caught on", "found on", "catch date", "caught date"),
        *("found date", "capture date", "date captured", "date obtained", "date completed"),
        *("date finished", "date ended", "end date", "caught", "found", "obtained", "captured"),
        *("finished", "completed", "ended", "done", "date"),
    ),
    **DETAIL_HEADINGS,
    "status": ("status",),
    "notes": ("notes", "note", "comments", "comment", "remarks"),
    "id": (ID_HEADING,),
    "rule": ("huntui rule",),
    "table": (TABLE_HEADING,),
    "earlier": (EARLIER_HEADING,),
    "state": ("huntui state",),
}
_FOUND = {"found", "caught", "done", "complete", "completed", "finished", "obtained", "captured"}
_HUNTING = {"hunting", "stillhunting", "inprogress", "ongoing", "active", "notyet", "paused"}
_HUNTING |= {"endless", "current", "onhold", "notfound", "notcaught", "wip", "planned"}


def read_hunt_sheets(incoming: Incoming) -> CheckedFile | None:
    sheets, remarks = incoming.sheets, incoming.remarks
    tables = [find_headed_rows(sheet, _HEADINGS, _is_header) for sheet in sheets]
    if not any(tables):
        tables = [_unheaded(sheet, remarks) for sheet in sheets]
    if not any(tables):
        return None
    check_amount(sum(len(table.rows) for table in tables if table), MOST_HUNTS, "hunts")
    odds, counted_hunts = OddsReader(incoming.catalog), []
    for sheet, table in zip(sheets, tables, strict=True):
        if table:
            counted_hunts += _HuntRowReader(table, odds, remarks).counted_hunts()
        elif sheet.rows:
            remarks.skip(f"The sheet {quoted(sheet.name)} has no columns of names and counts.")
    return file_of_counts("a spreadsheet", counted_hunts)


def _is_header(kinds: Mapping[str, list[int]]) -> bool:
    return "name" in kinds and "count" in kinds


def _unheaded(sheet: Sheet, remarks: Remarks) -> HeadedRows | None:
    """Names, then counts. With a third column, `Ralts,1,234` could not be told from a note."""
    start = next((index for index, row in enumerate(sheet.rows) if len(row.filled) > 1), None)
    if start is None or start > 3:
        return None
    first, *rest = sheet.rows[start:]
    columns = [column for column, cell in enumerate(first.cells) if cell]
    if len(columns) != 2 or is_count(first.filled[0]):
        return None
    if any(map(str.isdigit, first.filled[1])):
        rest, above = [first, *rest], sheet.rows[:start]
    elif cells.is_attempt_word(first.filled[1]):
        above = []
    else:
        return None
    if not any(is_count(row.cell(columns[1])) for row in rest[:10]):
        return None
    for row in above:
        remarks.skip("a title, or a name with no count.", row.where)
    remarks.assume("The two columns are read as name and count.")
    header = Row(0, [""] * (columns[1] + 1))
    return HeadedRows(header, {"name": columns[:1], "count": columns[1:]}, rest, [])


class _HuntRowReader:
    def __init__(self, table: HeadedRows, odds: OddsReader, remarks: Remarks) -> None:
        self._table, self._odds, self._remarks = table, odds, remarks
        dated = [*self._columns("found"), *self._columns("started")]
        self._dates = Dates([row.cell(column) for row in table.rows for column in dated])
        self._details = DetailsReader(table, self._dates, remarks)
        self._sum = 0  # Of the counts so far, with those of doubtful rows.
        self._hunts: list[CountedHunt] = []

    def counted_hunts(self) -> list[CountedHunt]:
        for row in self._table.rows:
            with self._remarks.doubting(row.where):
                self._read(row)
        for row in self._table.footer:
            self._remarks.skip("text below the table, or a name with no count.", row.where)
        return self._hunts

    def _columns(self, kind: str) -> list[int]:
        return self._table.columns.get(kind, [])

    def _read(self, row: Row) -> None:
        table = self._table
        if table.first(row, "id"):
            self._hunts.append(self._exported(row))
        elif self._is_totals(row):
            self._remarks.skip("a row of totals.", row.where)
        elif not self._details.name(row) and all(yes_or_no(c) is False for c in row.filled):
            self._remarks.skip("nothing but unticked boxes and zeros.", row.where)
        else:
            count = table.first(row, "count")
            self._sum += count_in(count) if is_count(count) else 0
            table.check_width(row)
            self._hunts.append(self._handwritten(row))

    def _is_totals(self, row: Row) -> bool:
        name, count = self._details.name(row), self._table.first(row, "count")
        if name and name == row.filled[0] and row.is_totals:
            return True
        words = {word for cell in ([name] if name else row.filled) for word in words_of(cell)}
        is_called_so = bool(words & {*TOTALS, "all"})
        if name and not is_called_so:
            return False
        is_sum = is_count(count) and count_in(count) == self._sum
        return (is_sum and row is not self._table.rows[0]) or (is_called_so and not name)

    def _handwritten(self, row: Row) -> CountedHunt:
        # Each kind's first filled column. What is not used up goes into the notes.
        places = {
            kind: next((column for column in columns if row.cell(column)), columns[0])
            for kind, columns in self._table.columns.items()
        }
        texts = {kind: row.cell(column) for kind, column in places.items()}
        name, count = self._details.name(row), count_in(texts["count"])
        counted = self._table.header.cell(places["count"])
        if any(map(row.cell, self._columns("count")[1:])):
            self._remarks.assume(f"The count is the column {quoted(counted)}.", row.where)
        given = (texts.get(kind, "") for kind in ("game", "method", "charm", "rate"))
        odds, used, assumed = self._odds.understand(Said(name, counted, *given))
        if assumed:
            self._remarks.assume(assumed, row.where)
        is_found, found_at, read = self._ending(row)
        read |= {places[kind] for kind in ("count", *used) if kind in places}
        details, detailed = self._details.details(row, odds, is_found, found_at)
        notes = self._notes(row, read | detailed)
        return CountedHunt(name, count, odds, is_found, found_at, notes, details)

    def _ending(self, row: Row) -> tuple[bool, datetime | None, set[int]]:
        """Whether the hunt is finished, when, and the columns that say so."""
        answers, found_at, read = set[bool](), None, set[int]()
        for column in filter(row.cell, (*self._columns("found"), *self._columns("status"))):
            text, is_status = row.cell(column), column in self._columns("status")
            word = spelling(text)
            answer = True if word in _FOUND else False if word in _HUNTING else yes_or_no(text)
            if answer is not None:
                read.add(column)
                answers |= set() if cells.is_nothing(text) else {answer}
            elif is_status:
                self._remarks.assume(f"The status {quoted(text)} is only a note.", row.where)
            elif not found_at:
                found_at, dated = self._dates.read(text, NOON), column
        if len(answers) > 1:
            raise InputError("One cell says that it is caught, and another that it is not.")
        if answers == {False} or not found_at:
            return True in answers, None, read
        if spelling(self._table.header.cell(dated)) == "date":
            self._remarks.assume('"Date" is read as the date caught.')
        return True, found_at, read | {dated}

    def _notes(self, row: Row, read: set[int]) -> str:
        own = [from_inert(row.cell(column)) for column in self._columns("notes")]
        others = set(range(len(row.cells))) - read - set(self._columns("notes"))
        return "\n".join(filter(None, [*own, *self._labelled(row, others)])).replace("\r\n", "\n")

    def _labelled(self, row: Row, columns: set[int]) -> list[str]:
        return [
            f"{self._table.header.cell(column)}: {cell}".removeprefix(": ").replace("\r\n", "\n")
            for column in sorted(columns)
            if (cell := row.cell(column))
        ]

    def _exported(self, row: Row) -> CountedHunt:
        def cell(kind: str) -> str:
            return from_inert(self._table.first(row, kind))

        table = table_in(cell("table"))
        if not (odds := odds_in(cell("rule"), table, self._odds.odds)):
            odds = self._odds.odds(Recipe())
            unknown = f"{quoted(cell('rule'))} is not in the catalogue"
            self._remarks.assume(f"{unknown}, so the odds are {DEFAULT_RATE}.", row.where)
        brings = (
            "a drop table's whole count, targets and drops. The drops' dates and notes"
            if odds.table
            else "a hunt's count since its last find. Earlier finds, phases"
        )
        self._remarks.always_assume(
            f"A CSV brings {brings}, links and time hunted are only in a full export (.json)."
        )
        is_found, found_at, _ = self._ending(row)
        count = count_in(row.cell(self._columns("count")[0]))
        # Two finds on one attempt leave the second a count of 0.
        if is_found and not (count or odds.table):
            count = 1
        try:
            changes = changes_of_odds(cell("earlier"), odds, count, self._odds.catalog)
        except InputError as error:
            changes = ()
            self._remarks.skip(
                f"the earlier odds, so the present ones hold throughout: {error}", row.where
            )
        exported = CountedHunt(
            cell("name"),
            count,
            odds,
            is_found,
            found_at,
            cell("notes"),
            hunt_id=cell("id").removeprefix("id-"),
            is_endless=spelling(cell("status")) == "endless" and not is_found,
            table=table,
            changes_of_odds=changes,
        )
        with suppress(InputError):
            return replace(exported, state=named_numbers(cell("state").split()))
        self._remarks.skip(f"the state {quoted(cell('state'))}, as it is out of range.", row.where)
        return exported
