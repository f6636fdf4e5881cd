"""Learns a marker from the moments of presses, and proves it on the footage."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PIL import Image

from huntui.errors import InputError
from huntui.watching.seeing.footage import Shot
from huntui.watching.seeing.frames import (
    CORNERS,
    GLANCE,
    TILE,
    TILES,
    Frame,
    Place,
    Values,
    likeness,
    patterns,
)
from huntui.watching.seeing.gate import Gate, Presence
from huntui.watching.seeing.lookout import Lookout
from huntui.watching.seeing.marker import LEAST_CONTRAST, Marker

AFTER_A_PRESS = 1.2  # The seconds of footage that must follow a press before it can teach.
_SLIP = 0.85  # How far apart two presses for the same moment may be.
_MOMENTS = (0, -0.2, 0.2, -0.4, 0.4, 0.7, 1.0)  # Where to look for it, in seconds from a press.
_AGREES, _DIFFERS = 0.8, 0.4
_FEWEST_TILES = 8
_MOST_TRIES = 8

Indexes = NDArray[np.intp]


class Lesson(NamedTuple):
    """A proven marker, and the gate as it stands at the end of the footage."""

    marker: Marker
    gate: Gate


def learn(shots: Sequence[Shot], presses: Sequence[float], aspect: float) -> Lesson:
    """The marker that counts once for each press. An `InputError` says why there is none."""
    times = np.array([shot.seconds for shot in shots])
    if not all((np.abs(times - press) <= _SLIP).any() for press in presses):
        raise InputError("There was no picture at one of the presses.")
    presses, reasons = [_after_fade(shots, times, press) for press in presses], []
    for moments in _shared_moments(shots, times, presses)[:_MOST_TRIES]:
        if candidate := _candidate(shots, moments, aspect):
            marker, matches = candidate
            gate, counts = _replay(marker, shots, matches)
            if not (reason := _fault(counts, moments)):
                return Lesson(marker, gate)
            reasons.append(reason)
    nothing = "The pictures at the presses share nothing that is gone between them."
    raise InputError(reasons[0] if reasons else nothing)


def learn_more(
    lookout: Lookout, shots: Sequence[Shot], press: float, encounters: Sequence[float]
) -> Lesson | None:
    """The marker as it looked at an encounter that it missed, if that counts nothing else.

    `encounters` are the times of the other counts, by hand or not.
    """
    old, looks = lookout.marker, [look for look in lookout.recent if look.seconds > press - _SLIP]
    if not looks:
        return None
    best = max(looks, key=lambda look: look.match)
    matches = old.tile_matches(best.view)
    kept = np.flatnonzero(matches >= (_AGREES if old.is_learnt else old.gone_at))
    if len(kept) < (max(_FEWEST_TILES, len(matches) // 10) if old.is_learnt else 1):
        return None
    marker = replace(old, place=lookout.place, corners=tuple(old.corners[i] for i in kept))
    marker = marker if old.is_learnt else replace(marker, pixels=best.view.tobytes())
    views = (Frame(Image.fromarray(s.glance), 1).view(marker.size, marker.place) for s in shots)
    gate, counts = _replay(marker, shots, [marker.match(view) for view in views])
    # Between two of its counts there must be an encounter that accounts for the first.
    starts = [shots[count].seconds - AFTER_A_PRESS for count in counts]
    known = [*encounters, press]
    if not all(any(a <= at < b for at in known) for a, b in pairwise([*starts, np.inf])):
        return None
    if not counts:  # The footage is too coarse to show a small box.
        gate.disarm()
    return Lesson(marker, gate)


def _tile_patterns(shots: Sequence[Shot], indexes: Indexes | range, tiles: Indexes) -> Values:
    return patterns(np.array([shots[index].glance.ravel()[tiles] for index in indexes]))


def _after_fade(shots: Sequence[Shot], times: np.ndarray, press: float) -> float:
    """A press during a fade or a flash is for what follows it."""
    near = np.flatnonzero(np.abs(times - press) <= _SLIP)
    changes = np.abs(np.diff([shots[int(at)].glance.mean() for at in near], prepend=np.nan)) > 2
    for at in np.flatnonzero(times[near] >= press):
        if changes[max(at - 2, 0) : at + 3].sum() < 3:  # One or two are only a cut.
            return float(times[near[at]])
    return press


def _shared_moments(
    shots: Sequence[Shot], times: np.ndarray, presses: Sequence[float]
) -> list[tuple[int, ...]]:
    """Sets of like shots, one for each press. Those nearest to the presses come first."""
    offsets = [times - press for press in presses]
    windows = [np.flatnonzero((off >= -_SLIP) & (off <= AFTER_A_PRESS)) for off in offsets]
    seen = [_tile_patterns(shots, window, TILES) for window in windows]
    nears = [off[window] for off, window in zip(offsets, windows, strict=True)]
    distances = {}
    for near, own in zip(nears, seen, strict=True):
        for moment in _MOMENTS:
            anchor = own[np.abs(near - moment).argmin()]
            chosen, distance = [], 0.0
            for window, others, slips in zip(windows, seen, nears, strict=True):
                shared = (likeness(others, anchor) >= _AGREES).sum(1)
                # What every shot shares, such as a desktop, says nothing about the moment.
                is_like = shared >= shared.max() - 0.25 * np.ptp(shared)
                best = np.where(is_like, np.abs(slips - moment), np.inf).argmin()
                chosen.append(int(window[best]))
                distance += slips[best] ** 2
            distances[tuple(chosen)] = distance
    return sorted(distances, key=distances.__getitem__)


def _candidate(
    shots: Sequence[Shot], moments: Sequence[int], aspect: float
) -> tuple[Marker, Values] | None:
    """A marker of the tiles that these shots share, and its match with every shot."""
    glances = np.array([shots[moment].glance for moment in moments])
    picture = np.median(glances, axis=0).astype(np.uint8)
    own = _tile_patterns(shots, np.array(moments), TILES)
    agrees = likeness(own[:, None], own).min((0, 1)) >= _AGREES
    shared = np.flatnonzero(agrees & (picture.ravel()[TILES].std(1) >= LEAST_CONTRAST))
    if len(shared) < _FEWEST_TILES or any(a >= b for a, b in pairwise(moments)):
        return None
    tiles, every = TILES[shared], range(len(shots))
    wanted = patterns(picture.ravel()[tiles])
    parts = (_tile_patterns(shots, every[at : at + 100], tiles) for at in every[::100])
    matches = np.concatenate([likeness(part, wanted) for part in parts])
    kept = np.all([matches[a:b].min(0) < _DIFFERS for a, b in pairwise(moments)], axis=0)
    # A window's edge is gone when the game goes black, but is there in every other scene.
    kept &= _changes_throughout(shots, tiles)
    if kept.sum() < _FEWEST_TILES:
        return None
    # What is there for an instant, such as a sprite sliding by, would be missed under fast-forward.
    stays = (matches[moments[0] :] >= _AGREES).sum(0)
    long = np.sort(stays[kept])[-max(_FEWEST_TILES, kept.sum() // 6)]
    kept &= stays >= 0.6 * long
    marker = _marker_of(picture, shared[kept], aspect)
    return marker, marker.overall(matches[:, kept])


def _changes_throughout(shots: Sequence[Shot], tiles: Indexes) -> NDArray[np.bool_]:
    """For each tile, whether no part of it stays the same while the rest changes."""
    some = shots[:: max(len(shots) // 300, 1)]
    spread = np.array([shot.glance.ravel()[tiles] for shot in some]).std(0, np.float32)
    changes: NDArray[np.bool_] = spread.min(1) >= 0.25 * np.median(spread, 1) + 1
    return changes


def _marker_of(picture: NDArray[np.uint8], chosen: Indexes, aspect: float) -> Marker:
    corners = np.array(CORNERS)[chosen]
    (left, top), (right, bottom) = corners.min(0).tolist(), (corners.max(0) + TILE).tolist()
    size, (width, height) = (right - left, bottom - top), GLANCE
    place = Place(left / width, top / height, size[0] / width, size[1] / height)
    within = tuple((x - left, y - top) for x, y in corners.tolist())
    pixels = picture[top:bottom, left:right].tobytes()
    return Marker(True, place, aspect, size, pixels, TILE, within, picture.tobytes())


def _replay(
    marker: Marker, shots: Sequence[Shot], matches: Values | Sequence[float]
) -> tuple[Gate, list[int]]:
    """The gate after these shots, and which of them it counts."""
    gate, scene = Gate(), marker.place if marker.is_learnt else None

    def counts() -> Iterator[int]:
        for index, (shot, match) in enumerate(zip(shots, matches, strict=True)):
            if gate.step(shot.seconds, Presence.of(marker, float(match)), shot.glance, scene):
                yield index

    return gate, list(counts())


def _fault(counts: Sequence[int], moments: Sequence[int]) -> str:
    """Why these counts are not one for each moment. What came before the first does not matter."""
    ends = [moment + 1 for moment in moments]  # A count needs a second frame.
    each = [int(counts[0] <= ends[0]) if counts else 0]
    each += [sum(start < count <= end for count in counts) for start, end in pairwise(ends)]
    if set(each) == {1}:
        return ""
    if max(each) > 1:
        return (
            "What the presses share also shows at other times: "
            f"it counted {sum(each)} for {len(moments)} encounters."
        )
    return f"What the presses share counted only {sum(each)} of the {len(moments)} encounters."
