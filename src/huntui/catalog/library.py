"""The built-in games and the user's own, each read when first asked for."""

from functools import cached_property
from pathlib import Path

from msgspec import structs

from huntui.catalog.game import Game, Method, Modifier, parse_deck
from huntui.catalog.odds import CUSTOM_OPTIONS, DEFAULT_RATE, Odds, Recipe
from huntui.errors import InputError, unknown
from huntui.reading import checked, read_toml, whole_number
from huntui.stats.rates import parse_rate
from huntui.stats.rule import Chances, Rule, make_rule

_BUILT_IN = Path(__file__).parent / "games"


class Catalog:
    def __init__(self, user_folder: Path | None = None) -> None:
        self._folders = [_BUILT_IN, user_folder] if user_folder else [_BUILT_IN]
        self._games: dict[str, Game] = {}

    @cached_property
    def _paths(self) -> dict[str, Path]:
        """A user's file takes the place of a built-in one of the same name."""
        paths = (path for folder in self._folders for path in sorted(folder.glob("*.toml")))
        return {path.stem.lower(): path for path in paths}

    def game(self, name: str) -> Game:
        name = name.strip().lower()
        if name not in self._paths:
            raise unknown("game", name, self._paths)
        if name not in self._games:
            self._games[name] = _read_game(self._paths[name])
        return self._games[name]

    def games(self) -> dict[str, Game]:
        """Every game whose file is sound."""
        self.problems()
        return {name: self._games[name] for name in self._paths if name in self._games}

    def problems(self, *, own_only: bool = False) -> list[str]:
        problems = []
        for name, path in self._paths.items():
            try:
                if not (own_only and path.parent == _BUILT_IN):
                    self.game(name)
            except InputError as error:
                problems.append(str(error))
        return problems

    def preset(self, preset: str) -> tuple[Game, Method]:
        preset = preset.strip().lower()
        name, _, method = preset.partition("/")
        if name in self._paths and method in (game := self.game(name)).methods:
            return game, game.methods[method]
        games = {name: self.game(name)} if name in self._paths else self.games()
        known = [f"{name}/{each}" for name, game in games.items() for each in game.methods]
        raise InputError(f'{unknown("preset", preset, known)} "huntui games" lists them all.')

    def odds(self, recipe: Recipe) -> Odds:
        """The rule that the options describe, with the words that go with it."""
        if not recipe.preset:
            return _custom_odds(recipe)
        if clash := _given(recipe, *CUSTOM_OPTIONS):
            raise InputError(f"A preset brings its own rule, so it cannot go with {clash}.")
        game, method = self.preset(recipe.preset)
        chosen = game.chosen(dict(recipe.modifiers))
        rule = _shared(method.rule(chosen), recipe.share)
        labels = [game.modifiers[n].label(v) for n, v in chosen.items() if n in method.modifiers]
        share = [f"share {recipe.share}"] if recipe.share else []
        return Odds(
            Recipe(recipe.preset.strip().lower(), tuple(chosen.items()), share=recipe.share),
            rule,
            ", ".join([game.title, method.title, *labels, *share]),
            *game.words(method),
            step=method.step,
            reroll=method.reroll,
            currency=game.currency,
            cost=game.cost,
            caveat=game.caveat(method),
        )

    def ignored(self, recipe: Recipe) -> list[str]:
        """A note for each modifier that is on, but does nothing for this method."""
        if not recipe.preset:
            return []
        game, method = self.preset(recipe.preset)
        return [
            f"{game.modifiers[name].title} has no effect on {recipe.preset}."
            for name in game.chosen(dict(recipe.modifiers))
            if name not in method.modifiers
        ]


def _given(recipe: Recipe, *options: str) -> str:
    return " or ".join(f"--{name.replace('_', '-')}" for name in options if getattr(recipe, name))


def _shared(rule: Rule, share: str) -> Rule:
    if not share:
        return rule
    if not isinstance(rule, Chances):
        raise InputError("A deck already says which cards are targets, so it takes no --share.")
    return structs.replace(rule, table=rule.table.shared(parse_rate(share)))


def _custom_odds(recipe: Recipe) -> Odds:
    if recipe.modifiers:
        raise InputError(f'"{recipe.modifiers[0][0]}" is a modifier, which needs a --preset.')
    if recipe.deck:
        if clash := _given(recipe, "rate", "soft_pity", "hard_pity", "share", "featured", "spark"):
            raise InputError(f"A deck is a rule of its own, so it cannot go with {clash}.")
        deck = parse_deck(recipe.deck)
        return Odds(recipe, deck, f"{deck.targets:,} in a deck of {deck.size:,}", "draw", "draws")
    if recipe.share and recipe.featured:
        raise InputError("--share and --featured both say what a hit is. Give only one.")
    if not recipe.rate:
        if needy := _given(recipe, *CUSTOM_OPTIONS):
            raise InputError(f"{needy} needs a --rate.")
        recipe = structs.replace(recipe, rate=DEFAULT_RATE)
    rule = make_rule(
        parse_rate(recipe.rate),
        soft_pity=_soft_pity(recipe.soft_pity) if recipe.soft_pity else None,
        hard_pity=whole_number(recipe.hard_pity, "Hard pity") if recipe.hard_pity else None,
        featured=parse_rate(recipe.featured) if recipe.featured else None,
        spark=whole_number(recipe.spark, "A spark") if recipe.spark else None,
    )
    extras = [
        f"{name.replace('_', ' ')} {getattr(recipe, name)}"
        for name in ("soft_pity", "hard_pity", "share", "featured", "spark")
        if getattr(recipe, name)
    ]
    return Odds(recipe, _shared(rule, recipe.share), ", ".join([f"Rate {recipe.rate}", *extras]))


def _soft_pity(text: str) -> tuple[int, float]:
    first, colon, rise = text.partition(":")
    if not colon:
        raise InputError(f'"{text}" is not a soft pity. Write attempt:rise, like 74:6%.')
    return whole_number(first, "The start of soft pity"), parse_rate(rise)


def _read_game(path: Path) -> Game:
    try:
        raw = read_toml(path)
        # One by one, as msgspec leaves a table's key out of its errors.
        for section, kind in (("methods", Method), ("modifiers", Modifier)):
            for name, entry in checked(raw.get(section, {}), dict[str, object], section).items():
                checked(entry, kind, f"{section}.{name}")
                if name != name.lower().strip() or "/" in name or "=" in name:
                    raise InputError(
                        f"{section}.{name}: write names in lower case, without / or =."
                    )
        game = checked(raw, Game)
        if path.parent != _BUILT_IN:  # The tests try the built-in ones.
            _try_methods(game)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return game


def _try_methods(game: Game) -> None:
    for name, method in game.methods.items():
        try:
            for modifier in set(method.modifiers) - game.modifiers.keys():
                raise unknown("modifier", modifier, game.modifiers)
            method.rule({})
            for modifier in method.modifiers:
                for value in game.settings(method, modifier):
                    method.rule({modifier: value})
        except InputError as error:
            raise InputError(f"methods.{name}: {error}") from None
