"""Frames: pictures in grey at one size, and how their parts are cut out and compared."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Picture = NDArray[np.uint8]  # Rows of grey, or of red, green and blue.
Values = NDArray[np.float32]
Size = tuple[int, int]  # Width, then height.

WIDTH, HEIGHT = 480, 270
GLANCE = (160, 90)  # The size at which whole pictures are compared, and footage is kept.
TILE = (8, 6)
_FAINTEST = 1.5  # A part that varies by fewer grey levels is blank, and is like nothing.


class Place(NamedTuple):
    """A rectangle of a frame, in fractions of its width and height."""

    left: float = 0
    top: float = 0
    width: float = 1
    height: float = 1


WHOLE = Place()


class Frame(NamedTuple):
    """A picture in grey, stretched to the working size."""

    image: Image.Image
    aspect: float  # The picture's width over its height, before it was stretched.

    @classmethod
    def of(cls, picture: Picture) -> "Frame":
        height, width = picture.shape[:2]
        # Twice the working size is enough to average over, and spares most of a large picture.
        picture = picture[:: max(height // (2 * HEIGHT), 1)]
        image = Image.fromarray(picture).convert("L")
        image = image.reduce((max(width // WIDTH, 1), max(image.height // HEIGHT, 1)))
        aspect = min(max(width / height, 0.1), 10)
        return cls(image.resize((WIDTH, HEIGHT), Image.Resampling.HAMMING), aspect)

    def view(self, size: Size, place: Place = WHOLE) -> Picture:
        """That place, resampled. What lies outside the frame is black."""
        image, (width, height) = self.image, self.image.size
        left, top = place.left * width, place.top * height
        right, bottom = left + place.width * width, top + place.height * height
        if min(left, top) < 0 or right > width or bottom > height:
            x, y = math.floor(left), math.floor(top)
            image = image.crop((x, y, math.ceil(right), math.ceil(bottom)))
            left, top, right, bottom = left - x, top - y, right - x, bottom - y
        return np.asarray(image.resize(size, Image.Resampling.BILINEAR, (left, top, right, bottom)))


def tile_indexes(
    size: Size, tile_size: Size, corners: Sequence[tuple[int, int]]
) -> NDArray[np.intp]:
    """A row for each tile, of where its pixels are in a flattened view."""
    rows, columns = np.indices(tile_size[::-1]).reshape(2, -1)
    return np.array([(y + rows) * size[0] + x + columns for x, y in corners], np.intp)


CORNERS = [(x, y) for y in range(0, GLANCE[1], TILE[1]) for x in range(0, GLANCE[0], TILE[0])]
TILES = tile_indexes(GLANCE, TILE, CORNERS)  # They cover a glance.


def patterns(pixels: Picture | Values) -> Values:
    """Each row without its brightness and contrast. Two rows' product is their correlation."""
    values = pixels.astype(np.float32)
    values -= values.mean(-1, keepdims=True)
    length = np.sqrt(np.einsum("...i,...i->...", values, values))[..., None]
    values /= np.maximum(length, _FAINTEST * math.sqrt(values.shape[-1]))
    return values


def likeness(some: Values, others: Values) -> Values:
    """The correlation of each pattern with its counterpart, from -1 to 1."""
    alike: Values = np.einsum("...i,...i->...", some, others)
    return alike
