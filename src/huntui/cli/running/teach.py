"""Gives a hunt its markers, or takes them away."""

from argparse import Namespace

import numpy as np

from huntui.cli.counting import hunt_json
from huntui.cli.options import tracking
from huntui.cli.output import print_json, say
from huntui.errors import InputError
from huntui.hunt.hunt import Hunt
from huntui.pictures.decoding import opened
from huntui.tracker import Tracker
from huntui.watching.hunt_markers import markers_of, save_markers
from huntui.watching.seeing import Box, Marker, joined, marker_from_box
from huntui.watching.video import Video, taught_by
from huntui.wording import counted


def teach(args: Namespace) -> None:
    if bool(args.picture) != bool(args.box):
        raise InputError("--picture and --box X,Y,W,H go together.")
    if bool(args.video) != bool(args.at):
        raise InputError("--video goes with --at S, once for each of three encounters.")
    with tracking() as tracker:
        hunt = tracker.hunt(tracker.pick(args.hunt))
        markers = [] if args.forget else _taught(tracker, hunt, args)
        save_markers(tracker.store.paths, hunt.id, markers)
        tracker.back_up()
        if args.json:
            print_json(hunt_json(tracker, hunt) | {"markers": len(markers)})
        else:
            say(
                f'"{hunt.name}" has {counted(len(markers), "marker") if markers else "no markers"}.'
            )


def _taught(tracker: Tracker, hunt: Hunt, args: Namespace) -> list[Marker]:
    if args.other is not None:
        return needed_markers(tracker, tracker.hunt(tracker.pick(args.other)))
    markers = markers_of(tracker.store.paths, hunt.id)
    if args.video:
        return taught_by(Video(args.video), args.at, markers)
    picture = np.asarray(opened(args.picture, as_it_is=True).convert("L"))
    return joined(markers, marker_from_box(picture, Box(*args.box)))


def needed_markers(tracker: Tracker, hunt: Hunt) -> list[Marker]:
    if markers := markers_of(tracker.store.paths, hunt.id):
        return markers
    raise InputError(f'"{hunt.name}" has no marker yet. Give it one with "huntui teach".')
