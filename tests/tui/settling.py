"""A wait for apps to finish what a key began.

Pilot sleeps 20 ms at a time until the process looks idle, twice for each key. This asks the event
loop, the screen and the threads instead, which is quicker, and as sure on a busy machine.
"""

import asyncio
import time

from huntui.tui.background import Lane

# As in Pilot: some tests go on while long work is under way.
_SECONDS_FOR_SLOW_WORK = 1


class Settling:
    def __init__(self, monkeypatch):
        self.apps, self._jobs = [], set()
        put = Lane.put
        monkeypatch.setattr(Lane, "put", lambda lane, job: put(lane, self._watched(job)))
        for module in ("textual.app", "textual.pilot"):
            monkeypatch.setattr(f"{module}.wait_for_idle", self.wait)

    def _watched(self, job):
        def watched():
            try:
                job()
            finally:
                self._jobs.discard(job)

        self._jobs.add(job)
        return watched

    async def wait(self, *_):
        deadline = time.monotonic() + _SECONDS_FOR_SLOW_WORK
        while True:
            # Read first, as a job's result is on its way to the loop before the job ends.
            is_working = bool(self._jobs)
            await self._handle_and_paint()
            is_resizing = any(app._resize_timer for app in self.apps)
            if not (is_working or is_resizing or self._jobs):
                return
            if time.monotonic() > deadline:
                self._jobs.clear()
                return
            await asyncio.sleep(0.005)

    async def _handle_and_paint(self):
        while True:
            await asyncio.sleep(0)
            if asyncio.get_running_loop()._ready:
                continue
            screens = (screen for app in self.apps for screen in app.screen_stack)
            due = [screen for screen in screens if screen._update_timer._active.is_set()]
            if not due:
                return
            for screen in due:
                with screen._context():
                    screen._on_timer_update()
