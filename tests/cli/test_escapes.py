import pytest

from huntui.cli.output import print_text
from tests.escapes import UNPRINTABLE, fill_with_escapes

METHODS = [f"own/{method}" for method in ("flat", "banner", "lair")]
ON_THE_STORE = (
    *("list", "collection", "dex", "report lifetime", "doctor", "games", "games own"),
    *(f"games {method}" for method in METHODS),
    *(f"odds -n 50 --preset {method}" for method in METHODS),
    *(f"simulate --draws 50 --trials 9 --preset {method}" for method in METHODS),
    *("audit -n 50 -k 1 --preset own/banner", "new New --preset own/banner"),
    *("export all.json", "import all.json", "export all.csv", "import all.csv --skip-doubtful"),
)
ON_A_HUNT = (
    *("show", "show --format {name}{driest}{rest}{timer}", "journal", "report luck", "report time"),
    *("report plan", "report plan --budget 900", "report audit", "add", "add 5", "undo", "redo"),
    *("phase --ago 1", "found", "renew", "stopwatch start", "set --step 2", "set --with meal=off"),
    *("pin", "delete"),
)
# Refusals quote what a save holds.
REFUSED = ("show --hunt nothing", "new Other --preset own/flat --with meal=what")


@pytest.mark.parametrize("form", ["", "--markdown", "--json"])
def test_no_command_prints_an_escape(huntui, home, monkeypatch, form):
    ids = fill_with_escapes(huntui, home)
    monkeypatch.chdir(home)
    jobs = [(command, "") for command in (*ON_THE_STORE, *REFUSED)]
    jobs += [(command, f"--hunt {hunt_id}") for hunt_id in ids for command in ON_A_HUNT]
    results = [(command, huntui.run(f"{command} {hunt} {form}")) for command, hunt in jobs]
    assert not [command for command, (_, out, err) in results if UNPRINTABLE.search(out + err)]
    if not form:
        done = {command for command, result in results if not result.code}
        assert done == {*ON_THE_STORE, *ON_A_HUNT}


def test_a_template_keeps_the_escapes_that_its_user_typed(huntui):
    huntui("new Mew --start 3")
    assert huntui("show --format", "\x1b[1m{name}\t{count}") == "\x1b[1mMew\t3\n"


def test_whatever_is_printed_loses_its_escapes(capsys):
    print_text("a\x1b[2J\nb\x9b")
    assert capsys.readouterr().out == "a\ufffd[2J\nb\ufffd\n"
