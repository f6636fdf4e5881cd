"""What is slow to load stays off the start and the keys."""

import json
import subprocess
import sys

import pytest
from PIL import Image

from tests.real_terminal.terminal import Terminal

# Runs huntui, and writes down its modules and the threads that read the species' names.
_WATCHED = """if True:
    import json, pathlib, sys, threading
    readers = []
    def note(event, args):
        if event == "open" and str(args[0]).endswith("species.tsv"):
            readers.append(threading.current_thread().name)
    sys.addaudithook(note)
    from huntui.cli.main import main
    code = main(sys.argv[2:])
    pathlib.Path(sys.argv[1]).write_text(json.dumps([list(sys.modules), readers]), "utf-8")
    sys.exit(code)
"""
PRESETS = ["sv/wild", "genshin/character", "osrs/barrows"]


class Watched:
    def __init__(self, notes):
        self.argv, self._notes = [sys.executable, "-c", _WATCHED, str(notes)], notes

    def loaded(self):
        modules, readers = json.loads(self._notes.read_text("utf-8"))
        return set(modules), readers


@pytest.fixture
def watched(tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "red.png")
    return Watched(tmp_path / "loaded.json")


def count_one(watched, sign):
    with Terminal(watched.argv, size=(140, 40)) as terminal:
        terminal.wait_for(sign)
        terminal.send(" ")
        terminal.wait_for(" 61 [cep]")
        terminal.send("u")
        terminal.wait_for("Undid")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    return watched.loaded()


@pytest.mark.parametrize("preset", PRESETS)
def test_counting_beside_a_picture_loads_neither_pillow_nor_the_species(
    watched, huntui, tmp_path, preset
):
    huntui(f"new Pikachu --preset {preset} --start 60 --picture", tmp_path / "red.png")
    modules, readers = count_one(watched, "│ +▀{16}")
    assert "PIL" not in modules and readers == []


def test_only_a_background_thread_asks_which_sprite_a_hunt_could_have(watched, huntui):
    huntui("new Pikachu --preset sv/wild --start 60")
    modules, readers = count_one(watched, "Show its sprite")
    assert "PIL" not in modules and readers and "MainThread" not in readers


@pytest.mark.parametrize("preset", PRESETS)
def test_add_loads_only_what_a_press_needs(watched, huntui, tmp_path, preset):
    huntui(f"new Pikachu --preset {preset} --picture", tmp_path / "red.png")
    subprocess.run([*watched.argv, "add"], check=True)
    modules, readers = watched.loaded()
    assert not modules & {
        "PIL",
        "asyncio",
        "numpy",
        "rich",
        "huntui.catalog.library",
        "huntui.live",
    }
    assert readers == []


def test_a_source_that_is_off_is_not_loaded(watched, huntui):
    huntui("new Pikachu --start 60 --preset sv/wild")
    modules, _ = count_one(watched, "60 enc")
    assert {name for name in modules if "live.sources." in name} == {"huntui.live.sources.registry"}
    assert not modules & {"aiohttp", "pynput", "huntui.sync", "huntui.exchange.importing"}


def test_the_collector_skips_what_the_app_has_loaded():
    script = (
        "import gc, sys; from huntui.cli.main import main; main([]);"
        "sys.exit(0 if gc.get_freeze_count() > 10_000 else 3)"
    )
    with Terminal([sys.executable, "-c", script]) as terminal:
        terminal.wait_for("0 attempts")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
