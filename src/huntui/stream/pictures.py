"""The overlay's copies of pictures. Each is named after its subject, so a press only looks."""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

from huntui.errors import InputError
from huntui.pictures.files import Subject, picture_file, sprites_folder
from huntui.store.files import Paths, replace_file, signature_of

_FOLDER = "overlay-pictures"
_SIDE = 512


def _name(subject: Subject) -> str:
    return f"{_FOLDER}/{crc32(ascii(tuple(subject)).encode()):08x}.png"


def copied_picture(folder: Path, subject: Subject) -> str:
    """Its address from the page, which changes when the copy does; empty if there is none."""
    copy = signature_of(folder / _name(subject))
    return f"{_name(subject)}?{copy.modified_ns}" if copy else ""


def copy_picture(paths: Paths, folder: Path, subject: Subject) -> None:
    """Brings the copy up to date. It may load Pillow and the species, so no press calls it."""
    may_have_one = subject.picture or sprites_folder(paths).exists()
    source, copy = may_have_one and picture_file(paths, subject), folder / _name(subject)
    with suppress(InputError, OSError):  # The overlay does without.
        if not source:
            copy.unlink(missing_ok=True)
        elif not copy.exists() or copy.stat().st_mtime_ns <= source.stat().st_mtime_ns:
            from huntui.pictures.decoding import as_png, opened, within

            replace_file(copy, as_png(within(opened(source), _SIDE)), durable=False)
