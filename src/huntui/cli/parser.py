"""Every command and option. Their names are a promise to scripts."""

import re
import sys
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from huntui import __version__
from huntui.cli.output import write
from huntui.errors import InputError, unknown
from huntui.reading import typed_path, whole_number


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        self._negative_number_matcher = re.compile(r"-[\d.]")  # "-1,000" is no option.

    def error(self, message: str) -> NoReturn:
        if choice := re.search(r"invalid choice: '?(.*?)'? \(choose from (.*)\)", message):
            kind = "report" if self.prog.endswith("report") else "command"
            raise unknown(kind, choice[1], re.findall(r"[\w-]+", choice[2]))
        raise InputError(f'{message}. See "{self.prog} --help".')

    def _print_message(self, message: str, file: object = None) -> None:
        write(message, sys.stdout)  # Only help and the version come this way.


class _Goal(Action):
    """Keeps --hunt and --copies in the order given."""

    def __call__(
        self, _: ArgumentParser, args: Namespace, value: Any, flag: str | None = None
    ) -> None:
        args.goals = [*args.goals, (flag, value)]


def _whole(text: str) -> int:
    try:
        return whole_number(text, "it")
    except InputError as error:
        raise ArgumentTypeError(str(error).rstrip(".")) from None


def _path(text: str) -> Path:
    try:
        return typed_path(text)
    except InputError as error:
        raise ArgumentTypeError(str(error).rstrip(".")) from None


def _given(text: str) -> str:
    if not text.strip():
        raise ArgumentTypeError("it is empty")
    return text.strip()


def _number(parser: ArgumentParser, flag: str, help: str, default: int | None = None) -> None:
    parser.add_argument(flag, type=_whole, metavar="N", help=help, default=default)


def _switch(parser: ArgumentParser, flag: str, help: str) -> None:
    parser.add_argument(flag, action="store_true", help=help)


def _rule(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("odds")
    for flag, metavar, help in (
        ("--preset", "GAME/METHOD", 'from "huntui games"'),
        ("--rate", "R", "1/4096, 1 in 4096, 0.6%%, 0.006, (1/6)^4"),
        ("--soft-pity", "N:R", "attempt N since a hit adds R, and each later one R more"),
        ("--hard-pity", "N", "attempt N since a hit is sure"),
        ("--share", "R", "the chance that a hit is the target"),
        ("--featured", "R", "the same, and after a phase the next hit is the target"),
        ("--spark", "N", "one more find at every Nth attempt"),
        ("--deck", "K/N", "K targets among N, drawn without replacement"),
    ):
        group.add_argument(flag, metavar=metavar, help=help, type=_given)
    many: dict[str, Any] = {"action": "append", "default": []}
    group.add_argument(
        "--with",
        dest="modifiers",
        metavar="NAME[=VALUE]",
        help="a modifier; NAME=off removes it",
        **many,
    )
    group.add_argument(
        "--at", metavar="NAME=VALUE", help="the state now: pity, chain, guaranteed...", **many
    )


def _hunt(parser: ArgumentParser) -> None:
    parser.add_argument("--hunt", metavar="NAME", help="a name or id (default: the active hunt)")


def _details(parser: ArgumentParser) -> None:
    _number(parser, "--step", "the attempts that a press adds")
    _number(parser, "--copies", "the finds wanted")
    _switch(parser, "--endless", "start the count again after each find")
    parser.add_argument("--notes", metavar="TEXT", help="text to keep with the hunt")
    parser.add_argument("--timer", metavar="NAME[=MINUTES]", help="end a modifier by itself")


def _markdown(parser: ArgumentParser) -> None:
    _switch(parser, "--markdown", "print Markdown")


def _new(parser: ArgumentParser) -> None:
    parser.add_argument("name", help="what is hunted, such as Ralts")
    _number(parser, "--start", "attempts already made", 0)


def _add(parser: ArgumentParser) -> None:
    parser.add_argument(
        "amount", nargs="?", metavar="N", help="attempts; negative takes off; - reads stdin"
    )
    _switch(parser, "--reroll", "radar patches that add nothing to the chain")


def _mark(parser: ArgumentParser) -> None:
    _number(parser, "--ago", "mark the attempt N before the latest", 0)
    parser.add_argument("--note", metavar="TEXT", default="", help="text to keep with the mark")


def _found(parser: ArgumentParser) -> None:
    _switch(parser, "--failed", "it fled: counts for luck, not toward the copies")
    _switch(parser, "--spark", "it was exchanged for: pity and guarantee stay")


def _set(parser: ArgumentParser) -> None:
    parser.add_argument("--name", help="a new name for the hunt")
    _number(parser, "--count", "add or take off the difference")
    _number(parser, "--ago", "new odds apply to the last N attempts too")
    _switch(parser, "--from-start", "new odds apply to every attempt")


def _show(parser: ArgumentParser) -> None:
    parser.add_argument("--format", metavar="TEMPLATE", help='one line, such as "{name} {count}"')


def _list(parser: ArgumentParser) -> None:
    _switch(parser, "--trash", "list deleted hunts")


def _named_hunt(parser: ArgumentParser) -> None:
    parser.add_argument("--hunt", metavar="NAME", required=True, help="a name or id")


def _question(parser: ArgumentParser) -> None:
    _number(parser, "-n", "the number of attempts")
    _number(parser, "-k", "the number of finds")


def _simulate(parser: ArgumentParser) -> None:
    _number(parser, "--draws", "attempts in each trial (default: 5000)", 5000)
    _number(parser, "--trials", "how many trials to run (default: 150)", 150)
    _number(parser, "--seed", "the same seed gives the same result")
    parser.add_argument("--plot", type=_path, metavar="FILE.svg", help="save both charts")


def _factor(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--factor",
        type=float,
        help="how far off a rate is worth noticing (default: 2)",
    )


def _runs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=_path, help="a table with a row per run: attempts, finds"
    )


def _time(parser: ArgumentParser) -> None:
    _switch(parser, "--all", "all hunts together")


def _plan(parser: ArgumentParser) -> None:
    parser.set_defaults(goals=[])
    parser.add_argument("--hunt", action=_Goal, metavar="NAME", help="a name or id; repeatable")
    parser.add_argument(
        "--copies",
        action=_Goal,
        type=_whole,
        metavar="K",
        help="the finds wanted of the --hunt before",
    )
    parser.add_argument(
        "--budget", default="", metavar="N", help='what you can spend: 300, 5h or "16000 Primogems"'
    )


def _import(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=_path, help="a counter file, spreadsheet, wish or full export")
    parser.add_argument(
        "--encoding",
        default="",
        metavar="NAME",
        help="of a text file whose names come out wrong, such as cp932 (default: detected)",
    )
    _switch(parser, "--dry-run", "show what it would do, and change nothing")


def _export(parser: ArgumentParser) -> None:
    # It stays text here, as the JSON gives the name as it was typed.
    parser.add_argument("file", help="ending in .json (a full export) or .csv")
    _switch(parser, "--force", "overwrite the file")


def _games(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", help="show this game's presets (default: list games)")


def _doctor(parser: ArgumentParser) -> None:
    _switch(parser, "--repair", "rewrite damaged saves, keeping the originals")
    parser.add_argument(
        "--restore",
        metavar="DATE",
        nargs="?",
        const="all",
        help="bring back what a backup holds (default: from all of them)",
    )


Command = tuple[str, Sequence[Callable[[ArgumentParser], None]]]  # Its help, and its options.

_COMMANDS: dict[str, Command] = {
    "new": ("create a hunt", [_new, _details, _rule]),
    "add": ("count a press, or N attempts", [_add, _hunt]),
    "found": ("mark the find", [_mark, _found, _hunt]),
    "phase": ("mark a hit that is not the target", [_mark, _hunt]),
    "break": ("break the chain, or refill the deck", [_hunt]),
    "undo": ("take back the last change", [_hunt]),
    "redo": ("restore what undo took back", [_hunt]),
    "set": ("change a hunt", [_set, _details, _hunt, _rule]),
    "renew": ("start a modifier's timer again", [_hunt]),
    "delete": ("move a hunt to the trash", [_named_hunt]),
    "restore": ("bring a hunt back from the trash", [_named_hunt]),
    "show": ("one hunt", [_show, _hunt]),
    "list": ("all hunts", [_list]),
    "report": ("luck, lifetime, time, plan or audit", []),
    "odds": ("exact odds, with no hunt", [_question, _markdown, _rule]),
    "simulate": ("a Monte Carlo run", [_simulate, _markdown, _rule]),
    "audit": ("test a stated rate", [_runs, _question, _factor, _markdown, _rule]),
    "games": ("the catalogue of presets", [_games]),
    "import": ("bring hunts in from a file", [_import]),
    "export": ("write all hunts to a file", [_export]),
    "doctor": ("paths, and the health of the store", [_doctor]),
}
_REPORTS: dict[str, Command] = {
    "luck": ("how lucky a hunt has been", [_hunt, _markdown]),
    "lifetime": ("luck across all hunts", [_markdown]),
    "time": ("days, sittings and pace", [_hunt, _time, _markdown]),
    "plan": ("what it takes to finish", [_plan, _markdown]),
    "audit": ("test a hunt's odds", [_hunt, _factor, _markdown]),
}


def parse(argv: Sequence[str]) -> Namespace:
    """The options, and as `command` the words that name it: "add", "report luck" or none."""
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
    parser.set_defaults(command="", parser=parser, markdown=False)
    _declare(parser, _COMMANDS, argv, required=False)
    return parser


def _declare(
    parser: ArgumentParser, commands: dict[str, Command], argv: Sequence[str], *, required: bool
) -> None:
    group = parser.add_subparsers(
        prog=parser.prog, metavar="|".join(commands) if required else "COMMAND", required=required
    )
    # Declaring them all would cost each press a few milliseconds.
    for name in [argv[0]] if argv and argv[0] in commands else commands:
        help, options = commands[name]
        command = group.add_parser(name, help=help, description=help)
        command.set_defaults(command=command.prog.removeprefix("huntui "), parser=command)
        if name == "report":
            _declare(command, _REPORTS, argv[1:], required=True)
            continue
        _switch(command, "--json", "print one JSON value")
        for declare in options:
            declare(command)
