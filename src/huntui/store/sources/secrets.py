"""secrets.toml: keys and passwords. No backup, export, sync or message ever has them."""

import os
from contextlib import suppress
from typing import Literal

from huntui.errors import InputError
from huntui.reading import read_toml
from huntui.store.files import Paths, replacing, saving

Secret = Literal["phone_key", "obs_password"]


def read_secret(paths: Paths, name: Secret) -> str:
    """Empty if there is none."""
    return _secrets(paths).get(name, "")


def write_secret(paths: Paths, name: Secret, value: str) -> None:
    """Only the user can read the file. On Windows, the folder's own permissions see to that."""
    import tomli_w

    text = tomli_w.dumps(_secrets(paths) | {name: value})
    with saving(paths.home), replacing(paths.secrets) as file:
        os.chmod(file.name, 0o600)  # noqa: PTH101 (before anything is in it)
        file.write(text.encode(errors="replace"))


def _secrets(paths: Paths) -> dict[str, str]:
    with suppress(InputError):  # Its message could quote a secret.
        return {k: v for k, v in read_toml(paths.secrets).items() if isinstance(v, str)}
    return {}
