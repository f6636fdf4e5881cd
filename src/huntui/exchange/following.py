"""Imports a file, and again whenever it changes. The app and the command line set the pace."""

from pathlib import Path
from typing import Any, NamedTuple, cast

from huntui.errors import HuntuiError, StoreError
from huntui.exchange.checked_file import NO_CHOICES, Choices
from huntui.exchange.importing import apply_import, preview_import
from huntui.reports.report import Report
from huntui.store.files import Signature, signature_of
from huntui.tracker import Tracker

LOOK_SECONDS = 0.2
_MOST_WAITS = 5  # A file that never stops changing is read all the same.
_QUIET_FAILURES = 10  # A file that is being replaced is missing, empty or locked for a moment.


class Look(NamedTuple):
    report: Report | None = None  # Of the import, if there was one.
    problem: str = ""  # Given once, when it has lasted.


class Follower:
    """It keeps no record of what it has read: importing again is what never counts twice."""

    def __init__(self, path: Path, choices: Choices = NO_CHOICES) -> None:
        self.path, self._choices = path, choices
        self.problem = ""
        self._read: Signature | None = None
        self._seen: Signature | None = None
        self._failure = ""
        self._failures = self._waits = 0

    def bring_in(self, tracker: Tracker) -> Report:
        signature = signature_of(self.path)  # Taken first, so that a write meanwhile is a change.
        preview = preview_import(self.path, tracker, choices=self._choices)
        preview.check_doubts()
        report = apply_import(preview, tracker) if preview.has_changes else preview.report()
        self._read, self._failure, self.problem, self._failures = signature, "", "", 0
        return report

    def look(self, tracker: Tracker) -> Look:
        """Call it every `LOOK_SECONDS`. A change is read once the file has stood still."""
        before, self._seen = self._seen, signature_of(self.path)
        if self._seen != before and self._waits < _MOST_WAITS:
            self._waits += 1
            return Look()
        self._waits = 0
        if self._seen != self._read:
            try:
                return Look(self.bring_in(tracker))
            except HuntuiError as error:
                # A lock can lift with no change to the file. A fault in its text cannot.
                self._read = None if isinstance(error, StoreError) else self._seen
                self._failure = str(error)
        self._failures += bool(self._failure)
        if self._failures < _QUIET_FAILURES or self.problem == self._failure:
            return Look()
        self.problem = self._failure
        return Look(problem=self.problem)


def changed_hunts(report: Report) -> list[str]:
    """A line for each hunt that an import changed."""
    hunts = (each for each in hunts_in(report) if each["action"] != "keep")
    return [f"{each['name']}: {each['change']}; total {each['total']:,}." for each in hunts]


def hunts_in(report: Report) -> list[dict[str, Any]]:
    return cast(list[dict[str, Any]], report.data["hunts"])
