"""How much an import takes on. Anything larger is refused before it can exhaust the memory."""

import zipfile
import zlib
from pathlib import Path

from huntui.errors import InputError, StoreError, cause

MEGABYTE = 1_000_000
LARGEST_FILE = 250 * MEGABYTE
LARGEST_UNPACKED = 250 * MEGABYTE
MOST_CELLS = 10_000_000
MOST_ROWS = 1_100_000  # More than a spreadsheet program can save.
MOST_PULLS = 500_000
MOST_KILLS = 500_000
MOST_HITS = 20_000
MOST_HUNTS = 20_000
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def check_amount(amount: int, most: int, what: str) -> None:
    if amount > most:
        raise InputError(f"It has more than {most:,} {what}, which is the limit.")


def read_file(path: Path) -> bytes:
    try:
        # A pipe has no size, so the reading is bounded too.
        check_amount(path.stat().st_size, LARGEST_FILE, "bytes")
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {cause(error)}.") from None
    check_amount(len(data), LARGEST_FILE, "bytes")
    return data
