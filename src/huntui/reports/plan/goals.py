"""What a plan is for, and the attempts that it takes."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from huntui.errors import InputError
from huntui.hunt.chances import state_now, values_now
from huntui.hunt.hunt import Hunt
from huntui.hunt.targets import wait_from_now
from huntui.stats.forecast import attempts_until, together
from huntui.stats.model.bounds import is_sure, least_attempts, most_finds, uncertain
from huntui.stats.model.rule import MOST_ATTEMPTS, milestones_of
from huntui.stats.model.state import START, values_of
from huntui.stats.solvers.distributions import Wait
from huntui.stats.solvers.table_wait import TableWait

_MOST_COPIES_LISTED = 20


class Goal(NamedTuple):
    hunt: Hunt
    copies: int

    @classmethod
    def of(cls, hunt: Hunt, copies: int | None = None) -> "Goal":
        """By default what the hunt still needs, or one if it is endless."""
        if hunt.table:
            if copies is not None:
                raise InputError(
                    f'"{hunt.title}" is on a drop table, so its plan is for its targets. '
                    "Change those to plan for more copies."
                )
            return cls(hunt, sum(target.needed for target in hunt.targets))
        needed = 1 if hunt.is_endless else max(hunt.copies - hunt.copies_found, 0)
        return cls(hunt, needed if copies is None else copies)

    def wait(self) -> Wait:
        if table := self.hunt.table:
            return TableWait(wait_from_now(self.hunt, table))
        return attempts_until(self.hunt.odds.rule, self.copies, state_now(self.hunt))

    def is_possible_in(self) -> int | None:
        """The attempts that the luckiest hunter needs."""
        if table := self.hunt.table:
            return wait_from_now(self.hunt, table).least_attempts
        rule, state = self.hunt.odds.rule, state_now(self.hunt)
        return least_attempts(lambda n: most_finds(rule, state, n) >= self.copies, MOST_ATTEMPTS)

    def is_sure_in(self) -> int | None:
        """The attempts that the unluckiest hunter needs; None if no number is enough."""
        if table := self.hunt.table:
            return wait_from_now(self.hunt, table).most_attempts
        rule, state = self.hunt.odds.rule, state_now(self.hunt)
        return least_attempts(lambda n: is_sure(rule, state, n, self.copies), MOST_ATTEMPTS)


def have_one_pity(first: Hunt, second: Hunt) -> bool:
    """Whether both show what was built up on one banner, which can be spent only once."""
    odds = first.odds
    return (
        bool(odds.recipe.preset and odds.has_pity and not milestones_of(odds.rule))
        and (odds.recipe.preset, odds.rule) == (second.odds.recipe.preset, second.odds.rule)
        and values_now(first) == values_now(second) != values_of(odds.rule, START)
    )


def _pooled(goals: Sequence[Goal]) -> list[Goal]:
    pooled: list[Goal] = []
    for goal in goals:
        for index, (hunt, copies) in enumerate(pooled):
            if have_one_pity(hunt, goal.hunt):
                pooled[index] = Goal(hunt, copies + goal.copies)
                break
        else:
            pooled.append(goal)
    return pooled


class Outlook:
    """The attempts that some goals take, one after another."""

    def __init__(self, goals: Sequence[Goal]) -> None:
        self.goals = _pooled(goals)
        self.waits = [goal.wait() for goal in self.goals]
        self.wait = together(self.waits)

    @cached_property
    def sure(self) -> int | None:
        return _total([goal.is_sure_in() for goal in self.goals])

    @cached_property
    def _soonest(self) -> int | None:
        return _total([goal.is_possible_in() for goal in self.goals])

    def chance(self, attempts: int) -> float:
        """Of being done within so many. Exactly 0 or 1 only where that is certain."""
        if self.sure is not None and attempts >= self.sure:
            return 1.0
        if self._soonest is None or attempts < self._soonest:
            return 0.0
        return uncertain(self.wait.by(attempts))


def _total(parts: Sequence[int | None]) -> int | None:
    return None if None in parts else sum(filter(None, parts))


def copy_by_copy(goals: Sequence[Goal], whole: Outlook) -> Iterator[tuple[Goal, Outlook]]:
    """Each copy in turn, with all that comes before it. A drop table is one step."""
    for index, (hunt, copies) in enumerate(goals):
        if not copies:
            continue
        stride = 1 if copies <= _MOST_COPIES_LISTED else -(-copies // 10)
        earlier = () if hunt.table else range(stride, copies, stride)
        for copy in (*earlier, copies):
            steps = [*goals[:index], Goal(hunt, copy)]
            is_last = copy == copies and index == len(goals) - 1
            yield steps[-1], whole if is_last else Outlook(steps)
