"""Runs one command, and turns what goes wrong into a message and an exit code."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from huntui.cli.output import warn
from huntui.cli.parser import parse
from huntui.errors import HuntuiError, InputError, cause


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        module, _, function = args.run.partition(":")
        getattr(import_module(f"huntui.cli.{module}"), function)(args)
        sys.stdout.flush()
    except HuntuiError as error:
        warn(str(error))
        return 2 if isinstance(error, InputError) else 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or exit flushes again.
    except OSError as error:
        warn(f"{cause(error)}: {error.filename}" if error.filename else cause(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
