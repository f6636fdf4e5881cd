"""The search for a marker whose window has moved or changed size."""

import math

import numpy as np
from PIL import Image, ImageFilter

from huntui.watching.seeing.frames import Frame, Picture, Place, Size, Values, likeness, patterns
from huntui.watching.seeing.marker import Marker

_GRIDS = ((240, 135), (160, 90), (120, 72), (80, 45))  # Sizes that are quick to transform.
_LEAST_PIXELS = 700  # Of the marker, on the grid that it is sought on.
_MOST_SCALE = 2.1
_WORTH_FITTING = 0.33  # How far short of showing a rough place may fall.
_FITTING_STEPS, _LEAST_GAIN = 8, 0.005
_SURER_BY = 0.03  # There are many wrong places, so a new one must match better than the known one.


class Search:
    """Tries every place and size on a coarse grid, and then fits the best exactly."""

    def __init__(self, marker: Marker, aspect: float) -> None:
        self._marker, self.aspect = marker, aspect
        known = np.full(marker.picture.shape, not marker.is_learnt)
        known.ravel()[marker.tiles] = True
        area = marker.place.width * marker.place.height * known.mean()
        fine_enough = [grid for grid in _GRIDS if math.prod(grid) * area >= _LEAST_PIXELS]
        self._grid = fine_enough[-1] if fine_enough else _GRIDS[0]
        self._spectra = {size: self._spectrum(size, known) for size in self._sizes_to_try()}
        self._steering = _steering(marker)

    def find(self, frame: Frame, to_beat: float = 0) -> Place | None:
        """Where the marker shows, and with a better match than that, if anywhere."""
        spectrum = np.fft.rfft2(_detail(frame.view(self._grid)))
        # One at a time is three times as quick as all at once, as it stays in the cache.
        peaks = [self._peak(size, own * spectrum) for size, own in self._spectra.items()]
        # An edge fits at any size, so the best places of several sizes are looked at.
        likely = sorted(peaks, reverse=True)[: 3 if self._marker.is_learnt else 6]
        fitted = (self._fit(frame, start) for _, start in likely)
        match, place = max(fitted)
        return place if match >= max(self._marker.shows_at, to_beat) + _SURER_BY else None

    def _peak(self, size: Size, product: np.ndarray) -> tuple[float, Place]:
        """How well the marker fits at this size, and where."""
        (across, down), (width, height) = size, self._grid
        fits = np.fft.irfft2(product, (height, width))
        y, x = divmod(int(fits.argmax()), width)
        left, top = x - across // 2, y - down // 2
        return float(fits[y, x]), Place(left / width, top / height, across / width, down / height)

    def _sizes_to_try(self) -> list[Size]:
        place, (width, height) = self._marker.place, self._grid
        across, down = place.width * width, place.height * height
        step = 1 + min(4 / max(across, down), 0.1)  # Its edges are then a pixel out at most.
        steps = round(math.log(_MOST_SCALE, step))
        scales = [step**power for power in range(-steps, steps + 1)]
        # A picture of another shape may have been stretched, or else cut or padded.
        squeeze = math.sqrt(self.aspect / self._marker.aspect)
        sizes = {
            (max(round(across * scale / by), 2), max(round(down * scale * by), 2))
            for scale in scales
            for by in (1, squeeze if abs(squeeze - 1) > 0.02 else 1)
        }
        return sorted(size for size in sizes if size[0] < 1.4 * width and size[1] < 1.4 * height)

    def _spectrum(self, size: Size, known: np.ndarray) -> np.ndarray:
        """The transform of the marker at this size, centred on the grid's corner."""
        shares = _resized(known.astype(np.uint8) * 255, size)
        detail = _detail(_resized(self._marker.picture, size)) * (shares > 200)
        (width, height), (rows, columns) = self._grid, np.indices(detail.shape)
        laid = np.zeros((height, width), np.float32)
        laid[(rows - size[1] // 2) % height, (columns - size[0] // 2) % width] = detail
        return np.fft.rfft2(laid / max(float(np.linalg.norm(laid)), 1) ** 1.7).conj()

    def _fit(self, frame: Frame, place: Place) -> tuple[float, Place]:
        """Moves the place's edges until the view is most like the marker, by Gauss-Newton.

        Gives the match too.
        """
        marker, best = self._marker, (-1.0, place)
        for _ in range(_FITTING_STEPS):
            seen = patterns(frame.view(marker.size, place).ravel()[marker.tiles])
            matches = likeness(seen, marker.patterns)
            before, best = best[0], max(best, (float(marker.overall(matches)), place))
            if best[0] < max(before + _LEAST_GAIN, marker.shows_at - _WORTH_FITTING):
                break
            errors = marker.patterns * matches[:, None] - seen
            # Not with "@", which wakes a pool of threads that then spin.
            moves = np.einsum("ij,j->i", self._steering, errors.ravel())
            x, y, wider, taller = map(float, np.clip(moves, -0.1, 0.1))
            left, top, width, height = place
            place = Place(
                left + (x - wider / 2) * width,
                top + (y - taller / 2) * height,
                width * (1 + wider),
                height * (1 + taller),
            )
        return best


def _steering(marker: Marker) -> Values:
    """The matrix from a view's errors to the move and growth that would mend them."""
    (width, height), picture = marker.size, marker.picture.astype(np.float32)
    down, across = np.gradient(picture, 1 / height, 1 / width)
    y, x = np.indices(picture.shape) + 0.5
    changes = np.array([across, down, across * (x / width - 0.5), down * (y / height - 0.5)])
    slopes = changes.reshape(4, -1)[:, marker.tiles]
    slopes -= slopes.mean(-1, keepdims=True)
    contrast = np.maximum(picture.ravel()[marker.tiles].std(-1, keepdims=True), 1)
    slopes /= contrast * math.sqrt(marker.tiles.shape[1])
    return np.linalg.pinv(slopes.reshape(4, -1).T).astype(np.float32)


def _resized(picture: Picture, size: Size) -> Picture:
    return np.asarray(Image.fromarray(picture).resize(size, Image.Resampling.BILINEAR))


def _detail(picture: Picture) -> Values:
    """What is lighter or darker than its neighbours, with strong and faint edges made alike."""
    around = np.asarray(Image.fromarray(picture).filter(ImageFilter.BoxBlur(2)))
    detail = picture.astype(np.float32) - around
    evened: Values = detail / (np.abs(detail) + 6)
    return evened
