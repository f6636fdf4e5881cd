"""One file that cannot be read costs that file, and nothing else."""

import errno
import os
import zipfile
from pathlib import Path

import pytest

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.store.backups import KEPT, list_backups

GAME = 'title = "Mine"\n[methods.boss]\ntitle = "Boss"\nodds = "1/200"\n'
OTHER_FILES = ["settings.toml", "tabs.toml", "games/mine.toml"]


@pytest.fixture(params=["no permission", "I/O error", "folder", "dangling link"])
def harm(request):
    return request.param


@pytest.fixture
def spoil(harm, monkeypatch):
    """Makes a file unreadable. A refusal is staged, as file modes do not stop every user."""

    def spoil(path):
        if harm == "folder":
            path.unlink()
            (path / "inside").mkdir(parents=True)
        elif harm == "dangling link":
            path.unlink()
            try:
                path.symlink_to(path.with_name("nowhere"))
            except OSError:
                pytest.skip("This user may not make links.")
            if not path.is_symlink():
                pytest.skip("This system makes no links.")
        else:
            number, really_open = errno.EIO if harm == "I/O error" else errno.EACCES, Path.open

            def refuse(self, *args, **options):
                if self == path:
                    raise OSError(number, os.strerror(number))
                return really_open(self, *args, **options)

            monkeypatch.setattr(Path, "open", refuse)

    return spoil


@pytest.fixture
def logs(tracker, home):
    """Of two hunts at 5, backed up with all other files. The second is in front."""
    odds = tracker.catalog.odds(Recipe())
    ids = [tracker.create(name, odds, edits.add(5)).id for name in ("Mew", "Eevee")]
    (home / "games").mkdir()
    (home / "games" / "mine.toml").write_text(GAME, "utf-8")
    (home / "settings.toml").write_text("bell = true", "utf-8")
    tracker.back_up()
    tracker.store.close()
    return [tracker.store.paths.log(hunt_id) for hunt_id in ids]


@pytest.fixture(params=["a log", *OTHER_FILES])
def file(request, logs, home):
    return logs[0] if request.param == "a log" else home / request.param


def files_in(backup):
    with zipfile.ZipFile(backup) as archive:
        return {backup.parent.parent / name for name in archive.namelist()}


def test_all_else_is_backed_up_and_the_warning_names_the_file(huntui, tracker, file, spoil):
    spoil(file)
    result = huntui.run("add --hunt Eevee")
    assert result.code == 0
    [warning] = [line for line in result.err.splitlines() if "backup" in line]
    assert str(file) in warning
    before, today = list_backups(tracker.store.paths)
    assert files_in(today) == files_in(before) - {file}


def test_a_backup_that_lacks_a_file_never_evicts_the_last_that_has_it(tracker, clock, file, spoil):
    spoil(file)
    for _ in range(KEPT + 3):
        clock.skip(days=1)
        tracker.back_up()
    oldest, *rest = list_backups(tracker.store.paths)
    assert file in files_in(oldest)
    assert len(rest) == KEPT


@pytest.mark.parametrize("command", ["doctor", "doctor --repair"])
def test_doctor_names_the_log_and_goes_on(huntui, logs, spoil, command):
    first, second = sorted(logs)
    spoil(first)
    second.write_bytes(second.read_bytes() + b"junk\n")
    problems = "\n".join(huntui.json(command)["problems"])
    assert f"Cannot read {first}" in problems
    assert (str(second) in problems) == (command == "doctor")
    assert os.path.lexists(first)


@pytest.mark.parametrize("command", ["doctor --repair", "doctor --restore"])
def test_no_file_stops_the_mending_of_another(huntui, logs, file, spoil, command):
    spoil(file)
    logs[1].write_bytes(logs[1].read_bytes() + b"junk\n")
    assert any('"Eevee" is mended' in line for line in huntui.json(command)["mended"])


@pytest.mark.parametrize("harm", ["folder", "dangling link"])
def test_restoring_sets_aside_what_is_no_file(huntui, home, file, spoil):
    before = file.read_bytes()
    spoil(file)
    assert huntui.json("doctor --restore")["problems"] == []
    assert file.read_bytes() == before
    [kept] = (home / "damaged").iterdir()
    assert kept.is_symlink() or (kept / "inside").is_dir()


@pytest.mark.parametrize("harm", ["no permission", "I/O error"])
def test_restoring_leaves_a_log_that_may_hold_newer_presses(huntui, tracker, logs, spoil):
    tracker.change(logs[0].stem, edits.press)
    tracker.store.close()
    before = logs[0].stat()
    spoil(logs[0])
    problems = "\n".join(huntui.json("doctor --restore")["problems"])
    assert str(logs[0]) in problems and "move it away" in problems
    assert (logs[0].stat().st_size, logs[0].stat().st_ino) == (before.st_size, before.st_ino)


@pytest.mark.parametrize("harm", ["folder", "dangling link"])
def test_an_unreadable_backup_stops_no_other(huntui, tracker, clock, logs, spoil):
    clock.skip(days=1)
    tracker.back_up()
    spoil(spoilt := list_backups(tracker.store.paths)[0])
    logs[0].unlink()
    [problem] = huntui.json("doctor --restore")["problems"]
    assert str(spoilt) in problem
    assert huntui.json("show --hunt Mew")["count"] == 5


def test_a_backup_that_cannot_be_written_says_where(tracker, clock, logs, home):
    clock.skip(days=1)
    (blocked := home / "backups" / f"{clock.now.date()}.zip").mkdir()
    tracker.back_up()
    [warning] = tracker.store.take_warnings()
    assert "not made" in warning and str(blocked) in warning
