"""What an audit tests: two typed numbers, a table of runs, or a sequence of results."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from huntui.errors import InputError, naming


class Observed(NamedTuple):
    runs: Sequence[tuple[int, int]]  # The attempts and the finds of each.
    results: Sequence[bool] = ()  # Whether each attempt was a find, if the order is known.

    @classmethod
    def in_order(cls, results: Sequence[bool]) -> Self:
        return cls([(len(results), sum(results))], results)


def to_audit(source: Path | None, attempts: int | None, finds: int | None) -> Observed:
    """The source is a file, or the results themselves if no file has that name."""
    if source and attempts is None and finds is None:
        return _typed(source) or _read(source)
    if source or attempts is None or finds is None:
        raise InputError(
            "Give either the attempts and the finds, or results such as H T T H, or a file.",
            options="-n and -k, or FILE",
        )
    return Observed([(attempts, finds)])


def _typed(source: Path) -> Observed | None:
    from huntui.exchange.formats.audit_sequence import typed_results

    if os.path.exists(source):  # noqa: PTH110 (pathlib raises on a long name)
        return None
    results = typed_results(str(source))
    return Observed.in_order(results) if results else None


def _read(path: Path) -> Observed:
    from huntui.exchange.checked_file import Remarks
    from huntui.exchange.file_kinds import JsonArray, read_json_sheets_or_text
    from huntui.exchange.formats.audit_runs import runs_in, spaced_sheet
    from huntui.exchange.formats.audit_sequence import results_in_column, results_in_lines
    from huntui.exchange.limits import read_file
    from huntui.reports.report import no_progress

    with naming(path.name):
        content = read_json_sheets_or_text(read_file(path), Remarks(), no_progress)
        if isinstance(content, dict | JsonArray):
            raise InputError("It is JSON, not a table of runs or a sequence of results.")
        if isinstance(content, str) and (results := results_in_lines(content.splitlines())):
            return Observed.in_order(results)
        sheets = [spaced_sheet(content)] if isinstance(content, str) else content
        filled = [sheet for sheet in sheets if sheet.rows]
        if len(filled) == 1:
            lines = ("\t".join(row.cells) for row in filled[0].rows)
            is_workbook = not isinstance(content, str)
            if results := (is_workbook and results_in_lines(lines)) or results_in_column(*filled):
                return Observed.in_order(results)
        return Observed(runs_in(sheets))
