"""One attempt under any rule, as a matrix over finds so far, situation and streak."""

from dataclasses import dataclass
from math import comb
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from huntui.stats.model.rule import Chances, Milestone
from huntui.stats.solvers.climb import climb_of
from huntui.stats.solvers.distributions import Floats
from huntui.stats.solvers.renewal import outcome_matrices

Matrix = Any  # Sparse or dense. Entry [to, from], so each column adds up to 1.
_FLUSHED = 1e-150  # Products of smaller entries are denormal, which is very slow.


class AttemptKind(NamedTuple):
    """What makes one attempt differ from another for all hunters alike."""

    chance: float  # Of a hit. Unused where hunters' streaks differ.
    milestones: tuple[Milestone, ...]


@dataclass(frozen=True, eq=False)
class Transition:
    """Where some attempts take a hunter, and the score gathered on the way from each state."""

    attempts: int
    matrix: Matrix
    score: Floats
    timed_score: Floats  # Each attempt's score, times the attempts before it.

    def then(self, later: "Transition") -> "Transition":
        matrix = later.matrix @ self.matrix
        if isinstance(matrix, np.ndarray):
            matrix[matrix < _FLUSHED] = 0
            matrix /= matrix.sum(axis=0)  # Or rounding would double with each squaring.
        timed = later.timed_score + float(self.attempts) * later.score
        return Transition(
            self.attempts + later.attempts,
            matrix,
            self.score + later.score @ self.matrix,
            self.timed_score + timed @ self.matrix,
        )

    def dense(self) -> "Transition":
        return Transition(self.attempts, self.matrix.toarray(), self.score, self.timed_score)


class StateSpace:
    """Where a hunter can be. The last of the `levels` of finds stands for that many or more.

    If it `stops`, that level is one state and a hunter scores 1 an attempt until there.
    Otherwise a hunter goes on, and scores each find.
    """

    def __init__(self, rule: Chances, levels: int, *, stops: bool) -> None:
        self.rule, self.levels, self.stops = rule, levels, stops
        self.streaks = rule.streaks
        self.width = len(rule.outcomes.situations) * self.streaks
        self.size = (levels - 1) * self.width + 1 if stops else levels * self.width

    def index(self, situation: int, streak: int) -> int:
        return situation * self.streaks + self.rule.place_of(streak)

    def transition(self, kind: AttemptKind) -> Transition:
        sure = [each for each in kind.milestones if each.gives == "find"]
        transition = self._where(
            sure, self._attempt(kind.chance, True), self._attempt(kind.chance, False)
        )
        stay = sparse.eye_array(self.width)
        for milestone in sorted(kind.milestones, key=lambda each: each.gives != "spark"):
            if milestone.gives != "find":
                gift = {1: stay} if milestone.gives == "spark" else {0: self._guarantee()}
                transition = transition.then(self._where([milestone], gift, {0: stay}))
        score = np.append(np.ones(self.size - 1), 0.0) if self.stops else transition.score
        return Transition(1, transition.matrix, score, np.zeros(self.size))

    def _attempt(self, chance: float, is_sure: bool) -> dict[int, Matrix]:
        """The moves within a level, by the number of finds that they give."""
        rule, streaks, situations = self.rule, self.streaks, len(self.rule.outcomes.situations)
        if rule.rolls > 1:
            given = 1 if is_sure else 0  # A sure find takes the place of one roll.
            p, rolls = chance * rule.outcomes.situations[0].share, rule.rolls - given
            chances = (comb(rolls, k) * p**k * (1 - p) ** (rolls - k) for k in range(rolls + 1))
            return {k + given: np.array([[each]]) for k, each in enumerate(chances)}
        climb = climb_of(rule)
        chances_by_streak = climb[:3] if rule.streaks_differ else ([chance], [1 - chance], [0.0])
        hits, misses, breaks = map(np.array, chances_by_streak)
        phase, find = outcome_matrices(rule.outcomes)
        if is_sure:
            hits, misses, breaks = np.ones(streaks), np.zeros(streaks), np.zeros(streaks)
            phase = np.zeros_like(phase)
            find = np.eye(situations)[
                [rule.outcomes.after_hit(situation, True) for situation in range(situations)]
            ]
        grown, start = np.append(np.arange(1, streaks), climb.after_top), np.zeros(streaks, int)
        miss = _moves(misses, grown) + _moves(breaks, start)
        hit = _moves(hits, start if rule.has_pity else grown)
        no_find = _each(np.eye(situations), miss) + _each(phase.T, hit)
        return {0: no_find, 1: _each(find.T, hit)}

    def _guarantee(self) -> Matrix:
        situations = range(len(self.rule.outcomes.situations))
        moves = np.eye(len(situations))[
            [self.rule.outcomes.guaranteed(situation) for situation in situations]
        ]
        return _each(moves.T, sparse.eye_array(self.streaks))

    def _where(
        self, milestones: list[Milestone], given: dict[int, Matrix], otherwise: dict[int, Matrix]
    ) -> Transition:
        """One set of moves for the hunters that a milestone reaches, and one for the rest."""
        level = np.arange(self.levels)
        reached = np.zeros(self.levels, dtype=bool)
        for milestone in milestones:
            reached |= (level == 0) | (not milestone.cancelled_by_find)
        whole = self.levels * self.width
        matrix, finds = sparse.csr_array((whole, whole)), np.zeros(whole)
        for sources, moves in ((level[reached], given), (level[~reached], otherwise)):
            for found, move in moves.items():
                targets = np.minimum(sources + found, self.levels - 1)
                shape = (self.levels, self.levels)
                rise = sparse.coo_array((np.ones(len(sources)), (targets, sources)), shape=shape)
                part = _each(rise, move)
                matrix, finds = matrix + part, finds + found * part.sum(axis=0)
        if self.stops:
            every = np.arange(whole)
            merge = sparse.csr_array((np.ones(whole), (np.minimum(every, self.size - 1), every)))
            matrix = merge @ matrix[:, : self.size]
        return Transition(0, matrix, finds[: self.size], np.zeros(self.size))


def _moves(chances: Floats, targets: Matrix) -> Matrix:
    """From each streak to its target, with its chance."""
    size = len(chances)
    return sparse.coo_array((chances, (targets, np.arange(size))), shape=(size, size))


def _each(outer: Matrix, inner: Matrix) -> Matrix:
    return sparse.kron(sparse.coo_array(outer), sparse.coo_array(inner), format="csr")
