"""Runs one command, and turns what goes wrong into a message and an exit code."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence

from huntui.cli.output import open_streams, warn
from huntui.cli.parser import parse
from huntui.errors import HuntuiError, InputError, cause


def main(argv: Sequence[str] | None = None) -> int:
    open_streams()
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        function_of(args.command)(args)
    except HuntuiError as error:
        warn(f"{str(error).rstrip('.')} ({error.options})." if error.options else str(error))
        return 2 if isinstance(error, InputError) else 1
    except OSError as error:
        warn(f"{cause(error)}: {error.filename}" if error.filename else cause(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def function_of(command: str) -> Callable[[Namespace], None]:
    """Imports that command's module alone, as a press from a shortcut waits for each import."""
    run: Callable[[Namespace], None]
    match command:
        case "":
            from huntui.cli.app import open_app as run
        case "new":
            from huntui.cli.revising import new as run
        case "add":
            from huntui.cli.counting import add as run
        case "found":
            from huntui.cli.journal import found as run
        case "phase":
            from huntui.cli.journal import phase as run
        case "break":
            from huntui.cli.journal import break_chain as run
        case "journal":
            from huntui.cli.journal import journal as run
        case "amend":
            from huntui.cli.journal import amend as run
        case "stopwatch":
            from huntui.cli.revising import stopwatch as run
        case "undo":
            from huntui.cli.counting import undo as run
        case "redo":
            from huntui.cli.counting import redo as run
        case "set":
            from huntui.cli.revising import set_hunt as run
        case "renew":
            from huntui.cli.revising import renew as run
        case "link":
            from huntui.cli.counting import link as run
        case "unlink":
            from huntui.cli.counting import unlink as run
        case "pin":
            from huntui.cli.counting import pin as run
        case "unpin":
            from huntui.cli.counting import unpin as run
        case "delete":
            from huntui.cli.counting import delete as run
        case "restore":
            from huntui.cli.counting import restore as run
        case "show":
            from huntui.cli.reporting import show as run
        case "list":
            from huntui.cli.reporting import list_hunts as run
        case "collection":
            from huntui.cli.reporting import collection as run
        case "dex":
            from huntui.cli.reporting import dex as run
        case "odds":
            from huntui.cli.maths import odds as run
        case "simulate":
            from huntui.cli.maths import simulate as run
        case "audit":
            from huntui.cli.maths import audit as run
        case "games":
            from huntui.cli.maths import games as run
        case "import":
            from huntui.cli.exchange import import_file as run
        case "export":
            from huntui.cli.exchange import export_file as run
        case "card":
            from huntui.cli.exchange import card as run
        case "sync":
            from huntui.cli.exchange import sync_once as run
        case "doctor":
            from huntui.cli.doctor import doctor as run
        case "report luck":
            from huntui.cli.reporting import luck as run
        case "report lifetime":
            from huntui.cli.reporting import lifetime as run
        case "report time":
            from huntui.cli.reporting import time_spent as run
        case "report plan":
            from huntui.cli.reporting import plan as run
        case "report audit":
            from huntui.cli.reporting import audit as run
        case _:
            raise LookupError(f'The command "{command}" has no function.')
    return run
