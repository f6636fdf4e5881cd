"""Gives a hunt a picture of the user's."""

from collections.abc import Sequence

from huntui.hunt.editing import edits
from huntui.hunt.editing.edits import Edit
from huntui.hunt.events import Change
from huntui.hunt.hunt import Hunt
from huntui.pictures.pixels import pixels_of
from huntui.reading import typed_path
from huntui.store.files import Paths
from huntui.store.pictures import LONGEST_SIDE, name_for, write_picture

OFF = "off"


def set_picture(paths: Paths, typed: str) -> Edit:
    """`typed` is a file or `off`. The file is read now, so that the lock is not held for that.

    Make it a change's last edit: then a change that is refused leaves no copy behind.
    """
    if typed.strip().lower() == OFF:
        return edits.describe(picture="")
    from huntui.pictures.decoding import as_png, opened, within

    png = as_png(within(opened(typed_path(typed)), LONGEST_SIDE))

    def edit(hunt: Hunt) -> Sequence[Change]:
        write_picture(paths.pictures, png)
        pixels_of(paths, paths.pictures / name_for(png))  # Spares the app from loading Pillow.
        return edits.describe(picture=name_for(png))(hunt)

    return edit
