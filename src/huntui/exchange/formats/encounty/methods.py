"""From Encounty's game, hunt type, charm and Sparkling Power to odds."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from huntui.catalog.game import ON
from huntui.catalog.library import Catalog
from huntui.catalog.odds import DEFAULT_RATE, Odds, Recipe
from huntui.exchange.tables.cells import quoted
from huntui.reading import checked, read_toml


class _HuntType(Struct, frozen=True):
    method: str
    modifiers: dict[str, str] = {}
    each: int = 1


class _Names(Struct, frozen=True):
    games: dict[str, list[str]]
    types: dict[str, _HuntType]
    types_before_60: dict[str, _HuntType]


class HuntSetup(NamedTuple):
    game: str
    hunt_type: str
    has_charm: bool
    sparkling: int
    is_before_60: bool


class Method(NamedTuple):
    odds: Odds
    each: int  # The attempts in one of Encounty's counts.
    assumed: str = ""


@cache
def _names() -> _Names:
    return checked(read_toml(Path(__file__).with_name("names.toml")), _Names)


def method_of(catalog: Catalog, setup: HuntSetup) -> Method:
    names, said = _names(), setup.hunt_type or "encounter"
    types = names.types | names.types_before_60 if setup.is_before_60 else names.types
    kind = types.get(said, _HuntType(""))
    if not (key := _game_key(setup.game)):
        why = f"{quoted(setup.game)} is not a known game" if setup.game else "No game is given"
        return Method(catalog.odds(Recipe()), kind.each, f"{why}, so the odds are {DEFAULT_RATE}.")
    game, method, assumed = catalog.game(key), kind.method, ""
    if method not in game.methods:
        method = next(iter(game.methods))
        why = f"{quoted(said)} is not a known method of {game.title}"
        assumed = f"{why}, so the odds are those of {key}/{method}."
    modifiers = dict(kind.modifiers)
    if setup.has_charm:
        modifiers["charm"] = ON
    if setup.sparkling:
        modifiers["sparkling"] = str(setup.sparkling)
    known = tuple((name, value) for name, value in modifiers.items() if name in game.modifiers)
    odds = catalog.odds(Recipe(f"{key}/{method}", known))
    if odds.has_chain:
        assumed = "Encounty keeps no chain, so the count is taken as one unbroken chain."
    return Method(odds, kind.each, assumed)


def _game_key(said: str) -> str:
    version = said.lower().removeprefix("pokemon-").replace("-", "")
    for key, versions in _names().games.items():
        if any(version == each.replace("-", "") for each in versions):
            return key
    return ""
