"""Runs one command, and turns what goes wrong into a message and an exit code."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from importlib import import_module

from huntui.cli.output import open_streams, warn
from huntui.cli.parser import parse
from huntui.errors import HuntuiError, InputError, cause


def main(argv: Sequence[str] | None = None) -> int:
    open_streams()
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        load(args.function)(args)
    except HuntuiError as error:
        warn(f"{str(error).rstrip('.')} ({error.options})." if error.options else str(error))
        return 2 if isinstance(error, InputError) else 1
    except OSError as error:
        warn(f"{cause(error)}: {error.filename}" if error.filename else cause(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def load(function: str) -> Callable[[Namespace], None]:
    """Imports that function's module alone, as a press from a shortcut waits for each import."""
    module, _, name = function.rpartition(".")
    run: Callable[[Namespace], None] = getattr(import_module(f"huntui.cli.{module}"), name)
    return run
