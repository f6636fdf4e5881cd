"""The two things that a box is drawn for: a marker, and the part of a monitor to watch."""

import time

import numpy as np
from PIL import Image
from textual.geometry import Region

from huntui.live.news import Notice
from huntui.live.session import Session
from huntui.live.sources.screen.recent import Frame, Recent
from huntui.live.sources.screen.watch import Watch
from huntui.tui.sources.screen.box import BoxScreen
from huntui.watching.hunt_markers import markers_of, save_markers
from huntui.watching.seeing import Box, joined, marker_from_box

_MARKER_ADVICE = 'Box words such as "A wild", that every encounter shows. Leave out the name.'
_PART_ADVICE = "Box the game. Only that part of the monitor is watched."
_WHERE_WORDS_OFTEN_ARE = (0.02, 0.76, 0.2, 0.1)


def marker_box(session: Session, watch: Watch, recent: Recent) -> BoxScreen:
    """The box is added to the earlier ones, unless one of those may have counted falsely."""
    paths, hunt_id = session.store.paths, watch.hunt.id

    def keep(picture: Image.Image, box: Region) -> None:
        new = marker_from_box(np.asarray(picture), Box(*box))
        markers = [new] if watch.has_erred else joined(markers_of(paths, hunt_id), new)
        save_markers(paths, hunt_id, markers)
        which = "this box, or in an earlier one" if markers[1:] else "this box, and nothing else"
        session.notice = Notice(f"The watcher now counts what was in {which}.")

    frames, start = recent.frames(), _WHERE_WORDS_OFTEN_ARE
    return BoxScreen("Draw a box", _MARKER_ADVICE, frames, start, keep, recent.moments)


def part_box(session: Session, monitor: Image.Image) -> BoxScreen:
    def keep(picture: Image.Image, box: Region) -> None:
        shares = [round(n / side, 4) for n, side in zip(box, picture.size * 2, strict=True)]
        session.change_settings({"screen.part": shares})

    frames, start = [Frame.of(time.monotonic(), monitor)], session.store.settings.screen.part
    return BoxScreen("Choose a part", _PART_ADVICE, frames, start, keep)
