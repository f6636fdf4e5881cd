"""Tells a window that has moved from the same words in another part of the game.

"A wild wind blew" in a dialogue is as like a marker as "A wild Ralts". Only the rest of the picture
shows the difference: when a window moves, all of it moves.
"""

from itertools import product

import numpy as np
from PIL import Image

from huntui.watching.seeing.frames import GLANCE, TILES, Frame, Picture, Place, likeness, patterns
from huntui.watching.seeing.marker import LEAST_CONTRAST, Marker

_SLACK = (0.97, 0.985, 1, 1.015, 1.03)  # A size that was measured on a small box is not exact.
_AGREES = 0.65
_LEAST_SHARE = 0.32
_SAME_GREY = 6


def has_window_moved(marker: Marker, frame: Frame, place: Place) -> bool:
    """Whether the marker shows in this new place because the whole picture does."""
    glance, window = frame.view(GLANCE), _window(marker, place)
    is_unchanged = np.abs(glance.astype(np.int16) - marker.glance) <= _SAME_GREY
    return (
        _has_new_bars(glance, is_unchanged, window)
        or _share_that_moved(marker, frame, place, is_unchanged) >= _LEAST_SHARE
    )


def _window(marker: Marker, place: Place, wider: float = 1, taller: float = 1) -> Place:
    """Where the picture that was taught lies now."""
    home = marker.place
    width, height = wider * place.width / home.width, taller * place.height / home.height
    left = place.left + place.width / 2 - (home.left + home.width / 2) * width
    top = place.top + place.height / 2 - (home.top + home.height / 2) * height
    return Place(left, top, width, height)


def _has_new_bars(glance: Picture, is_unchanged: np.ndarray, window: Place) -> bool:
    """Whether the window has left a blank margin, where there was a picture."""
    y, x = np.indices(glance.shape) + 0.5
    beyond_x = np.abs(x / GLANCE[0] - window.left - window.width / 2) - window.width / 2
    beyond_y = np.abs(y / GLANCE[1] - window.top - window.height / 2) - window.height / 2
    outside = np.maximum(beyond_x, beyond_y) > 0.015
    if outside.mean() < 0.01 or is_unchanged[outside].mean() > 0.7:
        return False
    margin = glance[outside]
    return bool((np.abs(margin - np.median(margin)) > _SAME_GREY).sum() < 0.002 * glance.size)


def _share_that_moved(
    marker: Marker, frame: Frame, place: Place, is_unchanged: np.ndarray
) -> float:
    """Of the taught picture's tiles, leaving out a desktop that has stayed where it was."""
    taught = marker.glance.ravel()[TILES]
    unchanged = Frame(Image.fromarray(is_unchanged * np.uint8(255)), 1)
    # A tile is of the window if both its old place and its new one have changed.
    stayed = [unchanged.view(GLANCE, each) for each in (Place(), _window(marker, place))]
    of_window = np.all([each.ravel()[TILES].mean(1) < 0.7 * 255 for each in stayed], axis=0)
    telling = of_window & (taught.std(1) >= LEAST_CONTRAST)
    if not telling.any():
        return 1
    views = (frame.view(GLANCE, _window(marker, place, *by)) for by in product(_SLACK, _SLACK))
    seen = patterns(np.array([view.ravel()[TILES[telling]] for view in views]))
    return float((likeness(seen, patterns(taught[telling])) >= _AGREES).mean(1).max())
