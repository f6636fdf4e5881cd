"""The first write to a format-1 log, and what meets one: failures, damage, backups and exports."""

import json
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import msgspec
import pytest

from huntui.errors import StoreError
from huntui.hunt.editing import edits
from huntui.store import repair
from huntui.store.backups import KEPT, list_backups
from huntui.store.logs.log_format import HEADER
from tests.store.machines import MEETINGS, Machine

HERE = Path(__file__).parent
OLD_HEADER = b'{"huntui":"hunt","format":1}\n'
NOTE = edits.describe(notes="A first write")


def old_event(number, kind, **fields):
    at = f"2026-02-01T12:00:{number:02}+01:00"
    return msgspec.json.encode({"kind": kind, **fields, "id": f"e{number}", "at": at}) + b"\n"


def added(number, amount):
    return old_event(number, "attempts", amount=amount, origin="typed")


CREATED = OLD_HEADER + old_event(0, "details", name="Mew", copies=0, part_of="creation")
LOST = added(2, 20)
OLD_LOG = CREATED + added(1, 100) + LOST + old_event(3, "mark", mark="find", ago=5) + added(4, 7)


@pytest.fixture
def machine(home, clock):
    (home / "hunts").mkdir(parents=True)
    (home / "hunts" / "mew.jsonl").write_bytes(OLD_LOG)
    machine = Machine(home, clock)
    yield machine
    machine.tracker.close()


@pytest.fixture
def log(machine):
    return machine.tracker.store.paths.log("mew")


def story(machine):
    machine.restart(keeps_cache=True)
    hunt = machine.tracker.hunt("mew")
    return hunt.total, [find.mark.attempt for find in hunt.finds]


def originals(machine):
    return [path.read_bytes() for path in machine.tracker.store.paths.originals.glob("*.jsonl")]


def restore(machine):
    store = machine.tracker.store
    return repair.mend(store, [path.stem for path in list_backups(store.paths)])


def test_the_first_write_migrates_and_keeps_the_original(machine, log):
    assert story(machine) == (127, [115]) and log.read_bytes() == OLD_LOG
    machine.tracker.change("mew", edits.press)
    assert log.read_bytes().startswith(HEADER) and originals(machine) == [OLD_LOG]
    assert story(machine) == (128, [115])


def test_a_store_that_cannot_be_written_still_opens(machine, log, monkeypatch):
    real_open = Path.open

    def read_only(path, mode="r", *more, **options):
        if mode not in ("r", "rb"):
            raise PermissionError(13, "Read-only file system")
        return real_open(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", read_only)
    assert story(machine) == (127, [115])
    with pytest.raises(StoreError, match="Not saved"):
        machine.tracker.change("mew", edits.press)
    assert story(machine) == (127, [115]) and log.read_bytes() == OLD_LOG


@pytest.mark.parametrize("step", ["open", "replace"])
@pytest.mark.parametrize("folder", ["originals", "hunts"])
def test_a_failed_migration_loses_nothing_and_piles_up_no_copies(
    machine, log, monkeypatch, step, folder
):
    real = getattr(Path, step)

    def failing(path, *more, **options):
        if (path.parent.name, path.suffix) == (folder, ".tmp"):
            raise OSError(28, "No space left on device")
        return real(path, *more, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, step, failing)
        for _ in range(3):
            with pytest.raises(StoreError, match="Not saved"):
                machine.tracker.change("mew", edits.press)
            assert log.read_bytes() == OLD_LOG
    machine.tracker.change("mew", edits.press)
    assert story(machine) == (128, [115]) and originals(machine) == [OLD_LOG]


DIES_AT_A_RENAME = """
import os, signal, sys
from pathlib import Path
from huntui.cli.main import main

left, real = int(sys.argv[1]), Path.replace
def step(path):
    global left
    if path.suffix == ".jsonl" and (left := left - 1) < 0:
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
Path.replace = lambda draft, path: (step(path), real(draft, path), step(path))
main(["add", "--hunt", "mew"])
"""


@pytest.mark.parametrize("step", range(4))
def test_a_kill_before_or_after_either_rename_loses_nothing(machine, log, step):
    command = [sys.executable, "-c", DIES_AT_A_RENAME, str(step)]
    assert subprocess.run(command, check=False, capture_output=True).returncode in (-9, 15)
    assert log.read_bytes().startswith(HEADER) == (step == 3)
    assert story(machine) == (127, [115])
    machine.tracker.change("mew", edits.press)
    assert story(machine) == (128, [115]) and originals(machine) == [OLD_LOG]
    assert machine.tracker.store.take_warnings() == []


@pytest.mark.parametrize("is_counted_on", [False, True])
@pytest.mark.parametrize("harm", [b"", b"junk\n"])
def test_restoring_a_lost_line_puts_later_marks_back(machine, log, harm, is_counted_on):
    machine.tracker.back_up()
    log.write_bytes(OLD_LOG.replace(LOST, harm) + old_event(5, "mark", mark="find"))
    assert story(machine) == (107, [95, 107])
    assert bool(machine.tracker.store.take_warnings()) or not harm
    if is_counted_on:
        machine.tracker.change("mew", edits.press)
        machine.clock.skip(days=1)
        machine.tracker.back_up()
    restore(machine)
    assert story(machine) == (128 if is_counted_on else 127, [115, 127])
    assert restore(machine) == ["There was nothing to mend."]


@pytest.mark.parametrize("is_counted_on", [False, True])
def test_repairing_a_repeated_line_puts_later_marks_back(machine, log, is_counted_on):
    log.write_bytes(OLD_LOG.replace(LOST, LOST * 2))
    if is_counted_on:
        machine.tracker.change("mew", NOTE)
    repair.mend(machine.tracker.store, [])
    assert story(machine) == (127, [115])


@pytest.mark.parametrize(
    "damaged",
    [OLD_LOG + b"junk\n", OLD_LOG + LOST[:20], OLD_LOG + b"\0" * 9, OLD_LOG[len(OLD_HEADER) :]],
    ids=["junk", "cut short", "zeros", "no header"],
)
def test_damage_is_still_named_after_the_migration_until_it_is_repaired(machine, log, damaged):
    log.write_bytes(damaged)
    machine.tracker.change("mew", edits.press)
    assert story(machine) == (128, [115]) and originals(machine) == [damaged]
    assert "damaged" in machine.tracker.store.take_warnings()[0]
    repair.mend(machine.tracker.store, [])
    assert story(machine) == (128, [115]) and machine.tracker.store.take_warnings() == []


def test_backups_of_both_formats_restore_and_make_way(machine, log, clock):
    machine.tracker.back_up()
    for day in range(1, KEPT + 3):
        clock.skip(days=1)
        machine.tracker.change("mew", edits.press)
        machine.tracker.back_up()
        log.unlink()
        restore(machine)
        assert story(machine) == (127 + day, [115])
    days = [path.stem for path in list_backups(machine.tracker.store.paths)]
    assert (len(days), days[0]) == (KEPT, "2026-03-04")


def test_an_export_that_was_merged_under_format_1_adds_nothing_again(machine, log, tmp_path):
    theirs = added(1, 50) + old_event(2, "mark", mark="find")
    log.write_bytes(merged := CREATED + added(9, 10) + theirs)
    events = list(map(json.loads, (CREATED + theirs).splitlines()[1:]))
    export = {"huntui": "backup", "format": 1, "hunts": [{"id": "mew", "events": events}]}
    (path := tmp_path / "old.json").write_text(json.dumps(export), "utf-8")
    assert not machine.bring(path) and log.read_bytes() == merged
    events.append(json.loads(added(3, 1)))
    path.write_text(json.dumps(export), "utf-8")
    assert machine.bring(path) and story(machine) == (61, [60])


@pytest.mark.parametrize("meeting", MEETINGS)
@pytest.mark.parametrize("migrated", ["", "desk", "couch", "desk couch"])
@pytest.mark.parametrize("order", ["desk couch", "couch desk"])
def test_stores_that_diverged_under_format_1_converge(tmp_path, clock, meeting, migrated, order):
    shutil.copytree(HERE / "format-1-merged", tmp_path, dirs_exist_ok=True)
    expected = json.loads((tmp_path / "desk" / "expected.json").read_bytes())
    clock.now = datetime.fromisoformat(expected["at"])
    machines = {name: Machine(tmp_path / name, clock) for name in order.split()}
    one, other = machines.values()
    assert one.shown() != other.shown()
    for name in migrated.split():
        for hunt in expected["list"]:
            machines[name].tracker.change(hunt["id"], NOTE)
    meeting(one, other)
    agreed = one.shown()
    assert other.shown() == agreed
    meeting(other, one)
    for machine in (one, other):
        machine.restart(keeps_cache=False)
        assert machine.shown() == agreed and machine.tracker.store.take_warnings() == []
        machine.tracker.close()


@pytest.mark.parametrize("step", range(4))
def test_a_kill_while_a_format_2_log_is_migrated_loses_nothing(tmp_path, home, clock, step):
    saved = (HERE / "format-2" / "hunts" / "26cc3639b6d0ceeb.jsonl").read_bytes()
    (home / "hunts").mkdir(parents=True)
    (log := home / "hunts" / "mew.jsonl").write_bytes(saved)
    machine = Machine(home, clock)
    total = machine.tracker.hunt("mew").total
    command = [sys.executable, "-c", DIES_AT_A_RENAME, str(step)]
    assert subprocess.run(command, check=False, capture_output=True).returncode in (-9, 15)
    assert log.read_bytes() == (saved.replace(b'"format":2', b'"format":3') if step == 3 else saved)
    assert machine.tracker.change("mew", edits.add(2)).hunt.total == total + 2
    assert log.read_bytes().startswith(HEADER) and originals(machine) == [saved]
    assert machine.tracker.store.take_warnings() == []
    machine.tracker.close()
