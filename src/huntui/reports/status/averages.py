"""Attempts ahead and a tally, in words and as JSON, for the luck and lifetime reports.

It loads NumPy, so this folder's `__init__` leaves it out.
"""

from statistics import fmean

from msgspec.structs import replace

from huntui.catalog.odds import Odds
from huntui.hunt.luck.ahead import Ahead
from huntui.hunt.luck.tally import Tally
from huntui.reports.report import Cell
from huntui.reports.status.standing import chain_words, holding_words
from huntui.stats.mean_wait import mean_wait
from huntui.stats.model.outcomes import EVERY_HIT
from huntui.stats.model.rule import Chances
from huntui.wording import counted, number

_BANNERS_SHOWN = 3


def attempts_words(attempts: float, odds: Odds) -> str:
    """Such as "84 pulls ahead"."""
    return _sided(odds.counted(abs(round(attempts))), round(attempts))


def finds_words(finds: float) -> str:
    """Such as "0.37 finds behind"."""
    finds = round(finds, 2)
    return _sided(f"{number(abs(finds), 2)} {'find' if abs(finds) == 1 else 'finds'}", finds)


def _sided(size: str, amount: float) -> str:
    return f"{size} {'ahead' if amount > 0 else 'behind'}" if amount else "level"


def against_average(words: str) -> str:
    """Such as "84 pulls ahead of the average hunter", from the words for a distance."""
    joint = " with" if words == "level" else " of" if words.endswith("ahead") else ""
    return f"{words}{joint} the average hunter"


def ahead_cell(amount: float, places: int) -> Cell:
    shown = round(amount, places)
    return Cell(f"{'+' if shown > 0 else '-' if shown else ''}{number(abs(shown), places)}", amount)


def unscored_words(ahead: Ahead) -> str:
    if not ahead.left_out:
        return ""
    return "Attempts at odds with no known mean wait put you neither ahead nor behind."


def tally_rows(tally: Tally) -> list[tuple[str, str]]:
    """Only those with something to say."""
    rows = []
    banners = sorted(tally.pities.items(), key=lambda each: -len(each[1]))
    for index, (odds, pities) in enumerate(banners[:_BANNERS_SHOWN]):
        words = f"{number(fmean(pities))} over {counted(len(pities), 'hit')}"
        where = f" ({odds.recipe.label})" if len(banners) > 1 else ""
        rows.append(("" if index else "Average pity", f"{words}{_usual_pity(odds)}{where}"))
    if results := tally.results:
        words = f"{results['won']:,} won, {results['lost']:,} lost"
        sure = f", {results['guaranteed']:,} guaranteed" if results["guaranteed"] else ""
        rows.append(("50/50s" if tally.are_fifty_fifties else "Rate-ups", words + sure))
    if tally.costs:
        costs = (f"{number(cost, 0)} {currency}" for currency, cost in tally.costs.items())
        rows.append(("Cost", ", ".join(costs)))
    if chains := chain_words(tally.chains):
        rows.append(("Chains", "; ".join(filter(None, [chains, holding_words(tally.chains)]))))
    return rows


def _usual_pity(odds: Odds) -> str:
    assert isinstance(odds.rule, Chances)
    usual = mean_wait(replace(odds.rule, outcomes=EVERY_HIT, milestones=()))
    return f", against {number(usual)} expected"


def tally_data(tally: Tally) -> dict[str, object]:
    pities = [pity for each in tally.pities.values() for pity in each]
    return {
        "average_pity": fmean(pities) if pities else None,
        "won": tally.results["won"],
        "lost": tally.results["lost"],
        "guaranteed": tally.results["guaranteed"],
        "cost": dict(tally.costs),
        "breaks": tally.chains.breaks,
        "longest_chain": tally.chains.best,
        "chain_held": tally.chains.held / risked if (risked := tally.chains.risked) else None,
    }
