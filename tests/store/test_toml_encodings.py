import pytest

from huntui.store.settings import write_settings
from huntui.store.store import Store

SETTINGS = '# Größe\r\n[stream]\r\ntemplate = "Flabébé {count}"\r\n'
GAME = """title = "Pokémon Café"
source = "the menu"
confidence = "published"
[methods.wild]
title = "Wild"
odds = "1/100"
"""


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8"])
def test_settings_and_games_are_read_as_they_were_saved(huntui, home, encoding):
    saved = {
        home / "settings.toml": SETTINGS.encode(encoding),
        home / "games" / "cafe.toml": GAME.encode(encoding),
    }
    (home / "games").mkdir(parents=True)
    for path, data in saved.items():
        path.write_bytes(data)
    assert "Pokémon Café" in huntui("games cafe")
    assert Store(home).settings.stream.template == "Flabébé {count}"
    assert {path: path.read_bytes() for path in home.rglob("*.toml*")} == saved


def test_changing_a_setting_keeps_the_accents_of_windows_1252(home):
    home.mkdir()
    (home / "settings.toml").write_bytes(SETTINGS.encode("cp1252"))
    write_settings(home / "settings.toml", {"bell": True})
    assert "# Größe" in (home / "settings.toml").read_text("utf-8")
    assert Store(home).settings.stream.template == "Flabébé {count}"
