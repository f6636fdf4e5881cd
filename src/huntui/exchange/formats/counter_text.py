"""The text file of a counter: `4821`, or `Porygon2: 1234 Encounters`."""

import re

from huntui.catalog.library import Catalog
from huntui.catalog.odds import DEFAULT_RATE, Recipe
from huntui.errors import InputError
from huntui.exchange.checked_file import CheckedFile, Remarks
from huntui.exchange.counts.counted_hunts import CountedHunt, file_of_counts
from huntui.exchange.tables.cells import count_in, is_attempt_word, is_count, quoted, spelling
from huntui.exchange.tables.sheets import Row, read_rows, row_of

_LONGEST_FILE = 100_000
_LONGEST_LINE = 300
_NO_DATE = r'(?!"?\d+[-/.]\d+[-/.]\d+[ T]\d+:)'  # As a row of pulls begins.
_LABELLED = re.compile(_NO_DATE + r"([^\t;,]+)(?:[:=：]|\s[-–—]\s)\s*([~≈<>+-]?\d[^:;\t]*)")


def read_counter(
    text: str, file_name: str, catalog: Catalog, remarks: Remarks
) -> CheckedFile | None:
    """None if the text is something else. `file_name` serves when there is no name inside."""
    if len(text) > _LONGEST_FILE:
        return None
    rows = [row_of(number, [line]) for number, line in enumerate(text.splitlines(), 1)]
    rows = [row for row in rows if row.filled]
    lines = [row.cells[0] for row in rows]
    if not lines or max(map(len, lines)) > _LONGEST_LINE:
        return None
    if len(lines) == 2 and is_count(lines[1]) and not re.search(r"[\t;,]|(^|\s)\d", lines[0]):
        rows = [Row(rows[1].number, [f"{lines[0].rstrip(':')}: {lines[1]}"])]
    elif not all(map(_LABELLED.fullmatch if len(lines) > 1 else _parts, lines)):
        return None
    counted_hunts = []

    def read(row: Row) -> None:
        name, count = _parts(row.cells[0]) or ("", row.cells[0])
        if is_attempt_word(name) or not name or spelling(name) == "total":
            if len(rows) > 1 and spelling(name) == "total":
                return remarks.skip("a total.", row.where)
            name = file_name
        elif len(rows) > 1 and spelling(name) in ("phase", "phases", "odds", "time", "chain"):
            return remarks.skip(f"{quoted(name)} is not a hunt.", row.where)
        return counted_hunts.append(CountedHunt(name, count_in(count), catalog.odds(Recipe())))

    read_rows(rows, read)
    if not counted_hunts:
        raise InputError("It holds no count.")
    remarks.assume(f"A counter file gives no odds, so they are {DEFAULT_RATE}.")
    return file_of_counts("a counter file", counted_hunts)


def _parts(line: str) -> tuple[str, str] | None:
    """A name, perhaps empty, and what stands for the count."""
    if is_count(line) or re.fullmatch(r"[~≈+-]?\d[\d.,\s]*[kK+]?", line):
        return "", line
    if re.search(r"(^|\s)\d+:\d", line):  # A time of day.
        return None
    if match := _LABELLED.fullmatch(line):
        return match[1].strip(), match[2].strip()
    match = re.fullmatch(r"([^\t;]*?[^\s,;]) +\(?(\d[\d.,'’\s]*(?: [^\W\d][\w ]*)?)\)?", line)
    if not match or re.search(r",\S", match[1]):
        return None
    if re.search(r"\d +\d", match[2]):
        raise InputError(f"{quoted(line)} could be read in two ways. Put a colon after the name.")
    return (match[1].rstrip(","), match[2]) if is_count(match[2]) else None
