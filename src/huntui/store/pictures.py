"""Users' pictures, each a PNG named by its checksum, so that a name never changes its meaning."""

import hashlib
import re
from pathlib import Path

from huntui.store.files import stems_in

MOST_BYTES = 30_000_000


def name_for(png: bytes) -> str:
    return f"{hashlib.sha256(png).hexdigest()[:24]}.png"


def is_picture_name(name: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{24}\.png", name))


def pictures_in(folder: Path) -> set[str]:
    """The names of the pictures, and of no other file. Raises StoreError."""
    return set(filter(is_picture_name, (f"{stem}.png" for stem in stems_in(folder, ".png"))))
