"""The two things that a box is drawn for: a marker, and the part of a monitor to watch."""

import time

import numpy as np
from PIL import Image
from textual.geometry import Region

from huntui.hunt.hunt import Hunt
from huntui.live.news import Notice
from huntui.live.session import Session
from huntui.live.sources.screen.recent import Frame, Recent
from huntui.tui.sources.screen.box import BoxScreen
from huntui.watching.hunt_markers import markers_of, save_markers
from huntui.watching.seeing import Box, joined, marker_from_box

_MARKER_ADVICE = 'Box words such as "A wild", that every encounter shows. Leave out the name.'
_PART_ADVICE = "Box the game. Only that part of the monitor is watched."
_WHERE_WORDS_OFTEN_ARE = (0.02, 0.76, 0.2, 0.1)


def marker_box(session: Session, hunt: Hunt, recent: Recent) -> BoxScreen:
    paths = session.store.paths

    def keep(picture: Image.Image, box: Region) -> None:
        new = marker_from_box(np.asarray(picture), Box(*box))
        save_markers(paths, hunt.id, joined(markers_of(paths, hunt.id), new))
        session.notice = Notice("The watcher now counts when it sees what was in the box.")

    frames, start = recent.frames(), _WHERE_WORDS_OFTEN_ARE
    return BoxScreen("Draw a box", _MARKER_ADVICE, frames, start, keep, recent.moments)


def part_box(session: Session, monitor: Image.Image) -> BoxScreen:
    def keep(picture: Image.Image, box: Region) -> None:
        shares = [round(n / side, 4) for n, side in zip(box, picture.size * 2, strict=True)]
        session.change_settings({"screen.part": shares})

    frames, start = [Frame.of(time.monotonic(), monitor)], session.store.settings.screen.part
    return BoxScreen("Choose a part", _PART_ADVICE, frames, start, keep)
