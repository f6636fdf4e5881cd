"""The audit's plain sequence of results, such as `H T T H`. A table of runs is never one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, dropwhile, islice

from huntui.errors import InputError
from huntui.exchange.formats.audit_runs import headed_runs
from huntui.exchange.tables.cells import count_in, is_count, words_of
from huntui.exchange.tables.sheets import Row, Sheet

_HITS = ("h", "1", "hit", "hits", "yes", "y", "head", "heads", "true", "win", "won", "w", "success")
_MISSES = ("t", "0", "miss", "m", "no", "n", "tail", "tails", "false", "loss", "lost", "lose", "l")
_IS_HIT = dict.fromkeys(_HITS, True) | dict.fromkeys((*_MISSES, "misses", "fail", "failure"), False)
_JOINED = re.compile(r"[ht]+|[hm]+|[yn]+|[wl]+|[01]+")
_WORD = re.compile(r"""[^\s,;|"'“”‘’\[\]()\u200b\ufeff\x1a]+""")
_LABEL = re.compile(r"\s*#.*|sep=.$|[^\W\d_][^:,;\t]{2,40}:")
_RESULT_HEADINGS = {"result", "results", "outcome", "outcomes"}
_ENOUGH_TO_TELL = 200
_MANY_ROWS = 10
_EXPECTED = "Write H or T, 1 or 0, hit or miss, or yes or no."


def results_in_lines(lines: Iterable[str]) -> list[bool] | None:
    """Whether each result is a hit, line by line. None if the lines are something else."""
    rows = [Row(n, words) for n, line in enumerate(lines, 1) if (words := _words(line))]
    start = next((index for index, row in enumerate(rows) if not _is_title(row)), len(rows))
    titles, rows = rows[:start], rows[start:]
    if len(rows) > 1 and _heads_others(rows[0], rows[1]):
        rows = rows[1:]
    if not rows or not _is_mostly_results(_first_words(rows)):
        return None
    if any(map(str.isdigit, rows[0].cells)) and _may_be_runs(titles, rows):
        return None
    return _results(rows)


def typed_results(text: str) -> list[bool] | None:
    """Results on one line, where "1 0" is no run. None if the text is more like a file's name."""
    row = Row(1, _words(text))
    is_results = row.cells and _is_mostly_results(_first_words([row]))
    return _results([row]) if is_results else None


def _words(line: str) -> list[str]:
    """Without a comment, or a label such as "Monday:"."""
    label = _LABEL.match(line)
    return _WORD.findall(line[label.end() :] if label else line)


def _first_words(rows: Sequence[Row]) -> list[str]:
    return list(islice(chain.from_iterable(row.cells for row in rows), _ENOUGH_TO_TELL))


def _meaning(word: str) -> list[bool] | None:
    """One result, or several with nothing between them."""
    word = word.lower().removesuffix(".")
    if word in _IS_HIT:
        return [_IS_HIT[word]]
    word = word.replace("-", "") if word[:1].isalnum() else word
    return [_IS_HIT[letter] for letter in word] if _JOINED.fullmatch(word) else None


def _resembles_results(word: str) -> bool:
    """Also "HTTXH", so that a slip is named and not skipped as a title."""
    letters = word[:_ENOUGH_TO_TELL].lower()
    known = max(sum(map(letters.count, pair)) for pair in ("ht", "01"))
    is_slip = letters.isalnum() and not letters.isdigit() and known >= max(0.75 * len(letters), 3)
    return is_slip or bool(_meaning(letters))


def _is_mostly_results(words: Sequence[str]) -> bool:
    """Digits and letters count apart, as digits beside letters number the rows."""
    kinds = Counter(word.isdigit() for word in words if _resembles_results(word))
    return 3 * max(kinds.values(), default=0) >= 2 * len(words)


def _is_title(row: Row) -> bool:
    words = _first_words([row])
    has_letters = any(letter.isalpha() for word in words for letter in word)
    is_rule = not any(letter.isalnum() for word in words for letter in word)
    return is_rule or (has_letters and 2 * sum(map(_resembles_results, words)) <= len(words))


def _heads_others(row: Row, below: Row) -> bool:
    """A lone "Hit" above 1 and 0, or above yes and no."""
    others = ("1", "0", "yes", "no", "y", "n", "true", "false")
    is_name = len(row.cells) == 1 and len(row.cells[0]) > 1 and row.cells[0].isalpha()
    return is_name and row.cells[0].lower() not in others and below.cells[0].lower() in others


def _may_be_runs(titles: list[Row], rows: Sequence[Row]) -> bool:
    """Ones and zeros also write 100 attempts and 1 find, and then the table comes first."""
    width, words = len(rows[0].cells), _first_words(rows)
    if width > 1 and headed_runs(Sheet("", titles)):
        return True
    if width in (2, 3) and not set(words) <= {"0", "1"}:
        return True
    if width == 2 and not any(list(row.cells) == ["0", "1"] for row in rows):
        return len(rows[-1].cells) == 2
    # Digits that are joined come in even groups, which counts do not.
    lengths = {len(word) for word in words[:-1] if word.isdigit() and _meaning(word)}
    return len(lengths) > 1 or bool(lengths & {2, 3})


def _results(rows: Sequence[Row]) -> list[bool]:
    words = set(chain.from_iterable(row.cells for row in rows))
    meanings = {word: _meaning(word) for word in words}
    results: list[bool] = []
    for row in rows:
        for word in row.cells:
            if not (meaning := meanings[word]):
                raise InputError(f'Line {row.number}: "{word[:40]}" is not a result. {_EXPECTED}')
            results += meaning
    return results


def _plain(cell: str) -> str:
    """A whole number as bare digits, however a spreadsheet wrote it."""
    return str(count_in(cell, "A number")) if is_count(cell) else cell


def results_in_column(sheet: Sheet) -> list[bool] | None:
    """The results of a table with a row for each attempt, perhaps numbered or dated."""
    untitled = dropwhile(lambda row: len(row.filled) < 2, sheet.rows)
    rows = [row for row in untitled if not row.is_totals]
    if not rows:
        return None
    named = [n for n, cell in enumerate(rows[0].cells) if _RESULT_HEADINGS & set(words_of(cell))]
    has_header = bool(named) or not any(map(is_count, rows[0].cells))
    below = rows[1:] if has_header else rows
    columns = (
        [[_plain(row.cell(n)) for row in below] for n in range(len(rows[0].cells))] if below else []
    )
    numbering = [str(number) for number in range(1, len(below) + 1)]
    counts = [each for each in columns if each != numbering and all(map(is_count, each))]
    found = [
        n
        for n, cells in enumerate(columns)
        if _is_mostly_results(cells[:_ENOUGH_TO_TELL])
        and (n in named or not cells[0].isdigit())
        and all(each is cells for each in counts)
    ]
    if len(found := [n for n in found if n in named] or found) == 1:
        [column] = found
        cells = [Row(row.number, [_plain(row.cell(column))]) for row in rows]
        is_heading = has_header and (
            not _meaning(rows[0].cell(column)) or _heads_others(*cells[:2])
        )
        return _results(cells[1:] if is_heading else cells)
    is_numbered = len(below) >= _MANY_ROWS and len(columns) == 2 and columns[0] == numbering
    if is_numbered and set(columns[1]) <= {"0", "1"}:
        raise InputError(
            "Its first column counts 1, 2, 3. If each row is one attempt, head the second column "
            '"Result"; if these are runs of so many attempts, put them in another order.'
        )
    return None
