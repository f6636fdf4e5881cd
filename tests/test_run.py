import sys

import pytest

import run


@pytest.fixture
def pip(tmp_path, monkeypatch):
    """Notes what pip is asked for. It has no wheel of PyAV."""
    asked = []

    def pip_install(*arguments):
        asked.append(arguments)
        return not arguments[-1].startswith("av")

    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run.venv, "create", lambda *_, **__: None)
    monkeypatch.setattr(run, "pip_install", pip_install)
    return asked


def test_an_extra_with_no_wheel_stops_neither_the_app_nor_the_others(pip, capsys):
    run.install("")
    run.install("")
    app, *extras = pip
    assert app == ("-e", str(run.ROOT)) and all("--only-binary" in each for each in extras)
    hotkeys = [] if sys.platform == "linux" else ["pynput"]
    assert [each[-1].partition(">")[0] for each in extras] == ["av", "pygame-ce", *hotkeys]
    assert 'without its extra "video"' in capsys.readouterr().err
