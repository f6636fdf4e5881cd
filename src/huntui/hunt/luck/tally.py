"""What players quote: their average pity, their 50/50s, what it all cost, and their chains."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from huntui.catalog.odds import Odds
from huntui.hunt.hunt import Hunt
from huntui.hunt.journal import Result, journal_of
from huntui.hunt.luck.chains import ChainRecord, chain_record
from huntui.hunt.stretches import stretches_of


@dataclass
class Tally:
    """The pities, 50/50s, costs and broken chains of one hunt or several, added up."""

    pities: dict[Odds, list[int]] = field(default_factory=lambda: defaultdict(list))
    results: Counter[Result] = field(default_factory=Counter)
    are_fifty_fifties: bool = True  # As opposed to a 75/25, say.
    costs: dict[str, float] = field(default_factory=lambda: defaultdict(float))  # By currency.
    chains: ChainRecord = field(default_factory=ChainRecord)


def tally_of(hunts: Iterable[Hunt]) -> Tally:
    tally = Tally()
    for hunt in hunts:
        _add_costs(tally, hunt)
        if any(odds.has_chain for odds in hunt.timeline.odds_used):
            tally.chains = tally.chains.plus(chain_record(hunt))
        if any(odds.is_banner for odds in hunt.timeline.odds_used):
            _add_hits(tally, hunt)
    return tally


def _add_costs(tally: Tally, hunt: Hunt) -> None:
    made: Counter[Odds] = Counter()
    for stretch in stretches_of(hunt.timeline):
        made[stretch.odds] += stretch.attempts
    for odds, attempts in made.items():
        if odds.cost and attempts:
            tally.costs[odds.currency] += odds.cost_of(attempts)


def _add_hits(tally: Tally, hunt: Hunt) -> None:
    for line in journal_of(hunt):
        odds = hunt.timeline.odds_of(line.entry.attempt)
        # A spark has no chance, and past hard pity a hit went unmarked: neither has a true pity.
        if odds.has_pity and line.since_hit and line.chance and not line.is_past_hard_pity:
            tally.pities[odds].append(line.since_hit)
        if line.result:
            tally.results[line.result] += 1
            tally.are_fifty_fifties &= odds.phase != "loss"
