"""Users' pictures, each a PNG named by its checksum, so that a name never changes its meaning.

None is ever removed, as an undo may want it back.
"""

import re
from pathlib import Path

from huntui.errors import StoreError, cause
from huntui.store.files import reading, replace_file, stems_in

LONGEST_SIDE = 512
MOST_BYTES = 2_000_000  # A picture of that side takes half as much, even if it is all noise.
_PNG = b"\x89PNG\r\n\x1a\n"


def name_for(png: bytes) -> str:
    import hashlib  # It loads OpenSSL, which a press need not wait for.

    return f"{hashlib.sha256(png).hexdigest()[:24]}.png"


def is_picture_name(name: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{24}\.png", name))


def is_sound(name: str, png: bytes) -> bool:
    """Whether the bytes are a PNG of a fit size, and the name is their checksum.

    Whatever comes from a backup, a sync or an import must pass, and then has a safe name.
    """
    return len(png) <= MOST_BYTES and png.startswith(_PNG) and name == name_for(png)


def pictures_in(folder: Path) -> set[str]:
    """The names of the pictures, and of no other file."""
    return set(filter(is_picture_name, (f"{stem}.png" for stem in stems_in(folder, ".png"))))


def read_picture(folder: Path, name: str) -> bytes | None:
    """A picture's bytes; None if it is missing, damaged, or has only half arrived."""
    with reading(path := folder / name):
        if not (is_picture_name(name) and path.is_file()):
            return None
        with path.open("rb") as file:
            png = file.read(MOST_BYTES + 1)
    return png if is_sound(name, png) else None


def write_picture(folder: Path, png: bytes) -> None:
    try:
        replace_file(folder / name_for(png), png)
    except OSError as error:
        raise StoreError(f"The picture was not saved: {cause(error)}: {folder}") from None
