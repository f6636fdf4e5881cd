import tomllib

import pytest

from huntui.store.settings import read_settings, write_settings


def test_a_mistake_costs_one_setting_and_is_named(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text(
        'bel = true\nidle_minutes = "x"\n[stream]\nfoldr = "a"\ntemplate = "SR"', "utf-8"
    )
    settings, problems = read_settings(path)
    assert (settings.stream.template, settings.idle_minutes) == ("SR", 10)
    assert '"bell"' in problems[0] and "idle_minutes" in problems[1]
    assert '"stream.folder"' in problems[2]


def test_saving_keeps_what_else_is_there(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('mine = 1\n[keys]\nadd = "j"', "utf-8")
    write_settings(path, {"stream.folder": "obs", "bell": True})
    saved = tomllib.loads(path.read_text("utf-8"))
    assert saved == {"mine": 1, "bell": True, "keys": {"add": "j"}, "stream": {"folder": "obs"}}


def test_an_unreadable_file_is_kept_before_it_is_replaced(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text("theme = ", "utf-8")
    write_settings(path, {"bell": True})
    assert path.with_name("settings.toml.unreadable").read_text("utf-8") == "theme = "


COMMENTED = """# Für the laptop.
theme   = 'nord'  # Easy on the eyes.

[stream]
# OBS reads this.
folder = "old"  # On the big disk.
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_saving_keeps_comments_layout_and_line_ends(tmp_path, line_end, encoding):
    path = tmp_path / "settings.toml"
    path.write_text(COMMENTED, encoding, newline=line_end)
    write_settings(path, {"stream.folder": "new", "stream.template": "SR"})
    expected = COMMENTED.replace('"old"', '"new"') + 'template = "SR"\n'
    assert path.read_bytes().decode() == expected.replace("\n", line_end)


@pytest.mark.parametrize(
    "text", ["", "stream = 5", "stream = {}", 'stream.template = "{count}"', "[stream]\n[keys]"]
)
def test_a_setting_is_saved_however_its_section_is_written(tmp_path, text):
    path = tmp_path / "settings.toml"
    path.write_text(text, "utf-8")
    write_settings(path, {"stream.folder": "C:\\obs", "bell": True})
    settings, problems = read_settings(path)
    assert (settings.stream.folder, settings.bell, problems) == ("C:\\obs", True, [])
