"""Text in any script as pixels. HarfBuzz shapes it, as Pillow does so only on some systems."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb
from PIL import Image

from huntui.reports.cards.fonts import Typeface
from huntui.wording import plain

Colour = tuple[int, int, int]
_DIRECTIONS = {"R": "R", "AL": "R", "L": "L", "EN": "0", "AN": "0", "NSM": "'"}
_STAND_INS = {"·": "-", "’": "'", "–": "-", "×": "x", "♀": "F", "♂": "M"}


class Glyph(NamedTuple):
    font: hb.Font
    id: int
    x: float  # Lengths are in ems, so that one line serves at any size.
    y: float


class Line(NamedTuple):
    glyphs: list[Glyph]
    width: float


def shaped(text: str, typeface: Typeface) -> Line:
    text = unicodedata.normalize("NFC", plain(text))
    fonts = typeface.fonts_for(text)
    text = "".join(each if each in fonts else _stand_in(each) for each in text)
    glyphs, x = [], 0.0
    for span, is_backward in _left_to_right(text):
        runs = list(_runs(span, fonts, typeface.main))
        for run, font in reversed(runs) if is_backward else runs:
            buffer, em = hb.Buffer(), font.face.upem
            buffer.add_str(run)
            buffer.direction = "rtl" if is_backward else "ltr"
            buffer.guess_segment_properties()
            hb.shape(font, buffer)
            for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                glyphs.append(Glyph(font, info.codepoint, x + at.x_offset / em, at.y_offset / em))
                x += at.x_advance / em
    return Line(glyphs, x)


def _stand_in(character: str) -> str:
    """For one that no font has: "e" for "é". Failing that, it is drawn as a box."""
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _STAND_INS.get(character) or bare or character


def _left_to_right(text: str) -> Iterator[tuple[str, bool]]:
    """Spans in the order seen, each with whether it reads from the right. Numbers never do."""
    kinds = "".join(_DIRECTIONS.get(unicodedata.bidirectional(each), " ") for each in text)
    for span in re.finditer(r"R(?:[^L]*[R0])?'*|[^R]+", kinds):
        if span[0][0] != "R":
            yield text[span.start() : span.end()], False
            continue
        for part in reversed(list(re.compile("0+(?: 0+)*|[^0]+").finditer(kinds, *span.span()))):
            yield text[part.start() : part.end()], part[0][0] != "0"


def _runs(text: str, fonts: dict[str, hb.Font], main: hb.Font) -> Iterator[tuple[str, hb.Font]]:
    """Each in one font and one script, as shaping needs."""
    styles: list[tuple[hb.Font, str]] = []
    font, script = main, ""
    for character in text:
        category = unicodedata.category(character)
        is_attached = category[0] == "M" or category == "Cf"
        if not is_attached or (character in fonts and fonts[character] is not main is font):
            font = fonts.get(character, main)
        if category in ("Lu", "Ll", "Lo"):
            script = unicodedata.name(character, "").partition(" ")[0]
        styles.append((font, script))
    for (font, _), run in groupby(zip(text, styles, strict=True), lambda pair: pair[1]):
        yield "".join(character for character, _ in run), font


def draw(image: Image.Image, line: Line, x: float, y: float, size: float, colour: Colour) -> None:
    """From `x`, on the baseline `y`."""
    for glyph in line.glyphs:
        scale, paint = size / glyph.font.face.upem, hb.RasterPaint()
        bounds = glyph.font.get_glyph_extents(glyph.id)
        if not (bounds and bounds.width and bounds.height):
            continue
        paint.transform = (scale, 0, 0, -scale, x + glyph.x * size, y - glyph.y * size)
        paint.foreground = hb.Color(*colour, 255)
        paint.set_glyph_extents(bounds)
        paint.paint_glyph(glyph.font, glyph.id)
        if drawn := paint.render():
            box = drawn.extents
            ink = Image.frombytes(
                "RGBA", (box.width, box.height), drawn.buffer, "raw", "BGRa", box.stride
            )
            image.paste(ink, (box.x_origin, box.y_origin), ink)
