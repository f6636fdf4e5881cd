"""Attempts ahead against a twin that scores every hunter attempt by attempt, in fractions."""

from fractions import Fraction
from math import inf

from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from huntui.catalog.odds import Odds, Recipe
from huntui.hunt.luck.ahead import ahead_along
from huntui.hunt.stretches import stretches_of
from huntui.hunt.timeline import Entry, Timeline
from huntui.stats.mean_wait import mean_wait
from huntui.stats.model.rule import Deck, make_rule
from huntui.stats.model.state import values_of
from tests.stats.test_engine import rule_of, twins
from tests.stats.wait_twin import ends_the_wait, mean, steps


def odds_of(rule):
    return Odds(Recipe(), rule, "Odds")


def marked(timeline, *kinds, **details):
    for kind in kinds:
        timeline = timeline.marked(Entry(str(len(timeline.marks)), timeline.total, kind, **details))
    return timeline


@settings(max_examples=200)
@given(twins(), st.integers(0, 70), st.integers(0, 1))
def test_mean_waits_agree_with_the_twin(case, pulls, finds):
    twin, state = case[0], case[1]._replace(pulls=pulls, finds=finds)
    exact = mean(twin, tuple(state))
    assert mean_wait(rule_of(twin), state) == (inf if exact is None else approx(exact, rel=1e-9))


def play(twin, timeline, state, attempts, rerolled):
    """Every hunter: their chance, their timeline and their attempts ahead."""
    if not attempts:
        yield Fraction(1), timeline, Fraction(0)
        return
    for chance, kinds, then in steps(twin, state, rerolled):
        to_go = 0 if ends_the_wait(kinds) else mean(twin, then, rerolled)
        gain = mean(twin, state, rerolled) - 1 - to_go
        moved = marked(timeline.plus(1, rerolled), *kinds)
        for later, end, more in play(twin, moved, then, attempts - 1, rerolled):
            yield chance * later, end, gain + more


legs = st.tuples(
    twins(least=1).filter(lambda case: case[0].rolls < 3),
    st.integers(1, 2),
    st.sampled_from(["odds", "odds", "break", "state", "reroll", "nothing"]),
)


@settings(max_examples=80)
@given(st.lists(legs, min_size=2, max_size=3))
def test_every_hunter_agrees_with_the_twin_and_they_average_zero(legs):
    twin = legs[0][0][0]
    hunters = [(Fraction(1), Timeline((odds_of(rule_of(twin)),)), 0, 0)]
    for (other, typed), attempts, between in legs:
        if len(hunters) > 25:
            break
        twin = other if between == "odds" else twin
        rule, rerolled = rule_of(twin), between == "reroll" and twin.follows == "chain"
        rerolled = rerolled and odds_of(rule).has_chain
        typed = typed._replace(situation=0, streak=min(typed.streak, len(twin.chances) - 1))
        after = []
        for chance, timeline, ahead, finds in hunters:
            if between == "odds":
                timeline = timeline.under(odds_of(rule), Entry("odds", timeline.total, "odds"))
            elif between == "break":
                timeline = marked(timeline, "break")
            elif between == "state":
                timeline = marked(timeline, "state", values=tuple(values_of(rule, typed).items()))
            # What carries over to the next leg has tests of its own.
            state, fresh = tuple([*stretches_of(timeline)][-1].state), mean(twin, (0, 0, 0, 0))
            for share, end, more in play(twin, timeline, state, attempts, rerolled):
                after.append((chance * share, end, ahead + more, finds + more / fresh))
        hunters = after
    ours = [ahead_along(timeline) for _, timeline, *_ in hunters]
    for (*_, ahead, finds), our in zip(hunters, ours, strict=True):
        assert our[:2] == approx((ahead, finds), abs=1e-7)
    chances = [hunter[0] for hunter in hunters]
    assert sum(chances) == 1
    for figure in (0, 1):
        assert sum(c * our[figure] for c, our in zip(chances, ours, strict=True)) == approx(
            0, abs=1e-7
        )


def test_a_deck_averages_zero_while_it_has_targets():
    def hunters(timeline, cards, targets):
        if timeline.total == 5:
            yield 1, timeline
            return
        for chance, kinds in ((targets / cards, ["find"]), (1 - targets / cards, [])):
            if chance:
                later = hunters(marked(timeline.plus(1), *kinds), cards - 1, targets - len(kinds))
                yield from ((chance * share, end) for share, end in later)

    start = Timeline((odds_of(Deck(2, 7)),))
    scored = [(chance, ahead_along(end).attempts) for chance, end in hunters(start, 7, 2)]
    assert sum(chance * ahead for chance, ahead in scored) == approx(0, abs=1e-12)
    assert scored[0][1] == approx(8 / 3 - 1 + 7 / 2 - 1)  # The first two cards, then an empty deck.


def test_unmarked_sparks_end_their_waits_however_many_there_are():
    start, wait = Timeline((odds_of(make_rule(0.5, spark=3)),)), 1 + 1 / 2 + 1 / 4
    for rounds in (1, 2, 3, 4, 10**11):
        assert ahead_along(start.plus(3 * rounds)).attempts == approx(rounds * (wait - 3))
        one_more = rounds * (wait - 3) + wait - 1 - 1.5
        assert ahead_along(start.plus(3 * rounds + 1)).attempts == approx(one_more)


def test_a_few_attempts_are_not_lost_beside_a_huge_mean():
    assert ahead_along(Timeline((odds_of(make_rule(1e-30)),), 7)).attempts == -7
