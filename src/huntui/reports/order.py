"""Does the past predict the next one? The part of an audit that needs the results in order."""

from collections.abc import Sequence

from huntui.catalog.odds import Odds
from huntui.reports.report import Figures, Report
from huntui.stats.inference.audit import LEVEL
from huntui.stats.inference.order import Followers, Order, order_of
from huntui.stats.model.bounds import most_attempts
from huntui.stats.model.rule import Chances, Deck, is_flat
from huntui.stats.model.state import State
from huntui.wording import number, p_value, percent


def with_order(audit: Report, odds: Odds, results: Sequence[bool]) -> Report:
    """The audit of the rate, with what the order of the same results says put first."""
    order = order_of(results)
    streaks = f"{order.streaks:,}, where a shuffle gives {number(order.expected_streaks)}"
    rows = [
        ("After a hit", _followers(order.after_hit)),
        ("After a miss", _followers(order.after_miss)),
        ("Streaks", f"{streaks} (p-value {p_value(order.p_value)})"),
    ]
    data = {
        "streaks_p_value": order.p_value,
        "streaks": order.streaks,
        "expected_streaks": order.expected_streaks,
        "hit_after_hit": order.after_hit.hit_rate,
        "hit_after_miss": order.after_miss.hit_rate,
    }
    fit = "fits" if audit.data["verdict"] == "consistent" else "does not fit"
    if audit.data["borderline"]:
        fit = "is borderline for"
    lead = f"{_answer(odds, order)}; the number of hits {fit} the stated odds."
    blocks = [Figures(rows), _due(odds, order), audit.lead, *audit.blocks]
    return Report(audit.title, lead, blocks, {**audit.data, **data})


def _followers(followers: Followers) -> str:
    if not followers.results:
        return "nothing came after one"
    return (
        f"a hit {followers.hits:,} of {followers.results:,} times: {percent(followers.hit_rate, 1)}"
    )


def _answer(odds: Odds, order: Order) -> str:
    if _outlasts_pity(odds, order):
        return f"{order.most_misses:,} misses in a row cannot happen with this pity"
    if order.p_value < LEVEL:
        if order.streaks < order.expected_streaks:
            return "Here the past does predict the next result, as hits come in streaks"
        return "Here the past does predict the next result, as hits and misses take turns"
    if not (isinstance(odds.rule, Chances) and odds.rule.is_independent):
        return "Under these odds the past does matter, though no streaks show it here"
    if order.least_p_value >= LEVEL:
        return "There are too few hits or misses to tell whether the past predicts the next"
    return "There is no sign that the past predicts the next result"


def _outlasts_pity(odds: Odds, order: Order) -> bool:
    rule = odds.rule
    if isinstance(rule, Deck) or rule.milestones or not rule.curve.cap:
        return False
    situations = range(len(rule.outcomes.situations))
    waits = (most_attempts(rule, State(situation=each)) for each in situations)
    return all(wait and order.most_misses >= wait for wait in waits)


def _due(odds: Odds, order: Order) -> str:
    rule = odds.rule
    if is_flat(rule):
        never = (
            f"Under the stated odds nothing is ever due: every {odds.attempt} has the same "
            "chance, whatever came before."
        )
        odd = " Luck alone rarely gives this order, so these results may not follow those odds."
        return never + odd if order.p_value < LEVEL else never
    if isinstance(rule, Deck):
        return "A hit really does come due: each miss leaves fewer blanks in the deck."
    if rule.is_independent:
        return (
            f"The chance follows the number of {odds.attempts} made, and not their results, "
            "so bad luck makes nothing due. That alone can bunch the hits together."
        )
    if rule.has_pity:
        sure = f", and one is sure within {odds.counted(rule.curve.cap)}" if rule.curve.cap else ""
        cause = f"With pity a hit really does come due: a long wait raises its chance{sure}."
    elif rule.can_break:
        cause = "A chain that holds raises the chance, and a break takes that away."
    elif rule.outcomes.names:
        cause = "With a guarantee a find really can come due: losing improves the next one's odds."
    else:
        cause = "A find really does come due at the spark or milestone, but not before it."
    return f"{cause} So an order unlike a shuffle is no sign of a fault."
