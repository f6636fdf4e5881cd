import errno
import json
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.store import files
from huntui.store.store import Store
from huntui.tracker import Tracker


@pytest.fixture
def log(huntui, home):
    """Of a hunt with five presses, and a checkpoint."""
    hunt_id = huntui.json("new Mew")["id"]
    for _ in range(5):
        huntui("add")
    return home / "hunts" / f"{hunt_id}.jsonl"


def shown(huntui, command="show"):
    code, out, err = huntui.run(f"{command} --json")
    assert code == 0
    return json.loads(out)["count"], err


def test_a_log_cut_at_any_byte(log, home, monkeypatch):
    monkeypatch.setattr("huntui.store.logs.log._WRITER_AT_WORK", 0)
    whole = log.read_bytes()
    for length in range(len(whole)):
        cut = whole[:length]
        log.write_bytes(cut)
        presses = len(re.findall(rb'"origin":"press".*}', cut))
        tracker = Tracker(Store(home))
        assert tracker.hunt(log.stem).count == presses
        if not cut.endswith((b"\n", b"}")):
            assert tracker.store.take_warnings()
        tracker.change(log.stem, edits.press)
        tracker.store.close()
        assert log.read_bytes().startswith(cut)
        assert Tracker(Store(home)).hunt(log.stem).count == presses + 1


@pytest.mark.parametrize(
    "garbage",
    [b"\xff\xfe garbage\n", b"{}\n", b'{"kind":"attempts"}\n', b"\0" * 500, b"[" * 9999 + b"\n"],
)
@pytest.mark.parametrize("line", [1, 5, 8])
def test_garbage_anywhere_is_kept_and_reported(huntui, log, garbage, line):
    lines = log.read_bytes().splitlines(keepends=True)
    damaged = b"".join([*lines[:line], garbage, *lines[line:]])
    log.write_bytes(damaged)
    for command, count in (("show", 5), ("add", 6), ("show", 6)):
        assert shown(huntui, command) == (count, shown(huntui)[1])
        assert "damaged" in shown(huntui)[1]
    assert log.read_bytes().startswith(damaged)


def test_damage_that_keeps_the_length_gets_past_no_checkpoint(huntui, log):
    log.write_bytes(log.read_bytes().replace(b'"amount":1', b'"amount";1', 1))
    count, warning = shown(huntui)
    assert count == 4 and "1 line" in warning


@given(st.data())
def test_any_bytes_anywhere_never_stop_the_count(log, home, data):
    whole = log.with_suffix(".whole")
    if not whole.exists():
        shutil.copy(log, whole)
    content = bytearray(whole.read_bytes())
    start = data.draw(st.integers(40, len(content)))
    content[start : start + data.draw(st.integers(0, 9))] = data.draw(st.binary(max_size=9))
    log.write_bytes(content)
    tracker = Tracker(Store(home))
    before = tracker.hunt(log.stem).count
    assert tracker.change(log.stem, edits.press).hunt.count == before + 1
    tracker.store.close()


@pytest.mark.parametrize(
    "content", [b"", b"\0\0\0", b"= 1", b"open = 5\nactive = []", b"[1]", None]
)
def test_the_small_files_can_be_anything(huntui, log, home, content):
    huntui("show --hunt mew")
    for path in [home / "settings.toml", home / "tabs.toml", *(home / "cache").iterdir()]:
        path.unlink(missing_ok=True) if content is None else path.write_bytes(content)
    assert shown(huntui, "add")[0] == 6
    assert shown(huntui, "add --hunt mew")[0] == 7


def test_bad_logs_among_a_hundred_good_ones(huntui, tracker):
    odds = tracker.catalog.odds(Recipe())
    ids = [tracker.create(f"H{n}", odds, edits.add(n + 1)).id for n in range(103)]
    empty, headless, newer = (tracker.store.paths.log(each) for each in ids[:3])
    empty.write_bytes(b"")
    headless.write_bytes(b"#" + headless.read_bytes())
    newer.write_bytes(future := newer.read_bytes().replace(b'"format":3', b'"format":4'))
    code, out, err = huntui.run("list --json")
    assert code == 0 and sorted(hunt["count"] for hunt in json.loads(out)) == [0, 2, *range(4, 104)]
    assert all(words in err for words in ("is empty", "first line", "newer huntui"))
    code, _, err = huntui.run(f"add --hunt {ids[2]}")
    assert code == 1 and "newer huntui" in err
    huntui("doctor --repair")
    assert newer.read_bytes() == future


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_failed_write_says_so_and_loses_nothing(huntui, log, monkeypatch, number):
    opened = Path.open

    def refuse(path, mode="r", *args, **options):
        if mode != "rb":
            raise OSError(number, "The disk says no")
        return opened(path, mode, *args, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        for command in ("add", "new Other"):
            code, out, err = huntui.run(command)
            assert (code, out) == (1, "") and "Not saved: The disk says no" in err
        assert shown(huntui)[0] == 5
    assert shown(huntui, "add") == (6, "")


def test_a_rename_that_windows_refuses_for_a_moment_is_retried(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 3, Path.replace

    def flaky(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", flaky)
    files.replace_file(tmp_path / "out" / "a.txt", b"12")
    assert [path.read_bytes() for path in (tmp_path / "out").iterdir()] == [b"12"]


def test_a_log_that_lost_whole_lines_is_reported(huntui, log):
    log.write_bytes(b"".join(log.read_bytes().splitlines(keepends=True)[:-2]))
    for command, count in (("show", 3), ("add", 4)):
        assert shown(huntui, command) == (count, shown(huntui)[1])
        assert "lost 2 events" in shown(huntui)[1]


@pytest.mark.parametrize("joint", [b"", b"\r", b"?"])
def test_a_lost_line_break_loses_no_event(huntui, log, joint):
    log.write_bytes(
        log.read_bytes().replace(b'}\n{"kind":"attempts"', b"}" + joint + b'{"kind":"attempts"')
    )
    count, warning = shown(huntui)
    assert count == 5 and "damaged" in warning


def test_an_edit_under_an_open_app_does_not_poison_the_cache(huntui, log, tracker):
    tracker.hunt(log.stem)
    with log.open("r+b") as file:
        edited = file.read().replace(b'"amount":1', b'"amount":9', 1) + b"\n"
        file.seek(0)
        file.write(edited)
    tracker.change(log.stem, edits.press)
    tracker.store.close()
    assert shown(huntui)[0] == 14


def test_doctor_finds_and_mends_a_repeated_line_and_an_emptied_log(huntui, log):
    log.write_bytes(log.read_bytes() + log.read_bytes().splitlines(keepends=True)[-1])
    assert "twice" in huntui.json("doctor")["problems"][0]
    huntui("doctor --repair")
    assert shown(huntui) == (5, "")
    log.write_bytes(b"")
    huntui("add")
    huntui("doctor --repair")
    assert shown(huntui) == (1, "")
