"""Rules whose distributions have names: flat odds, and decks."""

from math import inf, sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, betaincc

from huntui.stats.solvers.distributions import LONGEST_ARRAY, Distribution, Floats, Wait, too_large

# Up to this variance one term is a fair part of its tail, so two tails' difference keeps its
# digits. That spares most hunts scipy.stats, which takes a further second to load.
_NARROW = 100


def binomial_at_least(rolls: int, chance: float, finds: int) -> float:
    if finds <= 0:
        return 1.0
    if finds > rolls:
        return 0.0
    return float(betainc(float(finds), float(rolls - finds + 1), chance))


def binomial_at_most(rolls: int, chance: float, finds: int) -> float:
    if finds >= rolls:
        return 1.0
    if finds < 0:
        return 0.0
    return float(betaincc(float(finds + 1), float(rolls - finds), chance))


def binomial_exactly(rolls: int, chance: float, finds: int) -> float:
    if rolls * chance * (1 - chance) > _NARROW or finds > rolls:
        from scipy.stats import binom

        return float(binom.pmf(finds, rolls, chance))
    if finds > rolls * chance:
        return binomial_at_least(rolls, chance, finds) - binomial_at_least(rolls, chance, finds + 1)
    return binomial_at_most(rolls, chance, finds) - binomial_at_most(rolls, chance, finds - 1)


def binomial_finds(rolls: int, chance: float) -> Distribution:
    variance = rolls * chance * (1 - chance)
    finds = _likely(rolls * chance, sqrt(variance), rolls)
    if variance > _NARROW:
        from scipy.stats import binom

        return Distribution(int(finds[0]), binom.pmf(finds, rolls, chance)).trimmed()
    chances = [binomial_exactly(rolls, chance, each) for each in finds.tolist()]
    return Distribution(int(finds[0]), np.array(chances)).trimmed()


def deck_finds(cards: int, targets: int, attempts: int) -> Distribution:
    from scipy.stats import hypergeom

    attempts = min(attempts, cards)
    if not (targets and attempts):
        return Distribution(0, np.ones(1))
    mean = attempts * targets / cards
    finds = _likely(mean, sqrt(mean), min(attempts, targets))
    # The plain pmf factorises its binomials, which takes seconds for a large deck.
    chances = np.exp(hypergeom.logpmf(finds, cards, targets, attempts))
    return Distribution(int(finds[0]), chances / chances.sum())


def deck_wait_chances(cards: int, targets: int, finds: int) -> Floats:
    """The chance that each draw, from 0, is the one that gives the last find wanted."""
    from scipy.stats import nhypergeom

    blanks = cards - targets
    chances = nhypergeom.pmf(np.arange(blanks + 1), cards, blanks, finds) if blanks else np.ones(1)
    return np.concatenate([np.zeros(finds), chances / chances.sum()])


def _likely(mean: float, stddev: float, most: int) -> NDArray[np.int64]:
    reach = 14 * stddev + 60
    if reach > LONGEST_ARRAY / 10:
        raise too_large()
    return np.arange(max(int(mean - reach), 0), min(int(mean + reach), most) + 1)


class FlatWait(Wait):
    """Negative binomial in rolls, rounded up to whole attempts."""

    def __init__(self, chance: float, rolls: int, finds: int) -> None:
        self._chance, self._rolls, self._finds = chance, rolls, finds

    @property
    def moments(self) -> tuple[float, float]:
        chance, rolls, finds = self._chance, self._rolls, self._finds
        mean, variance = finds / chance, finds * (1 - chance) / chance**2
        # The last attempt has some rolls to spare. How many is the needed rolls modulo `rolls`,
        # whose distribution is their generating function at the roots of unity.
        roots = np.exp(2j * np.pi * np.arange(1, rolls) / rolls)
        below = 1 - (1 - chance) * roots
        values = (chance * roots / below) ** finds
        spare = np.arange(rolls)
        weights = np.fft.ifft([1, *values]).real
        leaning = np.fft.ifft([0, *(values * (finds / below - mean))]).real
        mean_spare = float(weights @ spare)
        variance += float(weights @ (spare - mean_spare) ** 2 + 2 * leaning @ spare)
        return (mean + mean_spare) / rolls, sqrt(max(variance, 0)) / rolls if chance < 1 else 0.0

    def _by(self, attempts: int) -> float:
        return binomial_at_least(attempts * self._rolls, self._chance, self._finds)

    def _cumulative(self, attempts: int) -> Floats:
        spare = np.arange(attempts + 1.0) * self._rolls - self._finds
        return np.where(
            spare < 0, 0.0, betainc(self._finds, np.maximum(spare, 0) + 1, self._chance)
        )


class EndlessWait(Wait):
    """For finds that can never come."""

    @property
    def moments(self) -> tuple[float, float]:
        return inf, inf

    def _by(self, attempts: int) -> float:
        return 0.0

    def _cumulative(self, attempts: int) -> Floats:
        return np.zeros(attempts + 1)
