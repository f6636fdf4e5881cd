"""A phone as a source."""

import asyncio
import logging
import time

from aiohttp import web

from huntui.errors import InputError, cause
from huntui.live.runner import Runner
from huntui.live.source import Setup, Sink, Source
from huntui.live.sources.phone.address import Address, host_for, phone_key
from huntui.live.sources.phone.guard import Guard
from huntui.live.sources.phone.server import Server
from huntui.live.sources.phone.view import Viewer
from huntui.live.turns import Turns
from huntui.store.settings import Phone

_LOOK_SECONDS = 0.2
_LOOKS_AT_THE_NETWORK = 50  # One look in so many.
_GONE_AFTER = 5.0  # An open page asks more than once a second.
# Anyone on the network can send a faulty request, and its traceback would be printed over the app.
_SILENT = logging.Logger("phone", logging.CRITICAL + 1)


class PhoneSource(Source):
    """The source that serves the phone's page, and gives its taps."""

    title = "The phone's page"
    status_when_down = "not serving"
    left_undone = "Any tap that was not saved waits on the phone."

    def __init__(self, setting: Phone, setup: Setup, *, runs_once: bool = False) -> None:
        words = "The phone's page is served by another huntui, until that one quits."
        self._setting, self._paths, self.runs_once = setting, setup.paths, runs_once
        self._turns = Turns("phone", setup, words)
        self.address: Address | None = None  # While it is serving.

    def run(self, sink: Sink) -> None:
        self._turns.take(sink, lambda: asyncio.run(self._serve(sink)))

    async def _serve(self, sink: Sink) -> None:
        # Windows reports each phone that leaves without a goodbye.
        asyncio.get_running_loop().set_exception_handler(lambda *_: None)
        host = host_for(self._setting.host)
        phone_key(self._paths)  # A key that cannot be saved is said now.
        guard = Guard(lambda: phone_key(self._paths))
        server = Server(sink, Viewer(self._paths.home), guard)
        runner = web.AppRunner(
            server.app, access_log=None, logger=_SILENT, keepalive_timeout=15, shutdown_timeout=0.5
        )
        await runner.setup()
        try:
            address = await _listen(runner, Address(host, self._setting.port))
            guard.host, self.address = str(address), address
            await self._tend(sink, server, host)
        finally:
            self.address = None
            await runner.cleanup()

    async def _tend(self, sink: Sink, server: Server, host: str) -> None:
        """Returns when it is time to stop, or to move to another network."""
        looks = 0
        while sink.wait(0) and not self._turns.must_give_way():
            heard, looks = server.last_heard, looks + 1
            is_near = heard is not None and time.monotonic() - heard < _GONE_AFTER
            sink.set_status("connected" if is_near else "waiting for a phone")
            is_due = looks % _LOOKS_AT_THE_NETWORK == 0 and not is_near
            if is_due and host_for(self._setting.host) != host:
                return
            await asyncio.sleep(_LOOK_SECONDS)


def serving_at(runner: Runner) -> Address | None:
    """Where this program serves the page just now, if it does."""
    return next((each.address for each in runner.sources() if isinstance(each, PhoneSource)), None)


async def _listen(runner: web.AppRunner, wanted: Address) -> Address:
    try:
        await web.TCPSite(runner, *wanted).start()
    except OSError as error:
        # asyncio's own words repeat the address.
        reason = cause(error).rpartition(": ")[2]
        raise InputError(
            f"The phone's page cannot be served on {wanted}: {reason}. "
            "Choose another address or port."
        ) from None
    return wanted._replace(port=runner.addresses[0][1])
