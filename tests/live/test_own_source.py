"""A new source is one class and one row."""

import json
import signal

import pytest

from huntui.live.source import Source, SourceRow
from huntui.live.sources.registry import SOURCES
from tests.tui.conftest import app  # noqa: F401 (a fixture)


class Pedal(Source):
    title = "The pedal"

    def __init__(self, then):
        self._then = then

    def run(self, sink):
        sink.press("add", times=3)
        sink.press("phase", ["Mew"]).wait()
        self._then()
        while sink.wait(1):
            pass


@pytest.fixture
def plug_in(huntui):
    huntui("new Mew --step 2")
    yield lambda then: SOURCES.append(SourceRow("pedal", lambda *_: Pedal(then)))
    SOURCES.pop()


async def test_it_counts_under_the_app(plug_in, app, monkeypatch):  # noqa: F811
    monkeypatch.setattr("huntui.tui.app._POLL_SECONDS", 3600)  # A press waits for no poll.
    plug_in(lambda: None)
    async with app() as hunter:
        await hunter.sees("The phase is recorded")
        assert (hunter.hunt.total, hunter.hunt.timeline.last_hit.attempt) == (6, 6)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_it_counts_under_listen(plug_in, huntui, ending):
    plug_in(lambda: signal.raise_signal(ending))
    lines = [json.loads(line) for line in huntui("listen --json").splitlines()]
    told = [(each["action"], each["total"], each["phases"]) for each in lines]
    assert told == [("add", 6, 0), ("phase", 6, 1)]
    assert huntui.json("show")["total"] == 6
