"""One attempt under any rule, as a matrix over finds so far, table row and pity."""

from dataclasses import dataclass
from math import comb
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from huntui.stats.model.rule import Chances, Milestone
from huntui.stats.solvers.distributions import Floats
from huntui.stats.solvers.renewal import hit_chances, outcome_matrices

Matrix = Any  # Sparse or dense. Entry [to, from], so each column adds up to 1.
_FLUSHED = 1e-150  # Products of smaller entries are denormal, which is very slow.


class Turn(NamedTuple):
    """What makes one attempt differ from another for all hunters alike."""

    chance: float  # Of a hit. Unused with pity, where hunters differ.
    milestones: tuple[Milestone, ...]


@dataclass(frozen=True, eq=False)
class Leg:
    """Some attempts in a row, and the score that a hunter in each state gathers along them."""

    attempts: int
    matrix: Matrix
    score: Floats
    timed_score: Floats  # Each attempt's score, times the attempts before it.

    def then(self, later: "Leg") -> "Leg":
        matrix = later.matrix @ self.matrix
        if isinstance(matrix, np.ndarray):
            matrix[matrix < _FLUSHED] = 0
            matrix /= matrix.sum(axis=0)  # Or rounding would double with each squaring.
        timed = later.timed_score + float(self.attempts) * later.score
        return Leg(
            self.attempts + later.attempts,
            matrix,
            self.score + later.score @ self.matrix,
            self.timed_score + timed @ self.matrix,
        )

    def dense(self) -> "Leg":
        return Leg(self.attempts, self.matrix.toarray(), self.score, self.timed_score)


class Space:
    """Where a hunter can be. The last of the `levels` of finds stands for that many or more.

    If it `stops`, that level is one state and a hunter scores 1 an attempt until there.
    Otherwise a hunter goes on, and scores each find.
    """

    def __init__(self, rule: Chances, levels: int, *, stops: bool) -> None:
        self.rule, self.levels, self.stops = rule, levels, stops
        self.pities = rule.curve.settles_at + 1 if rule.has_pity else 1
        self.width = len(rule.table.rows) * self.pities
        self.size = (levels - 1) * self.width + 1 if stops else levels * self.width

    def index(self, row: int, pity: int) -> int:
        return row * self.pities + min(pity, self.pities - 1)

    def leg(self, turn: Turn) -> Leg:
        sure = [each for each in turn.milestones if each.gives == "find"]
        leg = self._where(sure, self._attempt(turn.chance, True), self._attempt(turn.chance, False))
        stay = sparse.eye_array(self.width)
        for milestone in sorted(turn.milestones, key=lambda each: each.gives != "spark"):
            if milestone.gives != "find":
                gift = {1: stay} if milestone.gives == "spark" else {0: self._guarantee()}
                leg = leg.then(self._where([milestone], gift, {0: stay}))
        score = np.append(np.ones(self.size - 1), 0.0) if self.stops else leg.score
        return Leg(1, leg.matrix, score, np.zeros(self.size))

    def _attempt(self, chance: float, is_sure: bool) -> dict[int, Matrix]:
        """The moves within a level, by the number of finds that they give."""
        rule, pities, rows = self.rule, self.pities, len(self.rule.table.rows)
        if rule.draws > 1:
            p, draws = chance * rule.table.rows[0].share, rule.draws - is_sure
            chances = (comb(draws, k) * p**k * (1 - p) ** (draws - k) for k in range(draws + 1))
            return {k + is_sure: np.array([[each]]) for k, each in enumerate(chances)}
        hits = hit_chances(rule.curve) if rule.has_pity else np.array([chance])
        phase, find = outcome_matrices(rule.table)
        if is_sure:
            hits, phase = np.ones(pities), np.zeros_like(phase)
            find = np.eye(rows)[[rule.table.after_hit(row, True) for row in range(rows)]]
        each = np.arange(pities)
        shape = (pities, pities)
        miss = sparse.coo_array((1 - hits, (np.minimum(each + 1, pities - 1), each)), shape=shape)
        hit = sparse.coo_array((hits, (0 * each, each)), shape=shape)
        no_find = _each(np.eye(rows), miss) + _each(phase.T, hit)
        return {0: no_find, 1: _each(find.T, hit)}

    def _guarantee(self) -> Matrix:
        rows = range(len(self.rule.table.rows))
        moves = np.eye(len(rows))[[self.rule.table.guaranteed(row) for row in rows]]
        return _each(moves.T, sparse.eye_array(self.pities))

    def _where(
        self, milestones: list[Milestone], given: dict[int, Matrix], otherwise: dict[int, Matrix]
    ) -> Leg:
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
        return Leg(0, matrix, finds[: self.size], np.zeros(self.size))


def _each(outer: Matrix, inner: Matrix) -> Matrix:
    return sparse.kron(sparse.coo_array(outer), sparse.coo_array(inner), format="csr")
