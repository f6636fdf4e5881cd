"""From SDL's virtual joystick, through the reader's process and the app, to the saved count."""

import sys
import tomllib
from pathlib import Path

import pytest

from huntui.inputs.pad import process
from huntui.live import runner
from huntui.live.sources import pad
from huntui.store.settings import write_settings

A, B, X, BACK, START = 0, 1, 2, 4, 6
SCRIPT = Path(__file__).parents[1] / "inputs" / "virtual_pads.py"


@pytest.fixture
def order(tmp_path, monkeypatch, huntui):
    """Gives orders to the virtual pads. The pad "one" is plugged in from the start."""
    huntui("new Mew")
    path = tmp_path / "orders"
    monkeypatch.setattr(process, "COMMAND", [sys.executable, str(SCRIPT), str(path)])
    monkeypatch.setattr(runner, "_FIRST_PAUSE", 0.01)
    monkeypatch.setenv("SDL_JOYSTICK_HIDAPI_SWITCH", "1")  # As Steam may leave it.

    def order(*lines):
        assert not path.exists()
        (draft := tmp_path / "draft").write_text("\n".join(lines), "utf-8")
        draft.replace(path)

    return order


def tap(*buttons, on="one"):
    return [f"{verb} {on} {each}" for verb in ("down", "up") for each in buttons]


def plug(name, verb="plug"):
    return [f"{verb} {name}", "poll", "wait"]


def bind(home, **actions):
    write_settings(home / "settings.toml", {f"pad.{k}": v for k, v in actions.items()})


def saved(home):
    return tomllib.loads((home / "settings.toml").read_text("utf-8"))["pad"]


async def test_a_thousand_presses_are_saved_through_an_unplugging(app, order, home, huntui):
    bind(home, add="back")
    async with app() as hunter:
        order(*tap(BACK) * 499, f"down one {BACK}", *["poll"] * 50, "unplug one")
        await hunter.sees("500 attempts", "! pad", "is unplugged")
        # It comes back with the button still held, which is no new press.
        order("plug one", f"down one {BACK}", "wait", f"up one {BACK}", *tap(BACK) * 500)
        await hunter.sees("1,000 attempts")
        await hunter.sees_no("! pad")
    assert huntui.json("show")["total"] == 1000


async def test_chords_triggers_and_a_second_pad_with_no_mapping(app, order, home, huntui):
    huntui("new Zubat")
    for_mew = [{"key": key, "hunt": "Mew"} for key in ("button3", "hat0left", "axis5high")]
    bind(home, add=["a+b+back+start", "righttrigger", *for_mew], take_off="back", phase="x")
    shaky = [f"axis one 5 {value}" for value in (9000, 4000, 9000, 32767, -32768)]
    async with app() as hunter:
        order(
            *tap(BACK, A, START, B) * 3,
            *shaky,
            *plug("two", "plug-unmapped"),
            *tap(3, on="two"),
            *("hat two 0 8", "hat two 0 9", "hat two 0 0"),
            *(f"axis two 5 {value}" for value in (-32000, 32767, -32768)),  # First, its rest.
            *(f"down one {BACK}", f"down one {A}", f"down one {B}", "unplug one"),
            *plug("three"),
            *tap(START, on="three"),
            *tap(X, on="three"),
        )
        await hunter.sees("Phase 2")
    assert [huntui.json("show --hunt", name)["total"] for name in ("Zubat", "Mew")] == [4, 3]


async def test_a_chord_is_bound_by_pressing_it_which_does_not_count(app, order, home, huntui):
    bind(home, add="a", undo="B + A")
    async with app() as hunter:
        await hunter.press("A")
        await hunter.click("Controller")
        await hunter.press("enter")
        await hunter.sees("Press the button to use")
        order(*tap(A, B))
        await hunter.sees("Bound a+b")
        assert saved(home) == {"add": "a+b", "undo": ""}
        await hunter.press("escape")
        await hunter.sees("on: Virtual Controller")
        order(*tap(A), *tap(B, A))
        await hunter.press("escape")
        await hunter.sees("1 attempt")
        await hunter.press("A")
        await hunter.click("Controller")
        await hunter.press("delete escape")
        await hunter.sees("off: a button")
    assert huntui.json("show")["total"] == 1


async def test_it_comes_back_after_a_crash_and_can_pause_the_sources(app, order, home):
    bind(home, add="a", pause="x", found="nonsense")
    async with app((120, 30)) as hunter:
        order(*tap(A), "crash")
        await hunter.sees("Controllers are not heard", 'no button "nonsense"')
        order(*tap(X), *tap(A) * 5, *tap(X), *tap(A), *tap(X))
        await hunter.sees("SOURCES PAUSED", "2 attempts")


async def test_a_reader_that_hangs_is_ended(app, home, monkeypatch):
    monkeypatch.setattr(process, "COMMAND", [sys.executable, "-c", "import time; time.sleep(99)"])
    monkeypatch.setattr(pad, "_MOST_SILENT_LOOKS", 0)
    bind(home, add="a")
    async with app() as hunter:
        await hunter.sees("Controllers do not answer")


async def test_the_reader_itself_starts(app, home):
    bind(home, add="paddle4+touchpad")
    async with app() as hunter:
        while not (statuses := hunter.app.session.runner.statuses("pad")) or not statuses[0].words:
            await hunter.pilot.pause(0.05)
        assert not hunter.app.session.runner.failure("pad")


async def test_a_missing_extra_is_named_with_its_command(app, monkeypatch):
    monkeypatch.setattr(process, "find_spec", lambda _: None)
    async with app() as hunter:
        await hunter.press("A")
        await hunter.click("Controller")
        await hunter.press("enter")
        await hunter.sees("needs pygame-ce", "install")
        await hunter.press("escape")
        assert hunter.app.session.runner.statuses("pad") == []
