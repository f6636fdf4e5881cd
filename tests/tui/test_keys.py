import pytest

from huntui.tui.hunt.actions import ACTIONS, GROUPS
from huntui.tui.keymap import Keymap


def remap(home, keys):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(f"[keys]\n{keys}", encoding="utf-8")


def test_no_two_actions_share_a_key():
    keys = [key for action in ACTIONS.values() for key in action.binding().key.split(",")]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(
    ("typed", "sent", "shown"),
    [
        ("/", "slash", "/"),
        ("slash", "slash", "/"),
        ("solidus", "slash", "/"),
        ("_", "underscore", "_"),
        ("plus", "plus", "+"),
        (",", "comma", ","),
        (" ", "space", "space"),
        ("F5", "f5", "f5"),
        ("shift+k", "K,shift+k", "K"),
        ("ctrl+alt+/", "alt+ctrl+slash", "alt+ctrl+/"),
        ("ctrl++", "ctrl+plus", "ctrl++"),
        ("ctrl+space", "ctrl+space,ctrl+@", "ctrl+space"),
    ],
)
def test_a_key_is_known_by_its_sign_or_its_name(typed, sent, shown):
    keymap = Keymap(GROUPS, {"redo": typed})
    assert (keymap.changes["redo"], keymap.key_for("redo")) == (sent, shown)


def test_a_key_given_twice_stays_with_the_first():
    keymap = Keymap(GROUPS, {"add": "/", "undo": "slash"})
    assert keymap.problems == ['settings.toml: keys.undo: "/" is already the key for add.']
    assert (keymap.key_for("add"), keymap.key_for("undo")) == ("/", "u")


async def test_two_actions_swap_keys_and_one_has_none(app, home):
    remap(home, 'add = "u"\nundo = "space"\ntake_off = []')
    async with app() as hunter:
        for key, count in [("u", 1), ("u", 2), ("minus", 2), ("plus", 2), ("space", 1)]:
            await hunter.press(key)
            assert hunter.hunt.count == count, key


async def test_a_remapped_report_key_works_in_a_report_too(app, home):
    remap(home, 'time = "/"')
    async with app() as hunter:
        await hunter.press("r t")
        await hunter.sees("Luck: My hunt", "/ time")
        await hunter.press("slash")
        await hunter.sees("Time: My hunt")


async def test_the_open_app_follows_the_keys_in_the_file(app, home):
    async with app() as hunter:
        remap(home, 'add = "k"')
        await hunter.sees("k +1")
        await hunter.press("space k")
        assert hunter.hunt.count == 1
        remap(home, "")
        await hunter.sees("space +1")
        await hunter.press("k space space")
        assert hunter.hunt.count == 3


async def test_the_odds_pane_keeps_enter_when_it_also_counts(app, home):
    remap(home, 'add = "enter"')
    async with app() as hunter:
        await hunter.press("enter m enter")
        await hunter.sees("─ Game ─")
        assert hunter.hunt.count == 1
        await hunter.type("zzzz")
        await hunter.sees("Nothing matches")
