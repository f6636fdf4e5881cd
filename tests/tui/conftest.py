from contextlib import asynccontextmanager

import pytest

from huntui.inputs.held_key import HeldKey
from huntui.stream.files import streaming_tracker
from huntui.tui.app import HuntApp
from tests.tui.settling import Settling


class Hunter:
    """Drives the app, and reads its screen as text."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def hunt(self):
        return self.app.session.hunt

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def is_on_hunt_screen(self):
        return self.app.screen is self.app.hunt_screen

    async def press(self, keys):
        await self.pilot.press(*keys.split())
        await self.pilot.pause()

    async def type(self, text):
        await self.pilot.press(*text)
        await self.pilot.pause()

    async def go_to(self, label):
        """Tabs to the field of a form."""
        for _ in range(40):
            if getattr(self.app.focused.parent, "label", None) == label:
                return
            await self.pilot.press("tab")
        raise AssertionError(f"No field is called {label}:\n{self.text}")

    async def fill(self, label, text):
        await self.go_to(label)
        await self.type(text)

    async def click(self, words):
        await self.sees(words)
        y = next(y for y, line in enumerate(self.lines) if words in line)
        await self.pilot.click(offset=(self.lines[y].index(words), y))
        await self.pilot.pause()

    async def sees_no(self, words):
        for _ in range(600):
            if words not in self.text:
                return
            await self.pilot.pause(0.05)
        raise AssertionError(f"{words} never went:\n{self.text}")

    async def sees(self, *words):
        for _ in range(600):
            if all(each in self.text for each in words):
                return
            await self.pilot.pause(0.05)
        raise AssertionError(f"{words} never showed:\n{self.text}")


@pytest.fixture
def app(home, clock, monkeypatch):
    # Pilot's keys come at the very rate of a held key.
    monkeypatch.setattr(HeldKey, "press", lambda self, time: False)
    settling = Settling(monkeypatch)

    @asynccontextmanager
    async def run(size=(80, 24)):
        tracker = streaming_tracker(home, clock)
        hunt_app = HuntApp(tracker)
        hunt_app.animation_level = "none"  # Pilot would sit through each scroll.
        async with hunt_app.run_test(size=size, notifications=True) as pilot:
            settling.apps.append(hunt_app)
            await pilot.pause()
            yield Hunter(pilot)
            settling.apps.remove(hunt_app)
        tracker.close()

    return run
