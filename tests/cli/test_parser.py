from argparse import HelpFormatter

import pytest

from huntui.cli.commands import APP, COMMANDS, REPORTS
from huntui.cli.main import load, main

ROWS = {name: row for name, row in COMMANDS.items() if name != "report"}
ROWS |= {f"report {name}": row for name, row in REPORTS.items()}


def test_each_command_has_a_function_of_its_own():
    functions = [APP, *(row.function for row in ROWS.values())]
    assert len(set(map(load, functions))) == len(functions)


@pytest.mark.parametrize("command", ROWS)
def test_every_argument_has_its_help(command, monkeypatch, capsys):
    arguments = []
    monkeypatch.setattr(HelpFormatter, "add_arguments", lambda _, more: arguments.extend(more))
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    assert arguments and [each.dest for each in arguments if not each.help] == []
    assert ROWS[command].help in " ".join(capsys.readouterr().out.split())


def test_a_word_that_begins_like_a_negative_number_is_no_option(huntui):
    huntui("new -1x --start 5,000")
    assert huntui.json("add -1,000 --hunt -1x")["count"] == 4000
    assert huntui("show --format -.{name}") == "-.-1x\n"
    assert 'not "-2x"' in huntui.refused("set --count -2x")
    assert '"-3x" is one word too many' in huntui.refused("add 1 -3x")
