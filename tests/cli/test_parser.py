from argparse import _SubParsersAction

import pytest

from huntui.cli.main import function_of
from huntui.cli.parser import make_parser


def commands_of(parser):
    groups = [action for action in parser._actions if isinstance(action, _SubParsersAction)]
    if not groups:
        yield parser
    for group in groups:
        for command in group.choices.values():
            yield from commands_of(command)


COMMANDS = {parser.get_default("command"): parser for parser in commands_of(make_parser())}


def test_each_command_has_a_function_of_its_own():
    assert {"add", "audit", "report audit"} <= COMMANDS.keys()
    assert len({function_of(command) for command in COMMANDS}) == len(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_argument_has_its_help(command):
    parser = COMMANDS[command]
    assert [action.dest for action in parser._actions if not action.help] == []
    assert parser.description in parser.format_help()
