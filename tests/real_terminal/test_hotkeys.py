import os
import shutil
import subprocess
from importlib.util import find_spec

import pytest

from tests.real_terminal.terminal import HUNTUI, Terminal

HOTKEYS = """
[hotkeys]
add = ["f9", "space", { key = "ctrl+alt+m", hunt = "Mew" }]
take_off = "f10"
undo = "ctrl+alt+z"
"""


@pytest.fixture(autouse=True)
def hunts(huntui, home, monkeypatch):
    huntui("new Mew")
    huntui("new Front")
    (home / "settings.toml").write_text(HOTKEYS, encoding="utf-8")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def display(monkeypatch):
    if not (shutil.which("Xvfb") and shutil.which("xdotool") and find_spec("pynput")):
        pytest.skip("needs Xvfb, xdotool and the hotkeys extra")
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp"], stdout=subprocess.PIPE
    ) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        yield
        server.terminate()


def tap(terminal, *keys):
    for key in keys:
        subprocess.run(["xdotool", "key", key], check=True)
        terminal.rest(0.25)


def wait_until_heard(terminal):
    """Taking off at 0 changes nothing, and says so."""
    for _ in range(100):
        tap(terminal, "F10")
        if "already 0" in terminal.text:
            return
    pytest.fail(terminal.text)


def test_hotkeys_count_take_off_and_undo_once_with_two_apps_open(display, huntui, home):
    with Terminal() as terminal:
        wait_until_heard(terminal)
        with Terminal() as second:
            second.wait_for("hotkeys are heard by")
            tap(terminal, "F9", "F9", "x", "F9", "F10", "F10", "ctrl+alt+z", "ctrl+alt+m")
            terminal.wait_for("(?s) 2 attempts")
    assert [hunt["count"] for hunt in huntui.json("list")] == [1, 2]


def test_a_press_counts_once_when_the_terminal_has_the_focus(display, huntui):
    if not shutil.which("xterm"):
        pytest.skip("needs xterm")
    with Terminal(["xterm", "-geometry", "200x70+0+0", "-e", *HUNTUI]) as window:
        subprocess.run(["xdotool", "mousemove", "50", "50"], check=True)
        for _ in range(100):  # Until the terminal hears "." and the listener hears its key.
            tap(window, "period", "ctrl+alt+m")
            if all(hunt["count"] for hunt in huntui.json("list")):
                break
        window.rest(1)
        before = huntui.json("show")["count"]
        tap(window, *["space"] * 5, "F9")
        window.rest(1)
        assert before and huntui.json("show")["count"] == before + 6


@pytest.mark.skipif(os.uname().sysname != "Linux", reason="other systems need no display")
def test_where_hotkeys_cannot_work_the_app_says_why():
    with Terminal(size=(140, 40)) as terminal:
        terminal.wait_for("(?s)Global hotkeys are off: .*(display|extra).*shortcut")
        terminal.send(" ")
        terminal.wait_for(" 1 attempt")
