"""What every card is drawn with: its ground, colours, text, bars and pictures."""

from bisect import bisect_left
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageOps

from huntui.errors import InputError
from huntui.pictures.decoding import opened
from huntui.reports.cards import fonts, lettering
from huntui.reports.cards.lettering import Colour

WIDTH, HEIGHT, MARGIN = 1200, 630, 48  # The shape that link previews have.
TEXT, MUTED, PANEL, TRACK = (244, 245, 252), (163, 169, 200), (35, 38, 68), (58, 62, 98)
GOLD, TEAL = (255, 205, 92), (94, 224, 208)
_TOP, _BOTTOM = (27, 28, 56), (13, 14, 28)
_FINE = 2  # Drawn this much larger and then reduced, as Pillow's shapes have jagged edges.
_PIXEL_ART_COLOURS = 256
_LONGEST_TEXT = 300  # More never fits on a line.


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


class Style(NamedTuple):
    size: float
    colour: Colour = TEXT
    bold: bool = False
    least: float = 0.8  # The share of its size to which it may shrink, before it is cut.


def picture_in(file: Path | None) -> Image.Image | None:
    """None if there is none that can be read."""
    with suppress(InputError):
        return opened(file) if file else None
    return None


class CardImage:
    def __init__(self, accent: Colour) -> None:
        self.accent = accent
        fade = Image.linear_gradient("L").resize((WIDTH * _FINE, HEIGHT * _FINE))
        self._image = ImageOps.colorize(fade, _TOP, _BOTTOM)
        self._pen = ImageDraw.Draw(self._image)
        folders = fonts.system_folders()
        self._typefaces = {bold: fonts.Typeface(folders, bold=bold) for bold in (False, True)}
        self.panel(Box(0, 0, WIDTH, 6), accent, 0)

    def png(self) -> bytes:
        file = BytesIO()
        self._image.reduce(_FINE).save(file, "PNG")
        return file.getvalue()

    def width_of(self, text: str, style: Style) -> float:
        return lettering.shaped(text, self._typefaces[style.bold]).width * style.size

    def text(
        self,
        text: str,
        at: tuple[float, float],
        room: float,
        style: Style,
        align: Literal["left", "centre", "right"] = "left",
    ) -> float:
        """One line on the baseline, shrunk and then cut to fit its room. Gives its width."""
        text, smallest = text[:_LONGEST_TEXT], style._replace(size=style.size * style.least)
        if self.width_of(text, smallest) > room:
            text = f"{text[: self._fitting(text, room, smallest, '…')].rstrip(' ·,')}…"
        line = lettering.shaped(text, self._typefaces[style.bold])
        size = min(style.size, room / line.width) if line.width else style.size
        x = at[0] - line.width * size * {"left": 0, "centre": 0.5, "right": 1}[align]
        lettering.draw(self._image, line, x * _FINE, at[1] * _FINE, size * _FINE, style.colour)
        return line.width * size

    def in_two(self, text: str, room: float, style: Style) -> tuple[str, str]:
        """What fits on a line, ending with a whole word if it has words; and the rest."""
        end = self._fitting(text[:_LONGEST_TEXT], room, style)
        if end < len(text) and (space := text.rfind(" ", end // 2, end + 1)) > 0:
            end = space
        return text[:end], text[end:].strip()

    def _fitting(self, text: str, room: float, style: Style, ending: str = "") -> int:
        """How many of its characters fit."""
        lengths = range(1, len(text) + 1)
        return bisect_left(
            lengths, True, key=lambda n: self.width_of(text[:n] + ending, style) > room
        )

    def panel(self, box: Box, colour: Colour = PANEL, radius: float = 24) -> None:
        corners = (box.x, box.y, box.x + box.width, box.y + box.height)
        self._pen.rounded_rectangle([round(n * _FINE) for n in corners], radius * _FINE, colour)

    def bar(self, box: Box, fraction: float) -> None:
        self.panel(box, TRACK, box.height / 2)
        if fraction:
            filled = box._replace(width=max(box.width * fraction, box.height))
            self.panel(filled, self.accent, box.height / 2)

    def portrait(self, box: Box, picture: Image.Image, colour: Colour) -> None:
        """The picture on a glow."""
        side = round(min(box.width, box.height) * _FINE)
        glow = Image.radial_gradient("L").point(lambda far: max(1 - far / 180, 0) ** 1.5 * 110)
        corner = (round(box.centre[0] * _FINE - side / 2), round(box.centre[1] * _FINE - side / 2))
        self._image.paste(colour, corner, glow.resize((side, side), Image.Resampling.BILINEAR))
        self._picture(box.inset(side / _FINE * 0.08), picture)

    def _picture(self, box: Box, picture: Image.Image) -> None:
        scale, method = min(box.width / picture.width, box.height / picture.height), "LANCZOS"
        if scale >= 1 and picture.getcolors(_PIXEL_ART_COLOURS):
            scale, method = int(scale), "NEAREST"  # Only a whole factor keeps pixel art crisp.
        width, height = (max(round(side * scale), 1) for side in picture.size)
        picture = picture.resize((width * _FINE, height * _FINE), Image.Resampling[method])
        x, y = round(box.centre[0] - width / 2), round(box.centre[1] - height / 2)
        self._image.paste(picture, (x * _FINE, y * _FINE), picture)
