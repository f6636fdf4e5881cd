"""A picture's pixels, small enough for a terminal. They are cached, so Pillow is seldom loaded."""

import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from huntui.store.files import Paths, Signature, replace_file, signature_of

_SIDE = 128


class Pixels(msgspec.Struct, frozen=True):
    width: int
    height: int
    rgba: bytes  # Row by row. Each colour is multiplied by its alpha, so that sums can be averaged.


class _Cached(msgspec.Struct, frozen=True):
    source: Signature | None
    pixels: Pixels


def pixels_of(paths: Paths, file: Path) -> Pixels:
    """Trimmed. Raises InputError if the file is no picture."""
    cache, source = paths.cache / "pixels" / file.stem, signature_of(file)
    with suppress(OSError, zlib.error, msgspec.DecodeError):
        cached = msgspec.msgpack.decode(zlib.decompress(cache.read_bytes()), type=_Cached)
        if cached.source == source:
            return cached.pixels
    from huntui.pictures.decoding import opened, within

    picture = within(opened(file), _SIDE)
    pixels = Pixels(picture.width, picture.height, picture.convert("RGBa").tobytes())
    with suppress(OSError):  # Without it the next start is only slower.
        packed = zlib.compress(msgspec.msgpack.encode(_Cached(source, pixels)))
        replace_file(cache, packed, durable=False)
    return pixels
