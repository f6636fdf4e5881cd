"""Markers: what the watcher has been taught to look for."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from huntui.errors import InputError
from huntui.watching.seeing.frames import (
    GLANCE,
    HEIGHT,
    WIDTH,
    Frame,
    Picture,
    Place,
    Values,
    likeness,
    patterns,
    tile_indexes,
)

MOST_MARKERS = 6  # Each takes its own time to look for.
LEAST_CONTRAST = 4  # In grey levels. With less, noise would decide the match.
_EDGE_ALLOWANCE = 0.25
_BOX_PIXELS = 200  # Enough to tell words apart, and coarse enough to forgive blur.
_LEAST_BOX = (3, 40)  # Its shorter side and its area, in a frame's pixels.

_Length = Annotated[int, msgspec.Meta(ge=1, le=2 * WIDTH)]


class Box(NamedTuple):
    """A rectangle of a picture, in its pixels."""

    x: int
    y: int
    w: int
    h: int


class Marker(msgspec.Struct, frozen=True, dict=True):
    """A small grey view of one place in a frame, and the tiles of it that must match.

    A box is one tile, with its surroundings. A learnt marker is many.
    """

    is_learnt: bool
    place: Place
    aspect: Annotated[float, msgspec.Meta(gt=0.001, lt=1000)]  # Of the picture that it came from.
    size: tuple[_Length, _Length]
    pixels: bytes
    tile_size: tuple[_Length, _Length]
    corners: tuple[tuple[int, int], ...]  # Each tile's left and top.
    scene: bytes  # A glance at the whole picture, to tell when the window has moved.

    def __post_init__(self) -> None:
        (width, height), (across, down) = self.size, self.tile_size
        fits = (0 <= x <= width - across and 0 <= y <= height - down for x, y in self.corners)
        is_placed = all(abs(part) < 4 for part in self.place) and min(self.place[2:]) > 0
        is_whole = (len(self.pixels), len(self.scene)) == (width * height, math.prod(GLANCE))
        if not (self.corners and all(fits) and is_placed and is_whole):
            raise ValueError("Its parts do not fit together")

    def to_bytes(self) -> bytes:
        return msgspec.msgpack.encode(self)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Marker":
        try:
            return msgspec.msgpack.decode(data, type=cls)
        except (msgspec.DecodeError, UnicodeError):
            raise InputError(
                'A marker cannot be read. "huntui teach --forget" removes it.'
            ) from None

    @cached_property
    def picture(self) -> Picture:
        return np.frombuffer(self.pixels, np.uint8).reshape(self.size[::-1])

    @cached_property
    def glance(self) -> Picture:
        return np.frombuffer(self.scene, np.uint8).reshape(GLANCE[::-1])

    @cached_property
    def tiles(self) -> NDArray[np.intp]:
        return tile_indexes(self.size, self.tile_size, self.corners)

    @cached_property
    def patterns(self) -> Values:
        return patterns(self.picture.ravel()[self.tiles])

    @property
    def shows_at(self) -> float:
        """The match at which it shows. Much of a scene may differ, but little of a box."""
        return 0.5 if self.is_learnt else 0.8

    @property
    def gone_at(self) -> float:
        return self.shows_at - 0.2

    def tile_matches(self, view: Picture) -> Values:
        return likeness(patterns(view.ravel()[self.tiles]), self.patterns)

    def match(self, view: Picture) -> float:
        """How like the marker a view of its place is, up to 1."""
        return float(self.overall(self.tile_matches(view)))

    def overall(self, tile_matches: Values) -> Values:
        """The match that these add up to, along their last axis.

        Lines at the picture's edge are like the bars round a smaller window, and are not enough.
        """
        inner = tile_matches[..., self._inner_tiles].mean(-1)
        match: Values = np.minimum(tile_matches.mean(-1), inner + _EDGE_ALLOWANCE)
        return match

    @cached_property
    def _inner_tiles(self) -> NDArray[np.intp]:
        pixel = np.divide(self.place[2:], self.size)
        starts = pixel * self.corners + self.place[:2]
        is_inner = np.all((starts > 0.01) & (starts + pixel * self.tile_size < 0.99), axis=1)
        return np.flatnonzero(is_inner | ~is_inner.any())


def marker_from_box(picture: Picture, box: Box) -> Marker:
    height, width = picture.shape[:2]
    if min(box.w, box.h) < 1:
        raise InputError("The box needs a width and a height.")
    if min(box.x, box.y) < 0 or box.x + box.w > width or box.y + box.h > height:
        raise InputError(f"The box is not inside the picture, which is {width} by {height} pixels.")
    across, down = box.w * WIDTH / width, box.h * HEIGHT / height
    if min(across, down) < _LEAST_BOX[0] or across * down < _LEAST_BOX[1]:
        raise InputError("The box is too small a part of the picture. Take in a word or two.")
    grain = min(max(math.sqrt(across * down / _BOX_PIXELS), 1.25), 3)
    columns, rows = max(round(across / grain), 2), max(round(down / grain), 2)
    pixel_w, pixel_h = box.w / columns, box.h / rows
    # Its surroundings make the box easier to find, once the window has moved.
    margin = min(max(min(columns, rows), 6), 10)
    left, top = min(margin, int(box.x / pixel_w)), min(margin, int(box.y / pixel_h))
    right = min(margin, int((width - box.x - box.w) / pixel_w))
    bottom = min(margin, int((height - box.y - box.h) / pixel_h))
    size = (left + columns + right, top + rows + bottom)
    place = Place(
        (box.x - left * pixel_w) / width,
        (box.y - top * pixel_h) / height,
        size[0] * pixel_w / width,
        size[1] * pixel_h / height,
    )
    frame = Frame.of(picture)
    view = frame.view(size, place)
    if view[top : top + rows, left : left + columns].std() < LEAST_CONTRAST:
        raise InputError('The box is blank. Put it on words that every encounter shows: "A wild".')
    tile, scene = (columns, rows), frame.view(GLANCE).tobytes()
    return Marker(False, place, frame.aspect, size, view.tobytes(), tile, ((left, top),), scene)


def joined(markers: Sequence[Marker], new: Marker) -> list[Marker]:
    """The markers with one more. A box replaces the learnt ones, as it is drawn when they fail."""
    kept = [old for old in markers if old != new and (new.is_learnt or not old.is_learnt)]
    return [*kept[: MOST_MARKERS - 1], new]
