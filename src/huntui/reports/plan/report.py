"""What it will take to finish one hunt or several, and what a budget buys."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from math import fsum, isfinite
from typing import NamedTuple

from msgspec.structs import replace

from huntui.catalog.library import Catalog
from huntui.errors import InputError
from huntui.hunt.chances import state_now
from huntui.hunt.hunt import Hunt
from huntui.hunt.targets import wait_from_now
from huntui.reading import whole_number
from huntui.reports.charts import QUANTILES
from huntui.reports.odds import needs_table, wait_chart, wait_data
from huntui.reports.report import Block, Cell, Report, Table, amount
from huntui.stats.forecast import attempts_until, together
from huntui.stats.model.bounds import is_sure, least_attempts, most_finds, uncertain
from huntui.stats.model.rule import MOST_ATTEMPTS
from huntui.stats.model.state import carried
from huntui.stats.solvers.distributions import Wait
from huntui.stats.solvers.table_wait import TableWait
from huntui.wording import counted, duration, number, percent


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


class _Prices(NamedTuple):
    """What an attempt costs in currency and in time, where that is known for every goal."""

    currency: str
    cost: float
    pace: float | None

    def cells(self, attempts: float) -> list[Cell]:
        cells = [amount(attempts)]
        if self.cost:
            cells.append(amount(attempts * self.cost, 0))
        if self.pace:
            hours = attempts / self.pace
            cells.append(Cell(duration(hours * 3600), hours))
        return cells

    def columns(self, word: str) -> list[str]:
        columns = [word.capitalize()]
        if self.cost:
            columns.append(self.currency)
        if self.pace:
            columns.append("Time")
        return columns


def plan_report(goals: Sequence[Goal], catalog: Catalog, budget: str = "") -> Report:
    """What these goals will take together, and the chance that a budget is enough.

    A budget is in attempts ("300"), hours ("5h") or the game's currency ("16000 Primogems").
    """
    if len({goal.hunt.id for goal in goals}) < len(goals):
        raise InputError("Name each hunt once, and ask for more of it with --copies.")
    waits = [goal.wait() for goal in goals]
    wait, prices = together(waits), _prices(goals, waits)
    odds = goals[0].hunt.odds
    if any(goal.hunt.odds.attempts != odds.attempts for goal in goals):
        odds = replace(odds, attempt="attempt", attempts="attempts")
    attempts = _attempts_in(budget, prices, odds.attempts) if budget.strip() else None
    chance = None if attempts is None else _chance_within(goals, wait, attempts)
    savings = [
        saving
        for goal, own in zip(goals, waits, strict=True)
        for saving in _savings(goal, own, catalog)
    ]
    data = {
        **wait_data(wait),
        "budget": attempts,
        "chance": chance,
        "goals": [{"name": hunt.name, "copies": copies} for hunt, copies in goals],
        "savings": [
            {"name": s.hunt.name, "modifier": s.modifier, "attempts": s.attempts} for s in savings
        ],
    }
    title = f"Plan: {', '.join(goal.hunt.title for goal in goals[:3])}"
    if len(goals) > 3:
        title += ", …"
    if not any(goal.copies for goal in goals):
        more = "Add targets" if odds.table else "Ask for more copies"
        return Report(title, f"There is nothing left to find. {more} to plan on.", data=data)
    median = wait.quantile(0.5)
    if median is None or not isfinite(wait.mean):
        return Report(
            title, "At these odds the finds may never come, so no budget is safe.", data=data
        )
    lead = f"Half of the time, another {odds.counted(median)} will finish it"
    lead += f"; 90% of the time, {number(wait.quantile(0.9) or 0)}."
    if attempts is not None:
        cost = f" ({number(attempts * prices.cost)} {prices.currency})" if prices.cost else ""
        lead = (
            f"A budget of {odds.counted(attempts)}{cost} finishes it {percent(chance)} of the time."
        )
    needs = [
        ("On average", wait.mean),
        *((f"{q:.0%} chance", wait.quantile(q) or 0) for q in QUANTILES),
    ]
    blocks: list[Block] = [
        wait_chart("When it is finished", wait, odds, attempts, "budget"),
        Table(
            "Budget needed",
            ["", *prices.columns(odds.attempts)],
            [[label, *prices.cells(n)] for label, n in needs],
        ),
        _goals_table(goals, waits, attempts),
        *(saving.words(len(goals) > 1) for saving in savings),
    ]
    notes = (note for goal in goals for note in (goal.hunt.odds.assumption, goal.hunt.odds.caveat))
    return Report(title, lead, [*blocks, *filter(None, dict.fromkeys(notes))], data)


def _goals_table(goals: Sequence[Goal], waits: Sequence[Wait], budget: int | None) -> Table:
    hunt = goals[0].hunt
    if hunt.table and len(goals) == 1:
        needed = tuple((target.name, target.needed) for target in hunt.targets)
        return needs_table(hunt.odds, hunt.table, needed, budget)
    rows = [
        (goal.hunt.title, amount(goal.copies), amount(wait.mean))
        for goal, wait in zip(goals, waits, strict=True)
    ]
    return Table("Goals", ("Hunt", "Copies", "On average"), rows)


def _prices(goals: Sequence[Goal], waits: Sequence[Wait]) -> _Prices:
    prices = {(goal.hunt.odds.currency, goal.hunt.odds.cost) for goal in goals}
    currency, cost = prices.pop() if len(prices) == 1 else ("", 0)
    paces = [pace for goal in goals if (pace := goal.hunt.activity.pace)]
    if len(paces) < len(goals):
        return _Prices(currency, cost, None)
    # Hunts differ in pace, so each weighs in by the attempts that it is expected to take.
    hours = fsum(wait.mean / pace for wait, pace in zip(waits, paces, strict=True))
    pace = fsum(wait.mean for wait in waits) / hours if hours and isfinite(hours) else paces[0]
    return _Prices(currency, cost, pace)


def _attempts_in(budget: str, prices: _Prices, word: str) -> int:
    match = re.fullmatch(r"(.*?\d)\s*([^\W\d][\w ]*)?", budget.strip().lower())
    figure, unit = (match[1], match[2] or "") if match else (budget, "")
    if re.fullmatch(r"e\d+", unit):
        figure, unit = figure + unit, ""
    if unit in ("h", "hr", "hrs", "hour", "hours"):
        if not prices.pace:
            raise InputError(
                "A budget in hours needs a pace, which comes from pressing for a while."
            )
        is_decimal = re.fullmatch(r"\d{1,9}[.,]\d{1,2}", figure)
        hours = Fraction(figure.replace(",", ".")) if is_decimal else whole_number(figure, "Hours")
        attempts = int(hours * prices.pace)
    elif word.startswith(unit) or "attempts".startswith(unit):
        attempts = whole_number(figure, "A budget")
    elif prices.cost and (prices.currency.lower().startswith(unit) or "currency".startswith(unit)):
        attempts = int(whole_number(figure, "A budget") // prices.cost)
    else:
        units = ", ".join(filter(None, [word, prices.currency]))
        raise InputError(f'A budget here is in {units} or hours, not "{unit}".')
    if not 0 <= attempts <= MOST_ATTEMPTS or figure.startswith("-"):
        raise InputError(f"A budget is from 0 to {MOST_ATTEMPTS:,} {word}.")
    return attempts


def _chance_within(goals: Sequence[Goal], wait: Wait, attempts: int) -> float:
    """Exactly 0 or 1 only where that is certain."""
    soonest = latest = 0
    for hunt, copies in goals:
        least, most = _range_of(hunt, copies, attempts + 1)
        soonest, latest = soonest + least, latest + most
    if attempts >= latest:
        return 1.0
    if attempts < soonest:
        return 0.0
    return uncertain(wait.by(attempts))


def _range_of(hunt: Hunt, copies: int, limit: int) -> tuple[int, int]:
    """The fewest and the most attempts that the copies can take, each capped at `limit`."""
    if hunt.table:
        rest = wait_from_now(hunt, hunt.table)
        sure = limit if rest.most_attempts is None else rest.most_attempts
        return min(rest.least_attempts, limit), min(sure, limit)
    rule, state = hunt.odds.rule, state_now(hunt)
    least = least_attempts(lambda n: most_finds(rule, state, n) >= copies, limit)
    most = least_attempts(lambda n: is_sure(rule, state, n, copies), limit)
    return limit if least is None else least, limit if most is None else most


class _Saving(NamedTuple):
    hunt: Hunt
    modifier: str
    attempts: float

    def words(self, names_hunt: bool) -> str:
        saved, pace = self.hunt.odds.counted(round(self.attempts)), self.hunt.activity.pace
        if pace:
            saved = f"{counted(round(self.attempts / pace, 1), 'hour')} ({saved})"
        where = f" for {self.hunt.title}" if names_hunt else ""
        return f"{self.modifier} saves {saved} on average{where}."


def _savings(goal: Goal, wait: Wait, catalog: Catalog) -> Iterator[_Saving]:
    """Each modifier at its best setting, where that beats the present one."""
    hunt, recipe = goal.hunt, goal.hunt.odds.recipe
    if not (recipe.preset and isfinite(wait.mean)):
        return
    with suppress(InputError):  # The preset may be gone; the plan itself does not need it.
        game, method = catalog.preset(recipe.preset)
        for name in method.modifiers:
            means = {}
            for value in game.settings(method, name):
                rule = catalog.odds(recipe.with_modifiers({name: value})).rule
                state = carried(state_now(hunt), hunt.odds.rule, rule)
                means[value] = attempts_until(rule, goal.copies, state).mean
            best = min(means, key=means.__getitem__)
            if wait.mean - means[best] >= 0.5:
                yield _Saving(hunt, game.modifiers[name].label(best), wait.mean - means[best])
