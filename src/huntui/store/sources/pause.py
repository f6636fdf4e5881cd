"""Whether the user has paused all sources. It holds for every program, and over a restart."""

from huntui.store.files import Paths, saving, signature_of


def is_paused(paths: Paths) -> bool:
    return signature_of(paths.paused) is not None


def set_paused(paths: Paths, pauses: bool) -> None:
    with saving(paths.home):
        if pauses:
            paths.paused.touch()
        else:
            paths.paused.unlink(missing_ok=True)
