"""What a release saved must open, whole, in every later one. Never regenerate these stores."""

import json
import shutil
from datetime import datetime
from functools import partial
from pathlib import Path

import pytest

from huntui.store.log_format import FORMAT
from huntui.tracker import Tracker

# The stores hold running timers, so each is opened at the moment that it was saved.
SAVED_AT = {1: "2026-12-25T06:12:00+00:00"}


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_saved_store_opens_whole(huntui, home, clock, monkeypatch, version):
    clock.now = datetime.fromisoformat(SAVED_AT[version])
    monkeypatch.setattr("huntui.cli.options.Tracker", partial(Tracker, clock=clock))
    shutil.copytree(Path(__file__).with_name(f"format-{version}"), home)
    expected = json.loads((home / "expected.json").read_text("utf-8"))
    for hunt, saved in zip(huntui.json("list"), expected, strict=True):
        assert hunt["chance_so_far"] == pytest.approx(saved.pop("chance_so_far"))
        assert {key: hunt[key] for key in saved} == saved
    assert huntui.json("doctor")["problems"] == []
    assert huntui.json("restore --hunt Gone")["count"] == 1
    assert huntui.json("undo --hunt Box")["count"] == 7
    clock.skip(hours=1)
    assert huntui.json("show --hunt", expected[0]["name"])["modifiers"] == {"charm": "on"}
