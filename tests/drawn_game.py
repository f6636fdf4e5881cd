"""A game to watch: a map that scrolls, and an encounter that says "A wild"."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from huntui.store.files import Paths
from huntui.watching.hunt_markers import save_markers
from huntui.watching.seeing import Box, marker_from_box

SIZE = (320, 180)
WORDS = Box(8, 138, 62, 18)


def _blocks(seed, across, down):
    colours = np.random.default_rng(seed).integers(0, 256, (down, across, 3), np.uint8)
    return Image.fromarray(colours).resize(SIZE, Image.Resampling.NEAREST)


def walking(step):
    return _blocks(1000 + step, 32, 18)


@cache
def encounter(words="A wild Mew!"):
    picture = _blocks(sum(words.encode()), 27, 15)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 130, *SIZE), "white")
    draw.text((12, 136), words, "black", ImageFont.load_default(18))
    return picture


def teach(home, hunt_id, words="A wild Mew!"):
    save_markers(Paths(home), hunt_id, [marker_from_box(np.asarray(encounter(words)), WORDS)])
