import pytest

from huntui.errors import InputError
from huntui.exchange.importing import apply_import, preview_import
from huntui.reports.status import hunt_data
from tests.exchange.making import as_bytes, files_in


class Importer:
    """Imports text, bytes or a JSON value. Gives the report's data."""

    def __init__(self, tracker, folder):
        self._tracker, self._folder = tracker, folder

    def file(self, content, name="file"):
        path = self._folder / name
        path.write_bytes(as_bytes(content))
        return path

    def __call__(self, content, name="file"):
        preview = preview_import(self.file(content, name), self._tracker)
        return apply_import(preview, self._tracker).data

    def refused(self, content):
        before = files_in(self._tracker.store.paths.home)
        with pytest.raises(InputError) as refusal:
            self(content)
        assert files_in(self._tracker.store.paths.home) == before
        return str(refusal.value)

    def hunts(self):
        today = self._tracker.now().date()
        return sorted(
            (hunt_data(hunt, today) for hunt in self._tracker.hunts()),
            key=lambda hunt: (hunt["name"], hunt["total"]),
        )

    def counts(self):
        return [(hunt["name"], hunt["count"]) for hunt in self.hunts()]

    def story(self):
        """The only hunt: its total, and a letter and position for each hit."""
        [hunt] = self._tracker.hunts()
        hits = [f"{m.kind[0]}{m.attempt}" for m in hunt.timeline.marks if m.is_hit]
        return hunt.total, " ".join(hits)


@pytest.fixture
def bring(tracker, tmp_path):
    return Importer(tracker, tmp_path)
