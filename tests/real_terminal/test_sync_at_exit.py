import os
import signal

import pytest

from huntui.store.settings import write_settings
from tests.real_terminal.terminal import Terminal


@pytest.fixture
def folder(tmp_path, home, huntui):
    huntui("new Ralts")
    huntui("sync", folder := tmp_path / "box")
    write_settings(home / "settings.toml", {"sync.folder": str(folder)})
    return folder


@pytest.mark.parametrize("ending", ["q", signal.SIGHUP])
def test_the_last_presses_reach_the_other_machine(huntui, folder, tmp_path, monkeypatch, ending):
    with Terminal() as terminal:
        terminal.wait_for(r"synced \d\d:\d\d")
        terminal.send(" " * 7)
        terminal.wait_for(" 7 attempts")
        terminal.send(ending) if isinstance(ending, str) else terminal.process.send_signal(ending)
        assert terminal.wait_for_exit() == 0
    monkeypatch.setenv("HUNTUI_HOME", str(tmp_path / "laptop"))
    huntui("sync", folder)
    assert huntui.json("show")["count"] == 7


def test_a_folder_that_never_answers_does_not_hold_the_exit(huntui, folder):
    [parcel] = folder.rglob("*.jsonl")
    os.mkfifo(parcel.with_name(f"9{parcel.name}"))  # Opening it blocks, as on a dead drive.
    with Terminal() as terminal:
        terminal.wait_for("syncing…")
        terminal.send(" " * 7 + "q")
        assert terminal.wait_for_exit() == 0
        assert b"All is saved here" in terminal.output
    assert huntui.json("show")["count"] == 7
