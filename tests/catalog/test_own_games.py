import re
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from huntui.catalog.library import Catalog
from huntui.catalog.odds import Recipe
from huntui.errors import InputError
from huntui.stats import next_chance

MANUAL = (Path(__file__).parents[2] / "docs" / "games.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def own(home):
    (home / "games").mkdir(parents=True)
    return home / "games" / "mygame.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_example_in_the_manual_works(huntui, own, encoding):
    own.write_text(EXAMPLE, encoding=encoding, newline="\r\n")
    assert huntui.json("odds --preset mygame/boss --with ring")["next"] == approx(1 - 0.995**3)
    assert huntui.json("odds --preset mygame/banner --at pity=59")["next"] == 0.5
    assert huntui.json("odds --preset mygame/box")["next"] == 3 / 40
    assert huntui.json("odds --preset mygame/lair --want scale")["mean"] == approx(60.25, abs=1e-3)


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("hard_pity", "hard_pitty", r"methods\.banner\.hard_pitty.*hard_pity"),
        ("base = 200", 'base = "x"', r"methods\.boss\.odds\.base"),
        ('featured = "50%"', 'featured = "150%"', r"methods\.banner.*featured"),
        ("ring = 2", "rign = 2", r'methods\.boss.*"rign".*"ring"'),
        ('kind = "ramp"', 'kind = "rump"', r"methods\.banner\.odds\.kind"),
        ('"1/100"', "0.01", r"methods\.lair\.slots\.Sword.*quotes"),
        ('"1/100"', '"1/0"', r"methods\.lair: Sword.*not a rate"),
        ('"1/100"', '"99%"', r"methods\.lair.*add up to 101\.5%"),
        ("wanted = 3", "want = 3", r"methods\.lair\.slots\.Scale\.want.*wanted"),
        ("Baby dragon", "scale", r"methods\.lair.*twice"),
        ("rolls = 2", "wraps_at = 2", r"methods\.lair.*no other odds"),
        ("[methods.box]", "[methods.box", "line"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(huntui, own, right, wrong, named):
    assert right in EXAMPLE
    own.write_text(EXAMPLE.replace(right, wrong), encoding="utf-8")
    assert re.search(rf"mygame\.toml.*{named}", huntui.refused("odds --preset mygame/boss"))
    code, out, err = huntui.run("games")
    assert code == 0 and "genshin" in out and "mygame.toml" in err


def test_a_hunt_outlives_its_preset(huntui, own):
    own.write_text(EXAMPLE, encoding="utf-8")
    huntui("new Sword --preset mygame/boss")
    own.unlink()
    assert huntui.json("add 200")["chance_so_far"] == approx(1 - 0.995**200)
    assert huntui.json("report plan")["mean"] == approx(200)


def places(table):
    for key, value in table.items():
        yield table, key
        if isinstance(value, dict):
            yield from places(value)


WORDS = st.sampled_from(["", "0", "1", "²", "pity", "chain", "ring", "5%", "steps", "table", "0/0"])
VALUES = st.recursive(
    WORDS | st.integers(-2, 10**12) | st.floats() | st.booleans(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.data())
def test_any_value_anywhere_gives_a_rule_or_a_clear_error(own, data):
    raw = tomllib.loads(EXAMPLE)
    options = list(places(raw))
    table, key = options[data.draw(st.integers(0, len(options) - 1))]
    table[key] = data.draw(VALUES)
    own.write_text(tomli_w.dumps(raw), encoding="utf-8")
    catalog = Catalog(own.parent)
    with suppress(InputError):
        for method in catalog.game("mygame").methods:
            assert 0 <= next_chance(catalog.odds(Recipe(f"mygame/{method}")).rule) <= 1
