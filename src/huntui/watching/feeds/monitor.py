"""A monitor, or a part of it, as a feed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import mss
from PIL import Image

from huntui.errors import HuntuiError
from huntui.store.settings import WHOLE, Part
from huntui.watching.feeds.feed import Feed
from huntui.watching.seeing.frames import WIDTH


def monitor_sizes() -> list[tuple[int, int]]:
    """The width and height of each monitor, from number 1."""
    with _explaining(), mss.MSS() as desktop:
        return [(each["width"], each["height"]) for each in desktop.monitors[1:]]


class MonitorFeed(Feed):
    """What one monitor shows."""

    def __init__(self, number: str, part: Part = WHOLE) -> None:
        with _explaining():
            self._desktop = mss.MSS()
            monitors = {str(n): each for n, each in enumerate(self._desktop.monitors) if n}
        if not (monitor := monitors.get(number)):
            self.close()
            raise HuntuiError(f"There is no monitor {number}. Choose from: {', '.join(monitors)}.")
        left, width = _span(part[0], part[2], monitor["width"])
        top, height = _span(part[1], part[3], monitor["height"])
        self._area = {
            "left": monitor["left"] + left,
            "top": monitor["top"] + top,
            "width": width,
            "height": height,
        }

    def grab(self) -> Image.Image:
        with _explaining():
            shot = self._desktop.grab(self._area)
        # Its colours are put in order once it is small, as that holds up the keys' thread.
        whole = Image.frombuffer("RGBX", shot.size, shot.raw, "raw", "RGBX", 0, 1)
        small = whole.reduce(max(whole.width // WIDTH, 1))
        return Image.frombytes("RGB", small.size, small.tobytes(), "raw", "BGRX")

    def close(self) -> None:
        with _explaining():
            self._desktop.close()


def _span(start: float, length: float, pixels: int) -> tuple[int, int]:
    """Shares of a side as its pixels: at least one, and none beyond the side."""
    first = min(round(start * pixels), pixels - 1)
    return first, max(min(round(length * pixels), pixels - first), 1)


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except (mss.ScreenShotError, OSError) as error:
        advice = " Under Wayland, watch through OBS." if "WAYLAND_DISPLAY" in os.environ else ""
        why = str(error).partition("\n")[0].rstrip(".")
        raise HuntuiError(f"The monitor cannot be seen: {why}.{advice}") from None
