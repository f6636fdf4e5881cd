"""Random commands, undo, redo and restarts, against a model with no log and no cache."""

import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from huntui.catalog.odds import Recipe
from huntui.errors import InputError
from huntui.hunt import folding
from huntui.hunt.chances import chance_so_far, state_now
from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks
from huntui.hunt.editing.odds_edits import set_odds
from huntui.hunt.events import ENDLESS
from huntui.store.store import Store
from huntui.tracker import Tracker


class Machine(RuleBasedStateMachine):
    """The model is a name, a rate, and a list of attempts that each have a rate and a mark."""

    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        self.trackers = [Tracker(Store(self.home)) for _ in range(2)]
        odds = self.tracker.catalog.odds(Recipe(rate="10", hard_pity="9999"))
        self.id = self.tracker.create("A", odds, edits.describe(copies=ENDLESS)).id
        self.past, self.undone = [("A", 10, ())], []

    @property
    def tracker(self):
        return self.trackers[0]

    def teardown(self):
        for tracker in self.trackers:
            tracker.store.close()
        shutil.rmtree(self.home)

    def expect(self, *model):
        if model != self.past[-1]:
            self.past.append(model)
            self.undone.clear()

    def since(self, *marks):
        attempts = self.past[-1][2]
        last = max((i + 1 for i, (_, mark) in enumerate(attempts) if mark in marks), default=0)
        return attempts[last:]

    @rule(times=st.integers(1, 9))
    def press(self, times):
        self.tracker.count(self.id, edits.press, times)
        for _ in range(times):
            name, rate, attempts = self.past[-1]
            self.expect(name, rate, (*attempts, (rate, None)))

    @rule(amount=st.integers(-8, 8), name=st.sampled_from("AB"))
    def add_and_rename(self, amount, name):
        self.tracker.change(self.id, edits.add(amount), edits.describe(name=name))
        _, rate, attempts = self.past[-1]
        kept = len(attempts) - min(max(-amount, 0), len(self.since("find")))
        said = self.tracker.store.take_warnings()
        assert len(said) == any(mark for _, mark in attempts[kept:])
        self.expect(name, rate, attempts[:kept] + ((rate, None),) * amount)

    @rule(kind=st.sampled_from(["find", "phase"]), ago=st.integers(0, 4))
    def mark(self, kind, ago):
        name, rate, attempts = self.past[-1]
        index, edit = len(attempts) - 1 - ago, add_marks([NewMark(kind, ago=ago)])
        if index < 0 or attempts[index][1]:
            with pytest.raises(InputError):
                self.tracker.change(self.id, edit)
        else:
            self.tracker.change(self.id, edit)
            marked = (attempts[index][0], kind)
            self.expect(name, rate, (*attempts[:index], marked, *attempts[index + 1 :]))

    @rule(rate=st.sampled_from([10, 50]), ago=st.integers(0, 5))
    def change_odds(self, rate, ago):
        name, _, attempts = self.past[-1]
        kept = max(len(attempts) - ago, 0)
        recipe = Recipe(rate=str(rate), hard_pity="9999")
        self.tracker.change(self.id, set_odds(self.tracker.catalog, recipe, len(attempts) - kept))
        self.expect(name, rate, attempts[:kept] + tuple((rate, m) for _, m in attempts[kept:]))

    @rule(times=st.integers(1, 12), is_undo=st.booleans())
    def undo_or_redo(self, times, is_undo):
        act = self.tracker.undo if is_undo else self.tracker.redo
        source, target = (self.past, self.undone) if is_undo else (self.undone, self.past)
        for _ in range(times):
            if len(source) > is_undo:
                act(self.id)
                assert all("lower count" in each for each in self.tracker.store.take_warnings())
                target.append(source.pop())
            else:
                with pytest.raises(InputError):
                    act(self.id)

    @rule(saves=st.booleans(), keeps_cache=st.booleans())
    def restart(self, saves, keeps_cache):
        old = self.tracker.store
        if saves:
            old.close()
        if not keeps_cache:
            shutil.rmtree(self.home / "cache", ignore_errors=True)
        self.trackers = [Tracker(Store(self.home)), *self.trackers]

    @rule()
    def switch_program(self):
        self.trackers.append(self.trackers.pop(0))

    @invariant()
    def agrees(self):
        name, _, attempts = self.past[-1]
        hunt, waiting = self.tracker.hunt(self.id), 1.0
        for rate, _ in self.since("find"):
            waiting *= 1 - 1 / rate
        assert (hunt.name, hunt.total, hunt.count) == (name, len(attempts), len(self.since("find")))
        assert len(hunt.phases) == sum(mark == "phase" for _, mark in attempts)
        assert state_now(hunt).streak == len(self.since("find", "phase"))
        assert chance_so_far(hunt) == pytest.approx(1 - waiting)
        assert self.tracker.store.take_warnings() == []


@pytest.mark.parametrize("spacing", [2, 256])
def test_the_store_agrees_with_the_model(monkeypatch, spacing):
    monkeypatch.setattr(folding, "_SPACING", spacing)
    run_state_machine_as_test(Machine, settings=settings(max_examples=40, stateful_step_count=30))
