"""Sees encounters in pictures. It has no files and no clock. Start at `watcher.py`."""

from huntui.watching.seeing.frames import Picture
from huntui.watching.seeing.marker import Box, Marker, joined, marker_from_box
from huntui.watching.seeing.watcher import PRESSES, SAME_ENCOUNTER, Sight, Stage, Watcher

__all__ = [
    "PRESSES",
    "SAME_ENCOUNTER",
    "Box",
    "Marker",
    "Picture",
    "Sight",
    "Stage",
    "Watcher",
    "joined",
    "marker_from_box",
]
