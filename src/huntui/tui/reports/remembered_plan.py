"""What the plan's form starts with, and how it is kept for the next time."""

from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from huntui.errors import InputError, StoreError
from huntui.hunt.hunt import Hunt
from huntui.reports.plan.amounts import typed_pace
from huntui.reports.plan.remainder import Remainder, Since, made_from, remainder, sharing_a_purse
from huntui.store.budgets import Budgets, SavedBudget, read_budgets, write_budgets
from huntui.tracker import Tracker


class RememberedPlan:
    """One hunt's part of the saved budgets, brought up to today."""

    def __init__(self, tracker: Tracker, hunt: Hunt) -> None:
        self._store, self._catalog, self._hunt = tracker.store, tracker.catalog, hunt
        self._today, recipe = tracker.now().date(), hunt.odds.recipe
        # Odds of one's own have no game.
        self._game, self._preset = recipe.game or hunt.id, recipe.preset or hunt.id
        budgets = self._read()
        self._saved = budgets.games.get(self._game, SavedBudget())
        self.listings = {i: each for i, each in self._store.index().items() if not each.deleted}
        others = self._hunts(budgets.together.get(hunt.id, []))
        self.together = [each for each in others if not each.is_finished]
        self.income, self.pace = self._saved.income, budgets.paces.get(self._preset, "")
        self.by = self._saved.by if self._saved.by >= self._today.isoformat() else ""
        of_game = [i for i, each in self.listings.items() if (each.recipe.game or i) == self._game]
        self._of_game = self._hunts(of_game)
        self.savings, self._explanation = self._remainder([hunt, *others])

    def history(self, savings: str, income: str) -> tuple[str, str] | None:
        """A row that says where these savings came from, unless they have just been typed."""
        if (savings, income) != (self.savings, self.income):
            return None
        if not (day := self._saved.typed_on):
            return ("Budget", "is an old one, so check that you still have it") if savings else None
        return (f"Since {day.day} {day:%b}", self._explanation) if self._explanation else None

    def keep(self, savings: str, income: str, by: str, pace: str, together: list[Hunt]) -> None:
        """An untouched budget stays as it was typed, so that an undone pull is given back."""
        if (savings, income) == (self.savings, self.income) and self._saved.typed_on:
            budget = replace(self._saved, by=by)
        elif savings or income:
            made = {each.id: made_from(each, self._today) for each in (*self._of_game, *together)}
            made = {hunt_id: attempts for hunt_id, attempts in made.items() if attempts}
            budget = SavedBudget(savings, income, by, self._today, made)
        else:
            budget = SavedBudget(by=by)
        old = self._read()
        games = old.games | {self._game: budget}
        paces = old.paces | {self._preset: pace}
        others = old.together | {self._hunt.id: [each.id for each in together]}
        new = Budgets(
            {game: each for game, each in games.items() if each != SavedBudget()},
            {preset: text for preset, text in paces.items() if text},
            {hunt_id: ids for hunt_id, ids in others.items() if ids},
        )
        if new != old:
            try:
                write_budgets(self._store.paths.budgets, new)
            except StoreError as error:
                self._store.warn(str(error))

    def _read(self) -> Budgets:
        return read_budgets(self._store.paths.budgets, self._store.warn)

    def _hunts(self, ids: list[str]) -> list[Hunt]:
        return [hunt for i in ids if i in self.listings and (hunt := self._store.readable(i))]

    def _remainder(self, planned: list[Hunt]) -> Remainder:
        saved, hunt = self._saved, self._hunt
        if not (day := saved.typed_on):
            return Remainder(saved.savings)
        spenders = {each.id: each for each in (*planned, *sharing_a_purse(hunt, self._of_game))}
        made = (made_from(each, day) - saved.made.get(i, 0) for i, each in spenders.items())
        since = Since(max((self._today - day).days, 0), sum(max(each, 0) for each in made))
        with suppress(InputError):  # The plan says what is wrong with it.
            pace = typed_pace(self.pace) if self.pace else Fraction(hunt.activity.pace or 0)
            return remainder(saved.savings, saved.income, since, hunt, self._catalog, pace)
        return Remainder(saved.savings)
