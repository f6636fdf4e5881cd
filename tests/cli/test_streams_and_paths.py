"""Commands as shortcuts, pipelines and Windows shells start them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

HUNTUI = [sys.executable, "-m", "huntui"]
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="it needs a Windows console")


@pytest.fixture(autouse=True)
def hunt(huntui):
    huntui("new Mew")


@pytest.mark.parametrize(
    ("words", "code", "count"),
    [("add", 0, 1), ("add x", 2, 0), ("add -", 2, 0), ("", 2, 0), ("export {}/all.json", 0, 0)],
)
def test_commands_need_no_streams(huntui, monkeypatch, tmp_path, words, code, count):
    with monkeypatch.context() as patch:
        for stream in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, stream, None)
        assert huntui.run(words.format(tmp_path.as_posix())).code == code
    assert huntui.json("show")["count"] == count


@windows_only
def test_a_shortcut_to_pythonw_counts(huntui):
    argv = [Path(sys.executable).with_name("pythonw.exe"), "-m", "huntui", "add"]
    no_handles = subprocess.STARTUPINFO(dwFlags=subprocess.STARTF_USESTDHANDLES)
    no_handles.hStdInput = no_handles.hStdOutput = no_handles.hStdError = 0
    done = subprocess.run(argv, startupinfo=no_handles, creationflags=subprocess.DETACHED_PROCESS)
    assert (done.returncode, huntui.json("show")["count"]) == (0, 1)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(
    ("words", "count"), [("add", 1), ("games --json", 0), ("show --format {name}", 0), ("-h", 0)]
)
def test_a_closed_pipe_is_no_error(huntui, closed_pipe, words, count):
    done = subprocess.run([*HUNTUI, *words.split()], stdout=closed_pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr, huntui.json("show")["count"]) == (0, b"", count)


def test_a_refusal_keeps_its_exit_code_when_nobody_reads_it(closed_pipe):
    assert subprocess.run([*HUNTUI, "add", "x"], stderr=closed_pipe).returncode == 2


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_output_that_cannot_be_written_is_an_error():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*HUNTUI, "show"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"huntui: No space left on device\n")


def test_the_null_device_is_no_terminal_for_the_app():
    done = subprocess.run(HUNTUI, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    assert done.returncode == 2
    assert b"needs a terminal" in done.stderr


@windows_only
def test_a_console_is_a_terminal_for_the_app():
    check = "from huntui.cli.running.app import has_terminal; raise SystemExit(7 * has_terminal())"
    done = subprocess.run([sys.executable, "-c", check], creationflags=subprocess.CREATE_NO_WINDOW)
    assert done.returncode == 7


@pytest.fixture
def profile(tmp_path, monkeypatch):
    """The folder that `~` stands for."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path


def test_export_expands_a_tilde_and_reports_the_name_as_typed(huntui, profile):
    assert huntui.json("export ~/all.json")["file"] == "~/all.json"
    assert "Mew" in (profile / "all.json").read_text("utf-8")


def test_import_expands_a_tilde(huntui, profile):
    (profile / "Ralts.txt").write_text("123", "utf-8")
    huntui("import ~/Ralts.txt")
    assert huntui.json("show --hunt Ralts")["count"] == 123


def test_audit_expands_a_tilde(huntui, profile):
    (profile / "runs.csv").write_text("attempts,finds\n100,3\n", "utf-8")
    from_file = huntui.json("audit --rate 10% ~/runs.csv")
    assert from_file["p_value"] == huntui.json("audit --rate 10% -n 100 -k 3")["p_value"]


def test_a_plot_expands_a_tilde(huntui, profile):
    huntui("simulate --rate 10% --draws 20 --trials 5 --plot ~/plot.svg")
    assert "<svg" in (profile / "plot.svg").read_text("utf-8")


@pytest.mark.parametrize("words", ["import", "export", "audit --rate 10%", "simulate --plot"])
def test_an_empty_path_is_refused(huntui, words):
    assert "Give the name of a file" in huntui.refused(words, " ")
