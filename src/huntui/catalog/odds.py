"""Odds as a hunt keeps them: what was asked for, and the rule that it gave."""

from collections.abc import Mapping

from msgspec import Struct, structs

from huntui.stats.model.rule import Chances, Rule
from huntui.wording import counted

DEFAULT_RATE = "1/4096"
OFF = "off"
CUSTOM_OPTIONS = ("rate", "soft_pity", "hard_pity", "featured", "spark", "deck")
TEXT_OPTIONS = ("preset", "share", *CUSTOM_OPTIONS)


class Recipe(Struct, frozen=True, omit_defaults=True):
    """The options that describe odds, as they were typed. Empty is not given."""

    preset: str = ""
    modifiers: tuple[tuple[str, str], ...] = ()
    rate: str = ""
    soft_pity: str = ""
    hard_pity: str = ""
    share: str = ""
    featured: str = ""
    spark: str = ""
    deck: str = ""

    @property
    def game(self) -> str:
        return self.preset.partition("/")[0].strip().lower()

    @property
    def label(self) -> str:
        """The preset, the rate or the word deck: short enough for a table's cell."""
        return self.preset or self.rate or "deck"

    @property
    def texts(self) -> dict[str, str]:
        """The text of each option that was given, by its name. Modifiers are not among them."""
        texts = {
            "preset": self.preset,
            "rate": self.rate,
            "soft_pity": self.soft_pity,
            "hard_pity": self.hard_pity,
            "share": self.share,
            "featured": self.featured,
            "spark": self.spark,
            "deck": self.deck,
        }
        return {name: text for name, text in texts.items() if text}

    def with_modifiers(self, changes: Mapping[str, str]) -> "Recipe":
        return structs.replace(
            self, modifiers=tuple((dict(self.modifiers) | dict(changes)).items())
        )

    def updated(self, given: "Recipe") -> "Recipe":
        """These options with those given on top, less the ones that a new kind of rule ends."""
        if given.preset:
            kept = self if given.game == self.game else Recipe()
        elif given.deck or (given.rate and (self.preset or self.deck)):
            kept = Recipe()
        else:
            kept = self
        texts = {name: "" if text == OFF else text for name, text in given.texts.items()}
        if given.featured and not given.share:
            texts["share"] = ""
        elif given.share and not given.featured:
            texts["featured"] = ""
        return structs.replace(kept, **texts).with_modifiers(dict(given.modifiers))


class Odds(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Whole in itself, so that a hunt opens when its preset is gone."""

    recipe: Recipe
    rule: Rule
    title: str
    attempt: str = "attempt"
    attempts: str = "attempts"
    step: int = 1
    reroll: int = 0  # The attempts that a re-roll usually adds; 0 where there is none.
    currency: str = ""
    cost: float = 0
    caveat: str = ""

    def counted(self, attempts: float) -> str:
        """A number of attempts in the game's own word."""
        return counted(attempts, self.attempt, self.attempts)

    @property
    def has_chain(self) -> bool:
        return isinstance(self.rule, Chances) and self.rule.curve.follows == "chain"

    @property
    def assumption(self) -> str:
        """What every forecast under these odds takes for granted."""
        return "Forecasts assume that the chain holds." if self.has_chain else ""
