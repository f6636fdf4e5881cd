"""From the words on the command line to a command and its options."""

import re
import sys
from argparse import ArgumentParser, HelpFormatter, Namespace
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from huntui import __version__
from huntui.cli.arguments import switch
from huntui.cli.commands import APP, COMMANDS, REPORTS, Command
from huntui.cli.output import write
from huntui.errors import InputError, unknown


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # Asking for the terminal's width imports shutil, so that waits until help is wanted.
        formatter = partial(HelpFormatter, width=80)
        super().__init__(allow_abbrev=False, formatter_class=formatter, **options)
        self._negative_number_matcher = re.compile(r"-[\d.]")  # "-1,000" is no option.

    def format_help(self) -> str:
        self.formatter_class = HelpFormatter
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        if choice := re.search(r"invalid choice: '?(.*?)'? \(choose from (.*)\)", message):
            kinds = {"huntui": "command", "huntui report": "report"}
            kind = kinds.get(self.prog, "choice")
            raise unknown(kind, choice[1], re.findall(r"[\w-]+", choice[2]))
        raise InputError(f'{message}. See "{self.prog} --help".')

    def _print_message(self, message: str, file: object = None) -> None:
        write(message, sys.stdout)  # Only help and the version come this way.


def parse(argv: Sequence[str]) -> Namespace:
    """The options, and as `function` the name of the one that runs the command."""
    if not argv:  # The app need not wait while every command is declared.
        return Namespace(function=APP)
    argv = [*argv[1:], "--help"] if argv and argv[0] == "help" else argv
    args, extras = make_parser(argv).parse_known_args(argv)
    for extra in extras:
        if extra.startswith("--"):
            flags = re.findall(r"--[\w-]+", args.parser.format_usage())
            raise unknown("option", extra.partition("=")[0], flags)
    if extras:
        args.parser.error(
            f'"{extras[0]}" is one word too many (put quotes around text with spaces)'
        )
    return args


def make_parser(argv: Sequence[str] = ()) -> ArgumentParser:
    """A parser for the command that `argv` names, or else for all of them."""
    parser = _Parser(prog="huntui", description="With no command, opens the app.")
    parser.add_argument("--version", action="version", version=f"huntui {__version__}")
    parser.set_defaults(function=APP, parser=parser, markdown=False)
    _declare(parser, COMMANDS, argv, required=False)
    return parser


def _declare(
    parser: ArgumentParser, commands: dict[str, Command], argv: Sequence[str], *, required: bool
) -> None:
    group = parser.add_subparsers(
        prog=parser.prog, metavar="|".join(commands) if required else "COMMAND", required=required
    )
    # Declaring them all would cost each press a few milliseconds.
    for name in [argv[0]] if argv and argv[0] in commands else commands:
        function, help, options = commands[name]
        command = group.add_parser(name, help=help, description=help)
        command.set_defaults(function=function, parser=command)
        if name == "report":
            _declare(command, REPORTS, argv[1:], required=True)
            continue
        switch(command, "--json", "print one JSON value")
        for declare in options:
            declare(command)
