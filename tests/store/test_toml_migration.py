import pytest

from huntui.store import files
from huntui.store.store import Store

SETTINGS = '# Größe\r\n[stream]\r\ntemplate = "Flabébé {count}"\r\n'
GAME = """title = "Pokémon Café"
source = "the menu"
confidence = "published"
[methods.wild]
title = "Wild"
odds = "1/100"
"""


@pytest.fixture
def saved(home):
    """A settings file and a game file, as an old Notepad saves them."""
    texts = {home / "settings.toml": SETTINGS, home / "games" / "cafe.toml": GAME}
    (home / "games").mkdir(parents=True)
    for path, text in texts.items():
        path.write_bytes(text.encode("cp1252"))
    return texts


def check_both_open(huntui, home):
    assert "Pokémon Café" in huntui("games cafe")
    assert Store(home).settings.stream.template == "Flabébé {count}"


def test_windows_1252_files_become_utf_8_once_and_the_originals_stay(huntui, home, saved):
    check_both_open(huntui, home)
    for path, text in saved.items():
        assert path.read_bytes() == text.encode()
        [original] = path.parent.glob(f"{path.name}.*")
        assert original.read_bytes() == text.encode("cp1252")


def test_they_open_where_nothing_can_be_written(huntui, home, saved, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(files, "_rename", refuse)
    check_both_open(huntui, home)
    for path, text in saved.items():
        assert path.read_bytes() == text.encode("cp1252")


def test_a_second_original_does_not_replace_the_first(home, saved):
    Store(home)
    (home / "settings.toml").write_bytes(b"# \xe9")
    Store(home)
    assert (home / "settings.toml.windows-1252").read_bytes() == SETTINGS.encode("cp1252")
    assert (home / "settings.toml.windows-1252.2").read_bytes() == b"# \xe9"


@pytest.mark.parametrize("data", [SETTINGS.encode("utf-16"), SETTINGS.encode(), b"th\xe8me ="])
def test_a_unicode_or_unsound_file_is_left_alone(home, data):
    home.mkdir()
    (home / "settings.toml").write_bytes(data)
    Store(home)
    assert [path.read_bytes() for path in home.glob("settings.*")] == [data]
