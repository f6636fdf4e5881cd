"""Runs one command, and turns what goes wrong into a message and an exit code."""

import sys
from collections.abc import Sequence
from importlib import import_module

from huntui.cli.output import open_streams, warn
from huntui.cli.parser import parse
from huntui.errors import HuntuiError, InputError, cause


def main(argv: Sequence[str] | None = None) -> int:
    open_streams()
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        module, _, function = args.run.partition(":")
        getattr(import_module(f"huntui.cli.{module}"), function)(args)
    except HuntuiError as error:
        warn(str(error))
        return 2 if isinstance(error, InputError) else 1
    except OSError as error:
        warn(f"{cause(error)}: {error.filename}" if error.filename else cause(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
