"""Fetches shiny sprites into the cache. It is the only use that huntui makes of the network."""

import threading
import time
from contextlib import suppress

from huntui.errors import InputError, StoreError
from huntui.pictures.files import sprite_file, sprites_folder
from huntui.store.files import Paths, replace_file, stems_in
from huntui.store.pictures import LONGEST_SIDE

_SECONDS = 10.0
_MOST_BYTES = 1_000_000
_REST_SECONDS = 600  # After an address gave no answer at all.

_asked: set[tuple[str, int]] = set()
_resting_until: dict[str, float] = {}


def is_worth_asking(address: str, number: int) -> bool:
    """Not if it has been asked for in this run, or the server has lately been out of reach."""
    return (address, number) not in _asked and time.monotonic() >= _resting_until.get(address, 0)


def fetch_sprite(paths: Paths, address: str, number: int) -> None:
    """It blocks for up to the time limit. A failure is silent, and leaves no file."""
    url, deadline = address.replace("{number}", str(number)), time.monotonic() + _SECONDS
    answers: list[bytes | None] = []
    _asked.add((address, number))  # At once, as another view may want the same one meanwhile.
    # A socket's timeout bounds neither the look-up of a name nor headers that trickle in.
    thread = threading.Thread(target=lambda: answers.append(_download(url, deadline)), daemon=True)
    thread.start()
    thread.join(_SECONDS)
    if not answers or answers[0] is None:
        _resting_until[address] = time.monotonic() + _REST_SECONDS
        _asked.discard((address, number))
    elif answers[0]:
        from huntui.pictures.decoding import as_png, decoded, within

        with suppress(InputError, OSError):
            replace_file(
                sprite_file(paths, number), as_png(within(decoded(answers[0]), LONGEST_SIDE))
            )


def _download(url: str, deadline: float) -> bytes | None:
    """Empty if the server has no sprite to give. None if it gave no whole answer in time."""
    from http.client import HTTPException
    from urllib.error import HTTPError
    from urllib.request import Request, urlopen

    data = b""
    try:
        with urlopen(Request(url, headers={"User-Agent": "huntui"}), timeout=_SECONDS) as response:
            while piece := response.read1(1 << 16):
                data += piece
                if len(data) > _MOST_BYTES:
                    return b""
                if time.monotonic() > deadline:
                    return None
    except HTTPError as error:
        error.close()
        return b""
    except (OSError, HTTPException, ValueError):
        return None
    return data


def forget_sprites(paths: Paths) -> None:
    """Removes those that were fetched, and lets each be asked for again."""
    _asked.clear()
    _resting_until.clear()
    with suppress(OSError, StoreError):
        for stem in stems_in(sprites_folder(paths), ".png"):
            (sprites_folder(paths) / f"{stem}.png").unlink()
