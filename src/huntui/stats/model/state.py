"""What a rule remembers between attempts, and how it moves along one hunter's path."""

from collections.abc import Mapping
from math import fsum, lcm
from typing import NamedTuple

from huntui.errors import InputError, unknown
from huntui.stats.model.checks import checked_whole
from huntui.stats.model.curve import at_least_once
from huntui.stats.model.rule import (
    MOST_ATTEMPTS,
    Chances,
    Deck,
    Milestone,
    Rule,
    check_rule,
    milestones_of,
)

COUNTERS = ("pity", "chain", "pulls")


class State(NamedTuple):
    streak: int = 0  # The pity or the chain, whichever the rule has.
    situation: int = 0  # An index into the situations of the rule's outcomes.
    pulls: int = 0
    finds: int = 0  # Among those pulls: they leave a deck, and cancel some milestones.


START = State()


def check_state(rule: Rule, state: State) -> None:
    """Refuses what is not a rule, or not a state that the rule has."""
    check_rule(rule)
    if not isinstance(state, State):
        raise InputError(f"A state comes from typed_state, and {state!r} is not one.")
    if isinstance(rule, Chances) and not 0 <= state.situation < len(rule.outcomes.situations):
        raise InputError("That state belongs to another rule.")


def values_of(rule: Rule, state: State) -> dict[str, int]:
    """The state by name, as players see it."""
    if isinstance(rule, Deck):
        return {"pulls": state.pulls, "finds": state.finds}
    curve, milestones = rule.curve, rule.milestones
    values: dict[str, int] = {}
    if curve.follows in ("pity", "chain"):
        values[curve.follows] = state.streak % curve.wraps_at if curve.wraps_at else state.streak
    values |= rule.outcomes.values(state.situation)
    if curve.follows == "pulls":
        values["pulls"] = state.pulls
    elif milestones:
        starts_over = len(milestones) == 1 and milestones[0].repeats
        values["pulls"] = state.pulls % milestones[0].at if starts_over else state.pulls
    if any(milestone.cancelled_by_find for milestone in milestones):
        values["finds"] = state.finds
    return values


def with_values(rule: Rule, state: State, values: Mapping[str, int]) -> State:
    """The state with these values put in. Those that mean nothing to the rule are left out."""
    known = values_of(rule, state)
    given = {name: value for name, value in values.items() if name in known}
    state = State(
        given.get("pity", given.get("chain", state.streak)),
        state.situation,
        given.get("pulls", state.pulls),
        given.get("finds", state.finds),
    )
    if isinstance(rule, Deck):
        return state
    situation = rule.outcomes.situation_of(known | given)
    state = state if situation is None else state._replace(situation=situation)
    if "pulls" in given and "guaranteed" not in given and not state.finds:
        return _with_guarantees(rule, state, 0, state.pulls)
    return state


def typed_state(rule: Rule, values: Mapping[str, int], state: State = START) -> State:
    """The state that a user typed, refused if the rule cannot be in it."""
    check_state(rule, state)
    if not isinstance(values, Mapping):
        raise InputError(f'The values are a dictionary, such as {{"pity": 50}}, not {values!r}.')
    known = values_of(rule, state)
    for name in values:
        if not known:
            raise InputError(f'These odds never change, so they have no "{name}" to set.')
        if name not in known:
            raise unknown("state of this rule called", str(name), known)
    values = {
        name: checked_whole(value, f"The state's {name}", 0, MOST_ATTEMPTS)
        for name, value in values.items()
    }
    wanted = known | dict(values)
    if isinstance(rule, Deck):
        if values:
            _check_deck(rule, wanted["pulls"], wanted["finds"])
    elif rule.curve.cap and values.get("pity", 0) >= rule.curve.cap:
        raise InputError(
            f"A pity of {values['pity']:,} is past the cap: attempt {rule.curve.cap:,} is a sure "
            f"hit, so pity runs from 0 to {rule.curve.cap - 1:,}."
        )
    elif rule.outcomes.situation_of(wanted) is None:
        columns = zip(
            rule.outcomes.names,
            *(situation.values for situation in rule.outcomes.situations),
            strict=True,
        )
        ranges = ", ".join(f"{name} is {min(each)} to {max(each)}" for name, *each in columns)
        typed = ", ".join(f"{name}={wanted[name]}" for name in rule.outcomes.names)
        raise InputError(f"This rule has no state {typed}: {ranges}.")
    return with_values(rule, state, values)


def _check_deck(deck: Deck, pulls: int, finds: int) -> None:
    if finds > min(pulls, deck.targets) or pulls - finds > deck.size - deck.targets:
        raise InputError(
            f"A deck of {deck.size:,} with {deck.targets:,} targets cannot give "
            f"{finds:,} finds in {pulls:,} pulls."
        )


def carried(state: State, old: Rule, new: Rule) -> State:
    """The state after a change of rule: what both rules remember stays."""
    return state if old == new else with_values(new, START, values_of(old, state))


def position(rule: Chances, state: State) -> int:
    """Where the next attempt lies on the rule's curve."""
    return state.pulls if rule.curve.follows == "pulls" else state.streak


def earliest_alike(rule: Chances, state: State) -> State:
    """The least state with the same future, so that states which come round again are equal."""
    curve, milestones = rule.curve, rule.milestones
    streak = (
        state.streak % curve.wraps_at if curve.wraps_at else min(state.streak, curve.settles_at)
    )
    lead_in = max((each.at for each in milestones if not each.repeats), default=0)
    period = lcm(*(each.at for each in milestones if each.repeats))
    if curve.follows == "pulls":
        streak, lead_in = 0, max(lead_in, curve.settles_at)
        period = lcm(period, curve.wraps_at or 1)
    pulls = min(state.pulls, lead_in + (state.pulls - lead_in) % period)
    return State(streak, state.situation, pulls, min(state.finds, 1))


def live_milestones(rule: Rule, state: State) -> list[Milestone]:
    """The rule's milestones, less those that a find has cancelled."""
    return [each for each in milestones_of(rule) if not (each.cancelled_by_find and state.finds)]


def attempts_to_promised_find(rule: Rule, state: State) -> int | None:
    """The attempts until the next spark or sure find; None if none is to come."""
    promised = (each for each in live_milestones(rule, state) if each.gives != "guarantee")
    return min(filter(None, (each.due_in(state.pulls) for each in promised)), default=None)


def next_chance(rule: Rule, state: State = START) -> float:
    """The chance that the next attempt gives a find."""
    check_state(rule, state)
    if isinstance(rule, Deck):
        return chance_of_draw(rule, state.pulls, state.finds)
    if attempts_to_promised_find(rule, state) == 1:
        return 1.0
    hit = rule.curve.at(position(rule, state))
    return at_least_once(hit * rule.outcomes.situations[state.situation].share, rule.rolls)


def chance_of_draw(deck: Deck, pulls: int, finds: int) -> float:
    """The chance that the next card is a target, after so many cards gave so many finds."""
    targets = max(deck.targets - finds, 0)
    return targets / max(deck.size - pulls, targets, 1)


def after_attempts(rule: Rule, state: State, attempts: int, rerolled: bool = False) -> State:
    """The state after attempts with no hit. Re-rolls leave a chain where it is."""
    streak = state.streak if rerolled else state.streak + attempts
    moved = State(streak, state.situation, state.pulls + attempts, state.finds)
    return moved if isinstance(rule, Deck) else _with_guarantees(rule, moved, state.pulls, attempts)


def _with_guarantees(rule: Chances, state: State, pulls: int, attempts: int) -> State:
    for milestone in live_milestones(rule, state):
        if milestone.gives == "guarantee" and milestone.times_due(pulls, attempts):
            return state._replace(situation=rule.outcomes.guaranteed(state.situation))
    return state


def after_hit(rule: Rule, state: State, is_find: bool) -> State:
    """The state once the attempt just made is known to have been a hit."""
    if is_find:
        state = state._replace(finds=state.finds + 1)
    if isinstance(rule, Deck):
        return state
    streak = 0 if rule.has_pity else state.streak
    state = state._replace(
        streak=streak, situation=rule.outcomes.after_hit(state.situation, is_find)
    )
    return _with_guarantees(rule, state, state.pulls - 1, 1)


def sparks_just_given(rule: Rule, state: State) -> int:
    """The extra finds that came with the attempt just made."""
    sparks = (each for each in live_milestones(rule, state) if each.gives == "spark")
    return sum(each.times_due(state.pulls - 1, 1) for each in sparks) if state.pulls else 0


def attempts_past_sure_hit(rule: Rule, state: State) -> int:
    """How many attempts have followed one that must have been a hit, with none recorded."""
    if isinstance(rule, Deck):
        misses, blanks = state.pulls - state.finds, rule.size - rule.targets
        return max(misses - blanks - 1, 0) if state.finds < rule.targets else 0
    return max(state.streak - rule.curve.cap, 0) if rule.curve.cap else 0


def expected_along(rule: Rule, state: State, attempts: int, rerolled: bool = False) -> float:
    """The finds that attempts with no hit between them were each expected to give, added up."""
    if isinstance(rule, Deck):
        targets, cards = max(rule.targets - state.finds, 0), rule.size - state.pulls
        lefts = range(cards, max(cards - attempts, targets - 1, 0), -1)
        return fsum(targets / left for left in lefts)
    expected = 0.0
    live = live_milestones(rule, state)
    for milestone in live:
        times = milestone.times_due(state.pulls, attempts)
        if milestone.gives == "spark":
            expected += times
        elif milestone.gives == "find" and times:
            due = milestone.due_in(state.pulls) or 0
            before = after_attempts(rule, state, due - 1, rerolled)
            expected += times * (1 - _by_chance(rule, before, 1, rerolled) / rule.rolls)
    grants = (each.due_in(state.pulls) for each in live if each.gives == "guarantee")
    first = min([attempts, *filter(None, grants)])
    later = after_attempts(rule, state, first, rerolled)
    expected += _by_chance(rule, state, first, rerolled)
    return expected + _by_chance(rule, later, attempts - first, rerolled)


def _by_chance(rule: Chances, state: State, attempts: int, rerolled: bool) -> float:
    return rule.rolls * fsum(
        chance * n for chance, n in find_chances_along(rule, state, attempts, rerolled)
    )


def find_chances_along(
    rule: Chances, state: State, attempts: int, rerolled: bool = False
) -> list[tuple[float, int]]:
    """Each chance that a roll is the find, and for how many attempts, while no hit comes."""
    start, share = position(rule, state), rule.outcomes.situations[state.situation].share
    segments = (
        [(rule.curve.at(start), attempts)] if rerolled else rule.curve.segments(start, attempts)
    )
    return [(chance * share, length) for chance, length in segments]
