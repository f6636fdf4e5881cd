"""Three machines import overlapping files in any order, beside hand counts, against a plain model.

The model numbers the true pulls or kills from 1. Each hand count remembers the highest that its
user had, and waits in a queue for the records after that one.
"""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from huntui.errors import InputError
from huntui.hunt import folding
from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks, amend
from huntui.hunt.records.layout import laid_out
from tests.conftest import Clock
from tests.exchange.loot_lines import lines
from tests.exchange.making import as_bytes, records, uigf
from tests.store.machines import MEETINGS, Machine

WHO, END = st.integers(0, 2), 60
HITS = (7, 23, 24, 51)
PULLS = records("".join("F" if n in HITS else "." for n in range(1, END + 1)))
HILT = "Bandos hilt"
FILES = {
    "pulls": lambda first, last: uigf(PULLS[first - 1 : last]),
    "kills": lambda first, last: lines(first, last, dict.fromkeys(HITS, (HILT,))),
    "counter": lambda first, last: f"Mew: {last}",
}


class Model:
    def __init__(self, kind):
        self.kind, self.acts, self.known = kind, [], [set(), set(), set()]

    def add(self, who, *act):
        self.known[who].add(len(self.acts))
        self.acts.append(act)

    def in_force(self, who, verb):
        known = sorted(self.known[who])
        undone = {self.acts[n][1] for n in known if self.acts[n][0] == "undo"}
        return {n: self.acts[n][1] for n in known if n not in undone and self.acts[n][0] == verb}

    def records(self, who):
        return set().union(*self.in_force(who, "import").values())

    def walk(self, who):
        """The total, and the attempt of each record."""
        records, counts = self.records(who), self.in_force(who, "add").values()
        total, waiting, last, places = 0, 0, 0, {}
        for number in sorted(records):
            if self.kind == "kills":  # The game's count shows which kills the log has skipped.
                total, waiting = total + (kept := min(waiting, number - last - 1)), waiting - kept
            total, waiting, last = total + 1, max(waiting - 1, 0), number
            places[number] = total
            until = min((each for each in records if each > number), default=END + 1)
            waiting += sum(amount for had, amount in counts if number <= had < until)
        return total + waiting, places


class ThreeMachines(RuleBasedStateMachine):
    def __init__(self, kind):
        super().__init__()
        self.folder, self.clock, self.model = Path(tempfile.mkdtemp()), Clock(), Model(kind)
        self.machines = [Machine(self.folder / name, self.clock) for name in "abc"]
        self.file = self.folder / "loots" / "me" / "npc" / "file"
        self.file.parent.mkdir(parents=True)
        self.changes = {}
        for who in range(3):
            self.bring(who, 1, 2 + who)

    def teardown(self):
        try:
            for one, other in ((0, 1), (1, 2), (0, 1)):
                self.meet(one, other, MEETINGS[-1])
        finally:
            for machine in self.machines:
                machine.tracker.close()
            shutil.rmtree(self.folder)

    def hunt(self, who):
        [hunt] = self.machines[who].tracker.hunts()
        return hunt

    def check(self, who):
        hunt, store = self.hunt(who), self.machines[who].tracker.store
        total, places = self.model.walk(who)
        assert hunt.total == total
        hits = [places[n] for n in HITS if n in places and self.model.kind != "counter"]
        assert [mark.attempt for mark in hunt.timeline.marks if mark.is_recorded] == hits
        assert sum(hunt.activity.days.values()) <= total
        assert hunt == laid_out(hunt.id, store.changes(hunt.id), 600).hunt

    def did(self, who, *act):
        self.clock.skip(seconds=3)
        changes = self.machines[who].tracker.store.changes(self.hunt(who).id)
        self.changes[changes[-1].change] = len(self.model.acts)
        self.model.add(who, *act)
        self.check(who)

    @rule(who=WHO, first=st.integers(1, END), length=st.integers(1, 25))
    def bring(self, who, first, length):
        last, had = min(first + length - 1, END), self.model.records(who)
        self.file.write_bytes(as_bytes(FILES[self.model.kind](first, last)))
        new = set(range(first, last + 1)) - had
        if self.model.kind == "counter":
            new = set(range(1, last + 1)) if last > self.model.walk(who)[0] else set()
        assert self.machines[who].bring(self.file) == bool(new)
        if new:
            self.did(who, "import", new)

    @rule(who=WHO, amount=st.integers(1, 12))
    def count(self, who, amount):
        tracker, had = self.machines[who].tracker, max(self.model.records(who))
        for _ in range(amount):
            tracker.count(self.hunt(who).id, edits.press)
            self.did(who, "add", (had, 1))

    @rule(who=WHO, ago=st.integers(0, 3), note=st.sampled_from(["", "wow"]))
    def mark(self, who, ago, note):
        kind = "find" if self.model.kind == "kills" else "phase"
        with suppress(InputError):
            edit = add_marks([NewMark(kind, ago=ago, name=HILT, note=note)])
            self.machines[who].tracker.change(self.hunt(who).id, edit)
            self.did(who, "other", None)

    @rule(who=WHO, index=st.integers(0, 5))
    def note(self, who, index):
        if marks := (hunt := self.hunt(who)).timeline.marks:
            edit = amend(marks[index % len(marks)].id, note=str(self.clock()))
            self.machines[who].tracker.change(hunt.id, edit)
            self.did(who, "other", None)

    @rule(who=WHO)
    def undo(self, who):
        with suppress(InputError):
            undone = self.machines[who].tracker.undo(self.hunt(who).id).events[0].change
            self.model.add(who, "undo", self.changes[undone])
            self.check(who)

    @rule(who=WHO, keeps_cache=st.booleans())
    def restart(self, who, keeps_cache):
        self.machines[who].restart(keeps_cache=keeps_cache)
        self.check(who)

    @rule(one=WHO, other=WHO, meeting=st.sampled_from(MEETINGS))
    def meet(self, one, other, meeting):
        if one != other:
            meeting(self.machines[one], self.machines[other])
            known = self.model.known
            known[one], known[other] = known[one] | known[other], known[one] | known[other]
            self.check(one)
            self.check(other)
            assert self.machines[one].shown() == self.machines[other].shown()


@pytest.mark.parametrize("kind", FILES)
def test_every_machine_has_the_right_total_and_hits(monkeypatch, kind):
    monkeypatch.setattr(folding, "_SPACING", 4)
    monkeypatch.setattr("os.fsync", lambda _: None)
    # Shrinking a failure would take minutes.
    quick = settings(
        max_examples=15,
        stateful_step_count=30,
        phases=[Phase.generate],
    )
    run_state_machine_as_test(lambda: ThreeMachines(kind), settings=quick)
