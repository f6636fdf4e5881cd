"""What a request must pass before it is answered."""

import time
from collections.abc import Callable
from hmac import compare_digest

from aiohttp import web

_BURST = 200
_EACH_SECOND = 50


class _Allowance:
    """How many more requests may come just now."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._left, self._counted = clock, float(_BURST), clock()

    def take(self) -> bool:
        before, self._counted = self._counted, self._clock()
        self._left = min(self._left + (self._counted - before) * _EACH_SECOND, _BURST)
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Guard:
    """The check of each request's host, key and rate."""

    def __init__(self, key: Callable[[], str], clock: Callable[[], float] = time.monotonic) -> None:
        self._key = key
        self.host = ""  # Any other could be a stranger's site whose name now leads here.
        # Apart, so that no flood from a stranger keeps the key's holder out.
        self._allowances = {has_key: _Allowance(clock) for has_key in (True, False)}

    def check(self, request: web.Request) -> None:
        """Raises the refusal, if there is one. Only the empty page itself needs no key."""
        given, wanted = request.headers.get("Authorization", ""), f"Bearer {self._key()}"
        has_key = compare_digest(given.encode(errors="replace"), wanted.encode(errors="replace"))
        if not self._allowances[has_key].take():
            raise web.HTTPTooManyRequests
        if request.headers.get("Host") != self.host or not (has_key or request.path == "/"):
            raise web.HTTPForbidden
