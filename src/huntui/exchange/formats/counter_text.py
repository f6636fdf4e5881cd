"""The text file of a counter: `4821`, or `Porygon2: 1234 Encounters`, perhaps with its odds."""

import re
from collections.abc import Sequence

from huntui.catalog.odds import DEFAULT_RATE, Recipe
from huntui.errors import InputError, naming
from huntui.exchange.checked_file import CheckedFile, Remarks
from huntui.exchange.counts.counted_hunt import CountedHunt
from huntui.exchange.counts.counted_hunts import file_of_counts
from huntui.exchange.counts.row_odds import rate_in
from huntui.exchange.file_kinds import Incoming
from huntui.exchange.tables.cells import count_in, is_attempt_word, is_count, quoted, spelling
from huntui.exchange.tables.sheets import Row, row_of
from huntui.stats.model.rates import parse_rate

_LONGEST_FILE = 100_000
_LONGEST_LINE = 300
_NO_DATE = r'(?!"?\d+[-/.]\d+[-/.]\d+[ T]\d+:)'  # As a row of pulls begins.
_LABELLED = re.compile(_NO_DATE + r"([^\t;,]+)(?:[:=：]|\s[-–—]\s)\s*([~≈<>+-]?\d[^:;\t]*)")
_ODDS_LINE = re.compile(
    r"((?:(?:shiny|drop|base|current|hunt)[ _.-]?)*(?:odds|chances?|rate|probability))"
    r"\s*(?:[:=：]|\s[-–—]\s)\s*([~≈]?\d[^;\t]*)",
    re.IGNORECASE,
)


def read_counter(incoming: Incoming) -> CheckedFile | None:
    """The file's name serves when there is no name inside."""
    text, file_name, remarks = incoming.text, incoming.path.stem, incoming.remarks
    if len(text) > _LONGEST_FILE:
        return None
    rows = [row_of(number, [line]) for number, line in enumerate(text.splitlines(), 1)]
    rows = [row for row in rows if row.filled]
    lines = [row.cells[0] for row in rows]
    if not lines or max(map(len, lines)) > _LONGEST_LINE:
        return None
    odds_rows = [row for row in rows if _ODDS_LINE.fullmatch(row.cells[0])]
    if not (rows := [row for row in rows if row not in odds_rows]):
        raise InputError("It holds odds, but no count.")
    lines = [row.cells[0] for row in rows]
    if len(lines) == 2 and is_count(lines[1]) and not re.search(r"[\t;,]|(^|\s)\d", lines[0]):
        rows = [Row(rows[1].number, [f"{lines[0].rstrip(':')}: {lines[1]}"])]
    elif not all(map(_LABELLED.fullmatch if len(lines) > 1 else _parts, lines)):
        return None
    named = [(row, name) for row in rows if (name := _name(row, file_name, len(rows), remarks))]
    if not named:
        raise InputError("It holds no count.")
    counted_hunts = []
    for (row, name), rate in zip(named, _rates(odds_rows, len(named), remarks), strict=True):
        odds = incoming.catalog.odds(Recipe(rate=rate) if rate else Recipe())
        with remarks.doubting(row.where):
            count = count_in((_parts(row.cells[0]) or ("", row.cells[0]))[1])
            counted_hunts.append(CountedHunt(name, count, odds))
    return file_of_counts("a counter file", counted_hunts)


def _name(row: Row, file_name: str, lines: int, remarks: Remarks) -> str:
    """Empty for a line that is no hunt."""
    name = (_parts(row.cells[0]) or ("", ""))[0]
    if lines > 1 and spelling(name) in ("total", "phase", "phases", "time", "chain"):
        remarks.skip(f"{quoted(name)} is not a hunt.", row.where)
        return ""
    return file_name if is_attempt_word(name) or spelling(name) == "total" or not name else name


def _rates(rows: Sequence[Row], hunts: int, remarks: Remarks) -> list[str]:
    """Each hunt's, or empty. One line of odds serves them all."""
    rates = []
    for row in rows:
        label, value = _ODDS_LINE.findall(row.cells[0])[0]
        if "%" in value and "rate" not in label.lower():
            remarks.skip(
                "a percentage, which may be the chance so far and not the odds.", row.where
            )
            continue
        with naming(row.where):
            rates.append(rate_in(f"1/{value}" if is_count(value) and value[0] != "0" else value))
            parse_rate(rates[-1])
    if not rates:
        remarks.assume(f"The file gives no odds, so they are {DEFAULT_RATE}.")
    if len(set(rates)) > 1 and len(rates) != hunts:
        raise InputError("It gives several odds, but not one for each count.")
    return rates if len(rates) == hunts else (rates[:1] or [""]) * hunts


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
