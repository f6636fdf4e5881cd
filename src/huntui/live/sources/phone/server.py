"""The answers to the page's requests."""

import asyncio
import time
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Meta, Raw, Struct

from huntui.errors import HuntuiError, InputError
from huntui.live.news import Settled, Tapped
from huntui.live.source import Sink
from huntui.live.sources.phone.guard import Guard
from huntui.live.sources.phone.view import View, Viewer
from huntui.store.logs.log_format import UNREADABLE
from huntui.tracker.stamping import next_stamp
from huntui.tracker.taps import Tap
from huntui.wording import plain

_SHIPPED = Path(__file__).with_name("page")
_LARGEST_BODY = 64_000
_MOST_TAPS = 25  # In one request, as in taps.js.
_PATIENCE = 3.0  # With one request's taps. The page gives the rest again.
_LOOK_SECONDS = 0.003
# Plain HTTP has no service worker, so only the cache can open the page while the computer is away.
_KEPT = "private, max-age=31536000"

_Whole = Annotated[int, Meta(ge=0, le=2**53)]


class _Given(Struct, frozen=True):
    """A tap as the page gives it."""

    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
    hunt: str
    stamp: _Whole
    since: _Whole
    action: Literal["add", "reroll", "undo", "found", "phase", "break"]
    name: str = ""
    ago: _Whole = 0
    target: str = ""


class _Ending(Struct, frozen=True):
    """How a tap has ended. The page then forgets it."""

    words: str
    is_refused: bool


class _Reply(Struct):
    """How things stand on the computer."""

    page: str  # The page's version, so that a cached one knows when it is outdated.
    endings: Sequence[_Ending] = ()  # Of the first taps given. The others must come again.
    view: View | None = None
    trouble: str = ""
    is_paused: bool = False
    now: int = 0  # As a stamp.


class Server:
    """The web application. It is for the source's own thread."""

    def __init__(self, sink: Sink, viewer: Viewer, guard: Guard) -> None:
        self._sink, self._viewer, self._guard = sink, viewer, guard
        self._html, self._policy, self._version = _page()
        self.last_heard: float | None = None  # From a phone that has the key.
        self.app = web.Application(middlewares=[self._guarded], client_max_size=_LARGEST_BODY)
        self.app.router.add_get("/", self._give_page)
        self.app.router.add_get("/view", self._give_view)
        self.app.router.add_get("/hunts", self._give_hunts)
        self.app.router.add_get("/picture", self._give_picture)
        self.app.router.add_post("/taps", self._take_taps)

    @web.middleware
    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._guard.check(request)
            response = await handler(request)
        except HuntuiError as error:
            raise web.HTTPServiceUnavailable from error
        except (web.HTTPException, ConnectionError):
            raise
        except Exception as error:
            self._sink.warn(f"The phone's page went wrong, and its taps wait there: {error!r}.")
            raise
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers["Content-Security-Policy"] = self._policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    async def _give_page(self, _: web.Request) -> web.Response:
        headers = {"Cache-Control": _KEPT}
        return web.Response(text=self._html, content_type="text/html", headers=headers)

    async def _give_view(self, request: web.Request) -> web.Response:
        return self._reply(request, _Reply(self._version))

    async def _give_hunts(self, _: web.Request) -> web.Response:
        return _as_json(self._viewer.hunts())

    async def _give_picture(self, request: web.Request) -> web.Response:
        png = self._viewer.picture(request.query.get("hunt", ""))
        return web.Response(body=png, content_type="image/png", headers={"Cache-Control": _KEPT})

    async def _take_taps(self, request: web.Request) -> web.Response:
        try:
            taps = msgspec.json.decode(await request.read(), type=list[Raw])
        except (*UNREADABLE, web.RequestPayloadError):
            raise web.HTTPBadRequest from None
        endings, trouble, deadline = list[_Ending](), "", time.monotonic() + _PATIENCE
        for tap in taps[:_MOST_TAPS]:  # Each only after the last is settled, to keep their order.
            if self._sink.is_paused():
                break
            settled = self._give(tap)
            while not settled.is_set() and time.monotonic() < deadline and self._sink.wait(0):
                await asyncio.sleep(_LOOK_SECONDS)
            if not settled.is_set() or (settled.is_refused and self._sink.is_paused()):
                break
            if settled.is_failure:
                trouble = settled.words
                break
            endings.append(_Ending(plain(settled.words), settled.is_refused))
        return self._reply(request, _Reply(self._version, endings, trouble=trouble))

    def _give(self, text: Raw) -> Settled:
        try:
            given = msgspec.json.decode(text, type=_Given)
        except UNREADABLE:  # Only this one, or it would hold up all that wait behind it.
            (settled := Settled()).settle(InputError("The computer could not read that tap."))
            return settled
        tap = Tap(given.id, given.hunt, given.stamp, given.since)
        return self._sink.tap(given.action, Tapped(tap, given.name, given.ago, given.target))

    def _reply(self, request: web.Request, reply: _Reply) -> web.Response:
        try:
            reply.view = self._viewer.view(request.query.get("hunt", ""), self._sink.now())
        except HuntuiError as error:
            reply.trouble = str(error)
        reply.trouble, reply.is_paused = plain(reply.trouble), self._sink.is_paused()
        reply.now, self.last_heard = next_stamp(self._sink.now()), time.monotonic()
        return _as_json(reply)


def _as_json(value: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), content_type="application/json")


def _page() -> tuple[str, str, str]:
    """The page as one file, the policy that lets it load nothing else, and its version."""

    def read(*names: str) -> str:
        return "".join((_SHIPPED / name).read_text("utf-8") for name in names)

    def digest(text: str) -> str:
        return b64encode(sha256(text.encode()).digest()).decode()

    html, style, script = read("page.html"), read("page.css"), read("taps.js", "page.js")
    version = digest(html + style + script)
    policy = (
        f"default-src 'none'; style-src 'sha256-{digest(style)}'; "
        f"script-src 'sha256-{digest(script)}'; connect-src 'self'; img-src blob: data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return html.format(style=style, script=script, version=version), policy, version
