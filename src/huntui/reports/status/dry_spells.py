"""How dry a wait at flat odds is, as players say it."""

from huntui.hunt.chances import chance_so_far, expected_so_far, next_attempt
from huntui.hunt.hunt import Hunt
from huntui.stats.model.rule import is_flat
from huntui.wording import number, percent


def dryness(hunt: Hunt) -> str:
    """Such as "3.0 times odds: 1 in 20 players go this dry". Empty on a drop table."""
    if hunt.table:
        return ""
    return _words(hunt, "Under odds: {rarity}", "{times} times odds: {rarity}")


def drop_dryness(alone: Hunt) -> str:
    """For one drop of a table, as `for_drop` gives it."""
    return _words(
        alone, "still under the drop rate; {rarity}", "{times} times the drop rate; {rarity}"
    )


def _words(hunt: Hunt, under: str, over: str) -> str:
    chance, each = chance_so_far(hunt), next_attempt(hunt)
    if not (is_flat(hunt.odds.rule) and chance and 0 < each < 1):
        return ""
    # In expected finds, so that a stretch at other odds counts at its own.
    if (expected := expected_so_far(hunt)) < 0.05:
        return ""
    if expected < 1 - 1e-9:
        return under.format(rarity=f"{percent(1 - chance, 0)} of players wait longer")
    if chance > 1 - 1e-6:
        rarity = "under 1 in 1M go this dry"
    else:
        rarity = f"1 in {number(1 / (1 - chance), 0)} players go this dry"
    return over.format(times=f"{expected:,.1f}", rarity=rarity)
