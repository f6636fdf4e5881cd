"""From a row's game, method, charm and odds, as people write them, to a hunt's odds."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from math import isclose
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from huntui.catalog.game import ON, Game
from huntui.catalog.library import Catalog
from huntui.catalog.odds import DEFAULT_RATE, Odds, Recipe
from huntui.errors import InputError
from huntui.exchange.tables.cells import is_nothing, quoted, spelling, words_of, yes_or_no
from huntui.reading import checked, read_toml
from huntui.stats.model.rates import parse_rate
from huntui.stats.model.rule import Chances
from huntui.stats.model.state import next_chance
from huntui.wording import one_in

_WITH_CHARM = re.compile(r"(.+?) ?(?:[+&(,]| with| w/| and) ?(?:shiny )?charm\)?", re.IGNORECASE)
_NEAR = 0.01  # People round their odds.


class Said(NamedTuple):
    """A row's cells. `counted` is the heading of its count, such as Eggs."""

    name: str = ""
    counted: str = ""
    game: str = ""
    method: str = ""
    charm: str = ""
    rate: str = ""


class Understood(NamedTuple):
    odds: Odds
    used: set[str]  # The fields of `Said` that the odds stand for. The others go into the notes.
    assumed: str = ""


class _MethodNames(Struct, frozen=True):
    said: list[str]
    methods: list[str]
    modifier: str = ""


@cache
def _method_names() -> dict[str, _MethodNames]:
    listed = read_toml(Path(__file__).with_name("methods.toml"))["names"]
    return {spelling(said): e for e in checked(listed, list[_MethodNames]) for said in e.said}


@lru_cache(maxsize=1024)  # Every row asks for each of its game's methods.
def _name(text: str) -> str:
    return "".join(w for w in words_of(text) if w not in ("pokemon", "and", "version", "method"))


class OddsReader:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.odds: Callable[[Recipe], Odds] = cache(catalog.odds)
        self._games = catalog.games()
        self._game_keys = {
            _name(name): key
            for key, game in self._games.items()
            for name in (game.title, *game.aliases, key)
            if _name(name)
        }

    def understand(self, said: Said) -> Understood:
        preset, rate = self._preset(said), rate_in(said.rate)
        if preset and not rate:
            return preset
        if not rate:
            why = f"{quoted(said.game)} gives no preset" if said.game else "No odds are given"
            return Understood(self.odds(Recipe()), set(), f"{why}, so they are {DEFAULT_RATE}.")
        chance = parse_rate(rate)
        if not preset:
            return Understood(self.odds(Recipe(rate=rate)), {"rate"})
        if _gives(preset.odds, chance):
            return preset._replace(used=preset.used | {"rate"})
        charmed = None if said.charm else self._preset(said._replace(charm="yes"))
        if charmed and _gives(charmed.odds, chance):
            return Understood(charmed.odds, preset.used | {"rate"}, "The odds imply a Shiny Charm.")
        usual = f"{preset.odds.recipe.preset} has {one_in(next_chance(preset.odds.rule))}"
        assumed = f"The row's odds of {rate} are used, though {usual}."
        return Understood(self.odds(Recipe(rate=rate)), {"rate"}, assumed)

    def _preset(self, said: Said) -> Understood | None:
        if not (key := self._game_keys.get(_name(said.game))):
            return None
        game, used, assumed = self._games[key], {"game"}, ""
        if both := _WITH_CHARM.fullmatch(said.method[:100]):
            said = said._replace(method=both[1], charm=said.charm or "yes")
        if found := _method(game, said.method):
            used.add("method")
        else:
            usual = next(iter(game.methods)) if game.currency else "wild"
            hints = (said.name, said.counted, usual)
            if not (found := next(filter(None, (_method(game, hint) for hint in hints)), None)):
                return None
            why = f"{quoted(said.method)} is not a known method" if said.method else "No method"
            assumed = f"{why}, so the odds are those of {key}/{found[0]}."
        method, modifiers = found
        has_charm = _has_charm(said.charm)
        if has_charm and "charm" in game.modifiers:
            modifiers = {**modifiers, "charm": ON}
        if not has_charm or "charm" in modifiers:
            used.add("charm")
        odds = self.odds(Recipe(f"{key}/{method}", tuple(modifiers.items())))
        if odds.has_chain:
            assumed = f"{assumed} The count is taken as one unbroken chain.".strip()
        return Understood(odds, used, assumed)


def _method(game: Game, text: str) -> tuple[str, dict[str, str]] | None:
    """Its key, and the modifiers that its name implies."""
    name = _name(text)
    for key, method in game.methods.items():
        if name and name in (_name(key), _name(method.title)):
            return key, {}
    if not (names := _method_names().get(name)):
        return None
    if names.modifier and names.modifier not in game.modifiers:
        return None
    keys = [key for key in names.methods if key in game.methods]
    return (keys[0], {names.modifier: ON} if names.modifier else {}) if keys else None


def _has_charm(text: str) -> bool:
    answer = True if spelling(text) in ("charm", "shinycharm") else yes_or_no(text)
    if answer is None and spelling(text) != "nocharm":
        raise InputError(f"Charm must be yes or no, not {quoted(text)}.")
    return bool(answer)


def rate_in(text: str) -> str:
    if is_nothing(text) or spelling(text) in ("", "full", "fullodds"):
        return ""
    if mangled := re.fullmatch(r"([3-9]\d{3})-01-01", text):  # Excel takes 1/4096 for a month.
        return f"1/{mangled[1]}"
    return re.sub(r"^(1 ?(?:/|:|in) ?[1-9]\d{0,2})[.'’](\d{3})$", r"\1\2", text.lstrip("'~≈ "))


def _gives(odds: Odds, chance: float) -> bool:
    hit = [odds.rule.curve.at(0)] if isinstance(odds.rule, Chances) else []
    return any(isclose(each, chance, rel_tol=_NEAR) for each in (next_chance(odds.rule), *hit))
