"""Opens the full-screen app."""

import sys
from argparse import Namespace

from huntui.cli.options import tracking
from huntui.errors import InputError


def open_app(_: Namespace) -> None:
    if not sys.stdin.isatty():
        raise InputError('The app needs a terminal. For scripts, see "huntui --help".')
    from huntui.tui.app import HuntApp

    with tracking() as tracker:
        app = HuntApp(tracker)
        app.run()
    if app.return_code:
        raise SystemExit(app.return_code)
