"""What commands print."""

import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from huntui.wording import plain

if TYPE_CHECKING:
    from huntui.reports.report import Report


def say(line: str) -> None:
    print(plain(line))


def warn(message: str) -> None:
    print(f"huntui: {plain(message)}", file=sys.stderr)


def print_json(data: object) -> None:
    from huntui.reports.render.text import as_json

    print(as_json(data))


def print_report(args: Namespace, report: "Report") -> None:
    from huntui.reports.render.text import as_markdown, as_text

    if args.json:
        print_json(report.data)
    else:
        print(as_markdown(report) if getattr(args, "markdown", False) else as_text(report))
