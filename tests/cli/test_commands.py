import re
import subprocess
import sys

import pytest

ODD_NAME = '[/b] Nidoran♀, "ルート3" [Shiny] ../x'
HUNT_KEYS = (
    "id name preset status count total today active_seconds finds phases chance_so_far next state"
)


def test_odds_in_words(huntui):
    text = huntui("odds --rate 1/4096 -n 1676")
    for label, figure in (("Exactly", "27.18%"), ("At most", "93.60%"), ("At least", "33.58%")):
        assert re.search(rf"{label} 1 find +{figure}", text)
    assert "34.97%" in huntui("odds --deck 9/47 -n 2")
    assert "1.4347%" in huntui("odds --rate 0.6% --hard-pity 90")


def test_a_step_and_an_undo(huntui):
    huntui("new Horde --preset oras/horde")
    for _ in range(100):
        huntui("add")
    assert huntui.json("undo")["count"] == 495
    assert huntui.json("redo")["count"] == 500


def test_a_start_is_not_today(huntui):
    hunt = huntui.json("new A --start 30,000")
    assert (hunt["count"], hunt["today"], hunt["active_seconds"]) == (30_000, 0, 0)
    assert set(HUNT_KEYS.split()) <= hunt.keys()
    assert huntui.json("list") == [hunt]


def test_a_name_shows_as_typed(huntui, home):
    huntui("new", ODD_NAME)
    for command in (
        "add",
        "show",
        "list",
        "report luck",
        "report lifetime",
        "show --format {name}",
    ):
        assert ODD_NAME in huntui(command)
    assert huntui.json("show --hunt", ODD_NAME.upper())["name"] == ODD_NAME
    assert r"\[/b\] Nidoran" in huntui("report lifetime --markdown")
    assert not list(home.parent.glob("x*"))


def test_a_name_cannot_steer_the_terminal(huntui):
    huntui("new", "a\x1b[2Jb\nc\udcff")
    for command in ("add", "show", "list", "report luck", "report plan --markdown", "list --json"):
        assert "\x1b" not in huntui(command)


def test_names_and_the_active_hunt(huntui):
    first = huntui.json("new Mew")["id"]
    huntui("new mew")
    assert first in huntui.refused("add --hunt MEW")
    assert huntui.json(f"add --hunt {first}")["count"] == 1
    assert huntui.json("show")["count"] == 0


def test_the_trash(huntui):
    huntui("new Mew --start 7")
    huntui("delete --hunt mew")
    assert huntui.json("list") == [] and len(huntui.json("list --trash")) == 1
    assert "trash" in huntui.refused("add --hunt mew")
    assert huntui.json("restore --hunt mew")["count"] == 7


def test_one_undo_takes_back_a_whole_set(huntui):
    before = huntui.json("new A --preset sv/wild --with charm")
    after = huntui.json("set --name B --count 9 --step 2 --preset sv/egg --with masuda")
    assert (after["name"], after["count"], round(1 / after["next"])) == ("B", 9, 512)
    assert huntui.json("undo") == before
    assert "nothing to undo" in huntui.refused("undo")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("odds --rate 0/0", "divides by zero"),
        ("new B --rate 150%", "between 0% and 100%"),
        ("set --preset sv/outbrake", '"sv/outbreak"'),
        ("set --preset scarlet/wild", '"sv/wild"'),
        ("games gensin", 'Did you mean "genshin"?'),
        ("audit --deck 2/10 -n 5 -k 4", "cannot give"),
        ("found --spark", "no spark"),
        ("add --hunt nobody", 'no hunt "nobody"'),
        ("odds --preset genshin/character --at pity=90", "past the cap"),
        ("odds --preset genshin/character --at guaranteed=2", "guaranteed is 0 to 1"),
        ("odds --preset genshin/character --at pitty=2", '"pity"'),
        ("odds --preset rse/wild --with charm", '"charm"'),
        ("odds --preset sv/wild --with sparkling=4", "1, 2, 3"),
        ("odds --preset sv/wild --with charm --with charm=off", "twice"),
        ("odds --preset sv/wild --rate 1/2", "--rate"),
        ("odds --rate 1% --with charm", "--preset"),
        ("odds --deck 1/5 --hard-pity 3", "--hard-pity"),
        ("odds --deck 6/5", "no more targets"),
        ("odds --rate 1% --share 50% --featured 50%", "only one"),
        ("odds --rate 1% --soft-pity 95:5% --hard-pity 90", "after the hard pity"),
        ("odds --hard-pity 90", "--rate"),
        ("odds", "--rate"),
        ("odds --rate 9^9^9^9", "too large"),
        ("odds --rate 1% -n 1e18", "1,000,000,000,000"),
        ("odds --rate 1% -k -1", "from 0"),
        ("odds --preset genshin/character -k 1000000000", "too large"),
        ("odds --preset arknights/limited -k 1000000000", "too large"),
        ("odds --rate 1% --soft-pity 5:1e-12", "10,000 steps"),
        ("simulate --rate 1% --draws 1e12", "1,000,000 draws"),
        ("audit --rate 1% -n 5 -k 6", "cannot give"),
        ("audit --rate 1% -n 5", "-k"),
        ("new B --copies 2 --endless", "contradict"),
        ("new B --step 0", "step"),
        ("new B --start -1", "below 0"),
        ("new ' '", "needs a name"),
        ("set --rate 1/2 --ago 1 --from-start", "only one"),
        ("set --rate 1/2 --ago 99", "reach back"),
        ("set", "what to change"),
        ("found --ago 3", "--ago"),
        ("break", "no chain"),
        ("add --reroll", "no re-roll"),
        ("add 1.5", "whole number"),
        ("add 1e13", "at most"),
        ("redo", "nothing to redo"),
        ("ad", '"add"'),
        ("report lukc", '"luck"'),
        ("odds --rat 1/2", '"--rate"'),
        ("new Shiny Mew", "quotes"),
        ("show --format {count.__class__}", "no template field"),
        ("report plan --budget 5h", "needs a pace"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(huntui, command, words):
    huntui("new A --start 3")
    before = huntui.json("list")
    assert words in huntui.refused(command)
    assert huntui.json("list") == before


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("add", "numpy scipy textual rich shutil"),
        ("add --json", "numpy scipy textual rich"),
        ("odds --preset genshin/character -k 7", "scipy textual"),
    ],
)
def test_what_a_command_loads(huntui, command, unwanted):
    huntui("new A --preset genshin/character --start 60")
    argv = [sys.executable, "-X", "importtime", "-m", "huntui", *command.split()]
    imports = subprocess.run(argv, capture_output=True, encoding="utf-8", check=True).stderr
    assert not set(unwanted.split()) & set(imports.split())


def test_undo_after_a_delete_is_meant_for_the_deleted_hunt(huntui):
    huntui("new A")
    huntui("add 500")
    huntui("new B")
    huntui("delete --hunt B")
    assert huntui.json("undo")["name"] == huntui.json("show")["name"] == "B"
    assert huntui.json("show --hunt A")["count"] == 500


def test_the_active_hunt_is_never_guessed_wrong(huntui, home):
    huntui("new A")
    last = huntui.json("new B")["id"]
    tabs = (home / "tabs.toml").read_bytes()
    (home / "tabs.toml").unlink()
    huntui("add --hunt A")
    assert huntui.json("add")["name"] == "B"
    (home / "tabs.toml").write_bytes(tabs)
    (home / "hunts" / f"{last}.jsonl").unlink()
    assert huntui.run("add").code == 1
    assert huntui.json("show --hunt A")["count"] == 1


def test_a_bare_share_says_how_it_was_read(huntui):
    _, out, err = huntui.run("odds --rate 1% --share 50")
    assert "encounter rate 2%" in out and "write 50%" in err


def test_a_negative_amount_with_a_separator(huntui):
    huntui("new A --start 1500")
    assert huntui.json("add -1,000")["count"] == 500


def test_the_hint_after_a_delete_is_a_command_that_works(huntui):
    huntui("new A --start 4")
    hint = re.search(r'"huntui (restore.*?)"', huntui("delete --hunt A"))[1]
    assert huntui.json("list") == []
    assert "Restored." in huntui(hint)
    assert [hunt["count"] for hunt in huntui.json("list")] == [4]
    assert "not in the trash" in huntui.refused(hint)


def test_renew_with_no_timer_speaks_of_no_pane(huntui):
    huntui("new A")
    assert huntui.refused("renew").endswith("first (set --timer NAME).\n")


def test_a_share_is_an_encounter_rate_except_in_json(huntui, tmp_path):
    assert "Wild, encounter rate 4%" in huntui("new Ralts --preset rse/wild --share 4%")
    for command in ("show", "report luck"):
        assert "encounter rate 4%" in huntui(command) and "share 4%" not in huntui(command)
    huntui("add")
    assert huntui.json("report luck")["stretches"][0]["odds"].endswith("Wild, share 4%")
    huntui("export", str(file := tmp_path / "hunts.json"))
    assert huntui.json("import", str(file))["hunts"][0]["odds"].endswith("Wild, share 4%")
