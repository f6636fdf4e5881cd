"""Rules whose distributions have names: flat odds, and decks."""

from math import inf, sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc, betaincc

from huntui.stats.solvers.distributions import LONGEST_TABLE, Floats, Tally, Wait, too_large

# Up to this variance one term is a fair part of its tail, so two tails' difference keeps its
# digits. That spares most hunts scipy.stats, which takes a further second to load.
_NARROW = 100


def binomial_at_least(draws: int, chance: float, finds: int) -> float:
    if not 0 < finds <= draws:
        return float(finds <= 0)
    return float(betainc(float(finds), float(draws - finds + 1), chance))


def binomial_at_most(draws: int, chance: float, finds: int) -> float:
    if not 0 <= finds < draws:
        return float(finds >= draws)
    return float(betaincc(float(finds + 1), float(draws - finds), chance))


def binomial_exactly(draws: int, chance: float, finds: int) -> float:
    if draws * chance * (1 - chance) > _NARROW or finds > draws:
        from scipy.stats import binom

        return float(binom.pmf(finds, draws, chance))
    if finds > draws * chance:
        return binomial_at_least(draws, chance, finds) - binomial_at_least(draws, chance, finds + 1)
    return binomial_at_most(draws, chance, finds) - binomial_at_most(draws, chance, finds - 1)


def binomial_tally(draws: int, chance: float) -> Tally:
    variance = draws * chance * (1 - chance)
    finds = _likely(draws * chance, sqrt(variance), draws)
    if variance > _NARROW:
        from scipy.stats import binom

        return Tally(int(finds[0]), binom.pmf(finds, draws, chance)).trimmed()
    chances = [binomial_exactly(draws, chance, each) for each in finds.tolist()]
    return Tally(int(finds[0]), np.array(chances)).trimmed()


def deck_tally(cards: int, targets: int, attempts: int) -> Tally:
    from scipy.stats import hypergeom

    attempts = min(attempts, cards)
    if not (targets and attempts):
        return Tally(0, np.ones(1))
    mean = attempts * targets / cards
    finds = _likely(mean, sqrt(mean), min(attempts, targets))
    # The plain pmf factorises its binomials, which takes seconds for a large deck.
    chances = np.exp(hypergeom.logpmf(finds, cards, targets, attempts))
    return Tally(int(finds[0]), chances / chances.sum())


def deck_wait_chances(cards: int, targets: int, finds: int) -> Floats:
    """The chance that each draw, from 0, is the one that gives the last find wanted."""
    from scipy.stats import nhypergeom

    blanks = cards - targets
    chances = nhypergeom.pmf(np.arange(blanks + 1), cards, blanks, finds) if blanks else np.ones(1)
    return np.concatenate([np.zeros(finds), chances / chances.sum()])


def _likely(mean: float, stddev: float, most: int) -> NDArray[np.int64]:
    reach = 14 * stddev + 60
    if reach > LONGEST_TABLE / 10:
        raise too_large()
    return np.arange(max(int(mean - reach), 0), min(int(mean + reach), most) + 1)


class FlatWait(Wait):
    """Negative binomial in draws, rounded up to whole attempts."""

    def __init__(self, chance: float, draws: int, finds: int) -> None:
        self._chance, self._draws, self._finds = chance, draws, finds

    @property
    def moments(self) -> tuple[float, float]:
        chance, draws, finds = self._chance, self._draws, self._finds
        mean, variance = finds / chance, finds * (1 - chance) / chance**2
        # The last attempt has some draws to spare. How many is the needed draws modulo `draws`,
        # whose distribution is their generating function at the roots of unity.
        roots = np.exp(2j * np.pi * np.arange(1, draws) / draws)
        below = 1 - (1 - chance) * roots
        values = (chance * roots / below) ** finds
        spare = np.arange(draws)
        shares = np.fft.ifft([1, *values]).real
        leaning = np.fft.ifft([0, *(values * (finds / below - mean))]).real
        mean_spare = float(shares @ spare)
        variance += float(shares @ (spare - mean_spare) ** 2 + 2 * leaning @ spare)
        return (mean + mean_spare) / draws, sqrt(max(variance, 0)) / draws if chance < 1 else 0.0

    def by(self, attempts: int) -> float:
        return binomial_at_least(attempts * self._draws, self._chance, self._finds)

    def cumulative(self, attempts: int) -> Floats:
        spare = np.arange(attempts + 1.0) * self._draws - self._finds
        return np.where(
            spare < 0, 0.0, betainc(self._finds, np.maximum(spare, 0) + 1, self._chance)
        )


class EndlessWait(Wait):
    """For finds that can never come."""

    @property
    def moments(self) -> tuple[float, float]:
        return inf, inf

    def by(self, attempts: int) -> float:
        return 0.0

    def cumulative(self, attempts: int) -> Floats:
        return np.zeros(attempts + 1)
