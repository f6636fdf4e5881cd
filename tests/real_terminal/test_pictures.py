import sys

from PIL import Image

from huntui.store.settings import write_settings
from tests.real_terminal.terminal import Terminal
from tests.sprite_server import sprite_server


def test_a_picture_shows_without_pillow(huntui, tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "red.png")
    huntui("new Vorki --picture", tmp_path / "red.png")
    program = "import sys, huntui.cli.main as m; m.main([]); sys.exit('PIL' in sys.modules)"
    with Terminal([sys.executable, "-c", program], size=(140, 40)) as terminal:
        terminal.wait_for("0 attempts")
        terminal.send("i")
        terminal.wait_for("(?s)Picture: Vorki.*▀{24}.*Shiny sprites")
        terminal.send("\x1b[27uq")
        assert terminal.wait_for_exit() == 0


def test_quitting_does_not_wait_for_a_sprite(huntui, home, monkeypatch):
    huntui("new Pikachu")
    program = (
        "import huntui.cli.main as m, huntui.pictures.sprites as s; s._SECONDS = 9999; m.main([])"
    )
    with sprite_server(monkeypatch) as server:
        server.answers["/25.png"] = lambda answer: server.ending.wait()
        settings = {"sprites.address": server.address, "sprites.fetch": True}
        write_settings(home / "settings.toml", settings)
        with Terminal([sys.executable, "-c", program]) as terminal:
            terminal.wait_for("0 attempts")
            terminal.send("i")
            while not server.asked:
                terminal.rest(0.05)
            terminal.send("\x1b[27uq")
            assert terminal.wait_for_exit() == 0
