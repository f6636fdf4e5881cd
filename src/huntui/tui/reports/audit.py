"""The audit's screen."""

from collections.abc import Iterable

from textual.widget import Widget

from huntui.errors import InputError
from huntui.exchange.audit_input import to_audit
from huntui.reading import typed_path
from huntui.reports.report import Progress, Report
from huntui.tui.forms.fields import Field, Fields
from huntui.tui.forms.rule_fields import OneDropFields
from huntui.tui.reports.frame import Work
from huntui.tui.reports.hunt_report import HuntReport


class AuditScreen(HuntReport):
    NAME = "Audit"

    def controls(self) -> Iterable[Widget]:
        own = "this hunt's" if self.hunt else ""
        self._attempts, self._finds = Field("Attempts", hint=own), Field("Finds", hint=own)
        self._file, self._factor = (
            Field("Results or file", hint="H T T H or runs.csv"),
            Field("Off by a factor", hint="2"),
        )
        self._rule = self.rule_fields(OneDropFields)
        return Fields(self._attempts, self._finds), self._rule, Fields(self._file, self._factor)

    def work(self) -> Work:
        hunt, attempts, finds = self.hunt, self._attempts.number, self._finds.number
        path = typed_path(self._file.text) if self._file.text else None
        try:
            factor = float(self._factor.text.replace(",", ".")) if self._factor.text else None
        except ValueError:
            raise InputError("The factor is a number, such as 2 or 1.1.") from None
        is_typed = (path, attempts, finds) != (None, None, None)
        is_own = not (is_typed or self._rule.is_changed)
        rule = None if hunt and is_own else self._rule.odds_and_state()

        def work(progress: Progress) -> Report:
            from huntui.reports.audit import audit_report, hunt_audit_report

            if hunt and not rule:
                return hunt_audit_report(hunt, factor, progress)
            if rule and is_typed:
                observed = to_audit(path, attempts, finds)
                return audit_report(*rule, *observed, factor=factor, progress=progress)
            return Report(
                "Audit", "Press tab, and type the attempts and the finds, or results: H T T H."
            )

        return work
