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
