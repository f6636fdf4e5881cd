"""What players quote: their average pity, their 50/50s, what it all cost, and their chains."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from huntui.catalog.odds import Odds
from huntui.hunt.hunt import Hunt
from huntui.hunt.journal import Result, journal_of
from huntui.hunt.stretches import stretches_of
from huntui.stats.model.state import after_attempts


@dataclass
class Tally:
    """The pities, 50/50s, costs and broken chains of one hunt or several, added up."""

    pities: dict[Odds, list[int]] = field(default_factory=lambda: defaultdict(list))
    results: Counter[Result] = field(default_factory=Counter)
    are_fifty_fifties: bool = True  # As opposed to a 75/25, say.
    costs: dict[str, float] = field(default_factory=lambda: defaultdict(float))  # By currency.
    breaks: int = 0
    longest_chain: int | None = None


def tally_of(hunts: Iterable[Hunt]) -> Tally:
    tally = Tally()
    for hunt in hunts:
        _add_stretches(tally, hunt)
        if any(odds.is_banner for odds in hunt.timeline.odds_used):
            _add_hits(tally, hunt)
    return tally


def _add_stretches(tally: Tally, hunt: Hunt) -> None:
    timeline = hunt.timeline
    made: Counter[Odds] = Counter()
    for stretch in stretches_of(timeline):
        made[stretch.odds] += stretch.attempts
        if stretch.odds.has_chain:
            end = after_attempts(stretch.rule, stretch.state, stretch.attempts, stretch.rerolled)
            tally.longest_chain = max(tally.longest_chain or 0, end.streak)
    for odds, attempts in made.items():
        if odds.cost and attempts:
            tally.costs[odds.currency] += odds.cost_of(attempts)
    # A deck's break only fills it again.
    breaks = (mark for mark in timeline.marks if mark.kind == "break")
    tally.breaks += sum(timeline.odds_of(mark.attempt).has_chain for mark in breaks)


def _add_hits(tally: Tally, hunt: Hunt) -> None:
    for line in journal_of(hunt):
        odds = hunt.timeline.odds_of(line.entry.attempt)
        # A spark has no chance, and past hard pity a hit went unmarked: neither has a true pity.
        if odds.has_pity and line.since_hit and line.chance and not line.is_past_hard_pity:
            tally.pities[odds].append(line.since_hit)
        if line.result:
            tally.results[line.result] += 1
            tally.are_fifty_fifties &= odds.phase != "loss"
