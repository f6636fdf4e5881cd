"""Text files that follow hunts, for OBS and the like."""

from datetime import date
from pathlib import Path

from huntui.errors import InputError, StoreError, cause
from huntui.hunt.hunt import Hunt
from huntui.reports.render.template import check_template, fill
from huntui.store.files import replace_file
from huntui.store.settings import Stream
from huntui.store.store import Store


def write_stream(store: Store, hunt: Hunt, today: date) -> None:
    """The hunt's own file, and active.txt if it is in front. Trouble is only ever a warning."""
    stream = store.settings.stream
    template = stream.template
    try:
        check_template(template)
    except InputError as error:
        store.warn(f"settings.toml: stream.template: {error} The stream shows the count.")
        template = Stream().template
    text = fill(template, hunt, today).encode()
    try:
        for name in [hunt.id, "active"] if hunt.id == store.active() else [hunt.id]:
            replace_file(stream_file(store, name), text, durable=False)
    except (OSError, ValueError, RuntimeError, StoreError) as error:
        reason = cause(error) if isinstance(error, OSError) else error
        store.warn(
            f"The stream files in {stream.folder} cannot be written: {reason}. Counting goes on."
        )


def stream_file(store: Store, name: str) -> Path:
    """Named by id, so that a rename never breaks a scene. A relative folder is in the store."""
    return store.paths.home / Path(store.settings.stream.folder).expanduser() / f"{name}.txt"
