import json

import pytest


class Machine:
    """The command line, on a data folder of its own."""

    def __init__(self, home, folder, huntui, monkeypatch):
        self.home, self._folder = home, folder
        self._huntui, self._monkeypatch = huntui, monkeypatch

    @property
    def huntui(self):
        self._monkeypatch.setenv("HUNTUI_HOME", str(self.home))
        return self._huntui

    @property
    def log(self):
        [log] = (self.home / "hunts").iterdir()
        return log

    def totals(self):
        return sorted((hunt["name"], hunt["total"]) for hunt in self.huntui.json("list"))

    def sync(self):
        """The events received and sent, in a round that must warn of nothing."""
        result = self.huntui.run("sync --json", self._folder)
        assert (result.code, result.err) == (0, "")
        outcome = json.loads(result.out)
        assert outcome["complete"]
        return outcome["received"], outcome["sent"]

    def sync_warning(self):
        result = self.huntui.run("sync", self._folder)
        assert result.code == 0
        [warning] = result.err.splitlines()
        return warning


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "Dropbox é"


@pytest.fixture
def desk(home, folder, huntui, monkeypatch):
    huntui("new Ralts --start 100")
    return Machine(home, folder, huntui, monkeypatch)


@pytest.fixture
def couch(tmp_path, folder, huntui, monkeypatch):
    return Machine(tmp_path / "couch", folder, huntui, monkeypatch)
