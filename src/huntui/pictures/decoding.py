"""Reads and writes pictures. It loads Pillow, so import it only where a picture is needed."""

import warnings
from io import BytesIO
from math import gcd
from pathlib import Path

from PIL import Image, ImageChops, ImageOps, UnidentifiedImageError

from huntui.errors import InputError, cause, naming

# Pillow knows many more, some of which it reads by running other programs.
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_MOST_BYTES = 30_000_000
_MOST_PIXELS = 52_000_000  # A phone's 50 megapixels pass.
_TOO_MANY_PIXELS = f"It is too large: a picture may have {_MOST_PIXELS // 10**6} million pixels."
_PIXEL_ART_COLOURS = 256
_MOST_BLOWN_UP = 128
_FAINTEST = 8  # An alpha below this is an editor's leftover, and not part of the picture.


def opened(path: Path, *, as_it_is: bool = False) -> Image.Image:
    """As RGBA, upright and without its transparent margin. Any refusal is an InputError.

    `as_it_is` keeps every pixel in its place, margin and all.
    """
    with naming(str(path)):
        try:
            if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
                raise InputError("It is not a file.")
            with path.open("rb") as file:
                data = file.read(_MOST_BYTES + 1)
        except OSError as error:
            raise InputError(f"{cause(error)}.") from None
        except ValueError as error:
            raise InputError(str(error)) from None
        return decoded(data, as_it_is=as_it_is)


def decoded(data: bytes, *, as_it_is: bool = False) -> Image.Image:
    """As `opened`. Of an animation it gives the first frame."""
    if len(data) > _MOST_BYTES:
        raise InputError(f"It is too large: a picture may have {_MOST_BYTES // 10**6} MB.")
    try:
        with warnings.catch_warnings(action="ignore"):  # They would be printed over the app.
            picture = _upright(Image.open(BytesIO(data), formats=_FORMATS), as_it_is)
    except InputError:
        raise
    except UnidentifiedImageError:
        raise InputError("It is not a picture. Use a PNG, JPEG, GIF, WebP or BMP file.") from None
    except Image.DecompressionBombError:
        raise InputError(_TOO_MANY_PIXELS) from None
    except Exception:  # Pillow's decoders raise almost anything on damage.
        raise InputError("The picture is damaged or cut short.") from None
    box = picture.getchannel("A").point(lambda alpha: alpha >= _FAINTEST).getbbox()
    if not box:
        raise InputError("The picture is wholly transparent.")
    return picture if as_it_is else picture.crop(box)


def _upright(picture: Image.Image, at_full_size: bool) -> Image.Image:
    if picture.width * picture.height > _MOST_PIXELS:
        raise InputError(_TOO_MANY_PIXELS)
    if not at_full_size:
        picture.draft(None, (1024, 1024))  # A JPEG can be read small, in less memory.
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):  # Converting 16-bit grey would clip it to white.
        picture = picture.convert("I").point(lambda grey: grey / 257)
    return picture.convert("RGBA")


def within(picture: Image.Image, side: int) -> Image.Image:
    """No wider or taller than this. Pixel art that was blown up returns to its own pixels."""
    smaller = _own_pixels(picture)
    smaller.thumbnail((side, side), Image.Resampling.LANCZOS)
    return smaller


def _own_pixels(picture: Image.Image) -> Image.Image:
    """A copy, shrunk by the greatest whole factor that loses nothing."""
    width, height = picture.size
    greatest = gcd(width, height) if picture.getcolors(_PIXEL_ART_COLOURS) else 1
    for factor in range(min(greatest, _MOST_BLOWN_UP), 1, -1):
        if greatest % factor == 0:
            small = picture.resize((width // factor, height // factor), Image.Resampling.NEAREST)
            again = small.resize(picture.size, Image.Resampling.NEAREST)
            if not ImageChops.difference(picture, again).getbbox(alpha_only=False):
                return small
    return picture.copy()


def as_png(picture: Image.Image) -> bytes:
    """Only its pixels: a photo's place and date are not passed on."""
    file = BytesIO()
    Image.frombytes("RGBA", picture.size, picture.tobytes()).save(file, "PNG")
    return file.getvalue()
