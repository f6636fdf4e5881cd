"""A count in large figures, at the biggest size that fits."""

from functools import cache

# Five rows of pixels each, and a sixth for the comma's tail.
_FONT = {
    "0": "### #.# #.# #.# ###",
    "1": "##. .#. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    ":": ". # . # .",
    ",": ".. .. .. .. .# #.",
}
_HALVES = {("#", "#"): "█", ("#", "."): "▀", (".", "#"): "▄", (".", "."): " "}


def big_digits(text: str, width: int, height: int) -> list[str]:
    """No rows if even the smallest size does not fit."""
    for scale in (4, 2, 1):
        glyphs = [_glyph(character, scale) for character in text]
        rows = [(" " * scale).join(row) for row in zip(*glyphs, strict=True)]
        if len(rows) <= height and len(rows[0]) <= width:
            return rows
    return []


@cache
def _glyph(character: str, scale: int) -> list[str]:
    rows = ["".join(pixel * scale for pixel in row) for row in _FONT[character].split()]
    rows += ["." * len(rows[0])] * (6 - len(rows))
    rows = [row for row in rows for _ in range(scale)]
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(map(_HALVES.__getitem__, zip(*pair, strict=True))) for pair in pairs]
