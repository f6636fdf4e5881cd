"""Writes a file where a user asks for it, and never over another unless they allow it."""

from pathlib import Path

from huntui.errors import InputError, StoreError, cause
from huntui.store.files import replace_file


def check_destination(path: Path, *, overwrite: bool) -> None:
    """For refusing before the work is done."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder.")
        if not path.parent.is_dir():
            raise StoreError(f"Cannot write {path}: there is no folder {path.parent}.")
        if path.exists() and not overwrite:
            raise InputError(
                f"{path} already exists. Choose another name, or overwrite it.", options="--force"
            )
    except OSError as error:
        raise _unwritable(path, error) from None


def save_file(path: Path, data: bytes, *, overwrite: bool) -> None:
    check_destination(path, overwrite=overwrite)
    try:
        replace_file(path.resolve(), data)  # Resolved, to write through a link and not over it.
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError) -> StoreError:
    return StoreError(f"Cannot write {path}: {cause(error)}.")
