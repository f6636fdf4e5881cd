"""How exactly and how fast clips are counted: `python benchmarks/watching.py FOLDER [CLIP ...]`.

The folder's truth.json has `clips`. Each has `clip`, a video's name, and its `encounters`, each
with a `time` and an `end`. `marker` is a still, with the box at `region`; it is the frame at
`marker_time` of `marker_clip`, whose first three encounters are pressed. Optional `decoys` have a
`time` and `what`: a learnt marker may count one that is a "trainer".
"""

import json
import sys
import time
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from huntui.errors import InputError
from huntui.watching.seeing import Box, Watcher, marker_from_box
from huntui.watching.video import Video, taught_by

SLIPS = [(0.4, -0.4, 0), (-0.4, -0.4, -0.4), (0.4, 0.4, 0.4)]
EARLY = 0.25  # Where frames were dropped, a later one may stand in their place.


def measure(video: Video, markers, clip: dict, *, may_count_trainers: bool) -> str:
    watcher, times, frames, seeing = Watcher(markers), [], 0, 0.0
    started = time.perf_counter()
    for seconds, picture in video:
        before = time.thread_time()
        times += [seconds] * watcher.see(seconds, picture).counts
        frames, seeing = frames + 1, seeing + time.thread_time() - before
    speed = video.seconds / (time.perf_counter() - started)

    def take(start: float, end: float) -> float | None:
        found = next((each for each in times if start - EARLY <= each <= end), None)
        if found is None:
            return None
        times.remove(found)
        return found - start

    delays = [take(each["time"], each["end"]) for each in clip["encounters"]]
    for decoy in clip.get("decoys", []):
        if may_count_trainers and decoy["what"] == "trainer":
            take(decoy["time"], decoy["time"] + 10)
    missed = delays.count(None)
    verdict = f"{missed} MISSED, {len(times)} FALSE" if missed or times else "exact"
    latest = max((delay for delay in delays if delay is not None), default=0)
    return (
        f"{verdict}; at most {latest:.2f} s after its start; "
        f"{seeing / frames * 15:.1%} of a core; read at {speed:.0f}x"
    )


def main(folder: Path, only: list[str]) -> None:
    clips = {
        each["clip"]: each for each in json.loads((folder / "truth.json").read_bytes())["clips"]
    }

    @cache
    def learnt(name: str, slips: tuple[float, ...]):
        starts = [each["time"] for each in clips[name]["encounters"]]
        delay = clips[name]["marker_time"] - starts[0]
        presses = [start + delay + slip for start, slip in zip(starts, slips, strict=False)]
        return taught_by(Video(folder / name), presses, [])

    for name in only or clips:
        clip = clips[name]
        still = np.asarray(Image.open(folder / clip["marker"]).convert("L"))
        box = [marker_from_box(still, Box(*clip["region"]))]
        result = measure(Video(folder / name), box, clip, may_count_trainers=False)
        print(f"{name:20} {'a box':18} {result}", flush=True)
        for slips in SLIPS:
            try:
                markers = learnt(clip["marker_clip"], slips)
                result = measure(Video(folder / name), markers, clip, may_count_trainers=True)
            except InputError:
                result = "asks for a box"
            print(f"{name:20} {slips!s:18} {result}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
