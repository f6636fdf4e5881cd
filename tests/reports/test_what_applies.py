"""What each kind of hunt has."""

import pytest

from huntui.catalog.library import Catalog
from huntui.catalog.odds import Recipe
from huntui.reports.kinds import kind_of
from huntui.reports.kinds.kind import POKEMON_GAMES

_SOME = {"add_ten", "spark", "reroll", "break_chain", "targets", "phase", "failed", "stopwatch"}


def test_the_pokemon_games_are_those_of_the_catalogue():
    games = Catalog().games()
    assert {name for name, game in games.items() if game.series == "Pokémon"} == POKEMON_GAMES


@pytest.mark.parametrize(
    ("recipe", "name", "actions", "fields"),
    [
        (Recipe("rse/wild"), "flat", "phase failed stopwatch", "species hours share"),
        (Recipe(rate="1/100"), "flat", "phase failed stopwatch", "species hours share"),
        (
            Recipe("bdsp/radar"),
            "chain",
            "phase failed stopwatch reroll break_chain",
            "species hours share",
        ),
        (Recipe("genshin/character"), "banner", "phase add_ten", "hard_pity"),
        (Recipe(rate="1%", spark="200"), "banner", "phase add_ten spark", "hard_pity"),
        (Recipe("osrs/graardor"), "table", "targets failed stopwatch", "hours"),
    ],
)
def test_a_kind_has_only_its_own_actions_and_fields(recipe, name, actions, fields):
    kind = kind_of(Catalog().odds(recipe))
    assert kind.name == name
    assert _SOME - kind.refusals.keys() == set(actions.split())
    assert (
        list(filter(kind.has_field, ["species", "hours", "share", "hard_pity"])) == fields.split()
    )
