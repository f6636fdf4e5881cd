"""A hunt's markers, from the store and to it."""

from collections.abc import Sequence

from huntui.store.files import Paths
from huntui.store.sources.markers import read_markers, write_markers
from huntui.watching.seeing import Marker


def markers_of(paths: Paths, hunt_id: str) -> list[Marker]:
    return [Marker.from_bytes(data) for data in read_markers(paths, hunt_id)]


def save_markers(paths: Paths, hunt_id: str, markers: Sequence[Marker]) -> None:
    write_markers(paths, hunt_id, [marker.to_bytes() for marker in markers])
