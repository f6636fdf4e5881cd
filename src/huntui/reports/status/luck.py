"""The one luck figure in words, and how dry a running hunt is."""

from huntui.hunt.hunt import Hunt
from huntui.hunt.luck.luckier import one_in_this_dry
from huntui.wording import number, percent

LUCK_HEADING = "Luckier than"
LUCK_MEANING = "Luckier than: the share of hunters who need more attempts. High is lucky."


def luck_figure(share: float | None) -> str:
    """Such as "66.9%", to stand under `LUCK_HEADING`. Empty where there is none."""
    return "" if share is None else percent(share, 1)


def luckier_words(share: float | None) -> str:
    """Such as "luckier than 66.9% of hunters". Empty where there is no figure."""
    return "" if share is None else f"luckier than {luck_figure(share)} of hunters"


def judged(what: str, share: float | None) -> str:
    """A sentence such as "Found after 40 eggs: luckier than 66.9% of hunters."."""
    return f"{what}." if share is None else f"{what}: {luckier_words(share)}."


def dryness(hunt: Hunt) -> str:
    """Such as "1 in 20 go this dry". Empty up to the median, and for a whole table."""
    if (one_in := one_in_this_dry(hunt)) is None:
        return ""
    return "under 1 in 1M go this dry" if one_in > 1e6 else f"1 in {number(one_in, 0)} go this dry"
