"""Rewrites a settings or game file from Windows-1252 as UTF-8, which TOML calls for."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from huntui.errors import InputError
from huntui.reading import toml_bytes, toml_tables, toml_text, unicode_text
from huntui.store.files import Paths, replace_file


def migrate_toml(paths: Paths) -> None:
    """A file that is unsound or cannot be written stays as it is, and is read as it is."""
    for path in (paths.settings, *paths.games.glob("*.toml")):
        with suppress(InputError, OSError):
            _migrate(path)


def _migrate(path: Path) -> None:
    original = toml_bytes(path)
    if unicode_text(original) is not None:
        return
    text = toml_text(original)
    toml_tables(text)  # Only a file that opens is rewritten.
    replace_file(_place_for(original, path), original)
    replace_file(path.resolve(), text.encode())  # Resolved, to write through a link.


def _place_for(original: bytes, path: Path) -> Path:
    """Beside the file, and never over another original: an editor may save it so again."""
    endings = (f".{number}" if number > 1 else "" for number in count(1))
    places = (path.with_name(f"{path.name}.windows-1252{ending}") for ending in endings)
    return next(place for place in places if not place.exists() or place.read_bytes() == original)
