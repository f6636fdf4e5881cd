"""A small game, drawn for the tests. Footage is a list of pictures, ten to a second."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from huntui.watching.seeing import Box, marker_from_box

FPS = 10
SIZE = (480, 270)
BOX = Box(14, 212, 56, 18)  # Round "A wild".


@cache
def scenery(seed):
    blots = np.random.default_rng(seed).integers(40, 200, (27, 48), np.uint8)
    return np.asarray(Image.fromarray(blots).resize(SIZE, Image.Resampling.BICUBIC))


def with_words(picture, words, left=4):
    image = Image.fromarray(picture).copy()
    pen = ImageDraw.Draw(image)
    pen.rectangle((left, 202, 479 - left, 266), fill=240, outline=20, width=3)
    for _ in range(2):  # Twice is bolder. The least Pillow has no stroke under a pixel.
        pen.text((left + 12, 211), words, fill=10, font=ImageFont.load_default(17))
    return np.asarray(image)


def walk(frames=12):
    return [np.roll(scenery(0), 9 * step, 1) for step in range(frames)]


@cache
def battle(words="A wild RALTS appeared!", place=1):
    return with_words(scenery(place), words)


def encounter(name="RALTS", frames=10, place=1):
    """A walk of 1.2 s, and then a battle."""
    return walk() + [battle(f"A wild {name} appeared!", place)] * frames


def encounters(count, **how):
    names = ["RALTS", "ZIGZAGOON", "SEEDOT"]
    return [picture for n in range(count) for picture in encounter(names[n % 3], **how)]


def in_window(footage, scale, left, top):
    def moved(picture):
        screen = Image.new("L", SIZE)
        size = round(SIZE[0] * scale), round(SIZE[1] * scale)
        screen.paste(Image.fromarray(picture).resize(size, Image.Resampling.BILINEAR), (left, top))
        return np.asarray(screen)

    return list(map(moved, footage))


def box_marker():
    return marker_from_box(battle(), BOX)


class Player:
    """Shows footage to a watcher, on a clock that runs on from one showing to the next."""

    def __init__(self, watcher):
        self.watcher, self.frames = watcher, 0

    def play(self, footage, presses=()):
        """The frames of this footage that count. `presses` are frames of it too."""
        counts = []
        for index, picture in enumerate(footage):
            self.frames += 1
            if self.watcher.see(self.frames / FPS, picture).counts:
                counts.append(index)
            if index in presses:
                self.press()
        return counts

    def press(self):
        return self.watcher.pressed(self.frames / FPS)


def write_video(path, footage):
    import av

    with av.open(str(path), "w") as container:
        stream = container.add_stream("mpeg4", FPS, width=SIZE[0], height=SIZE[1], bit_rate=10**6)
        for picture in footage:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "gray")))
        container.mux(stream.encode())
    return path
