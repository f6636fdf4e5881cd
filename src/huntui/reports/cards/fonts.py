"""Which of the system's fonts draw a text."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import cast

import uharfbuzz as hb
from PIL import ImageFont

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
# File names of plain faces, the best first. Any other font is tried after them.
_PREFERRED = [
    "segoeui",
    "sfns",
    "helveticaneue",
    "notosans",
    "dejavusans",
    "liberationsans",
    "arial",
    "yugoth[mb]",
    "meiryob?",
    "msyh(bd)?",
    "malgun(bd)?",
    "nirmalab?",
    "leelawui",
    "seguiemj",
    "seguisym",
    "pingfang",
    "hiraginosans.*",
    "applesdgothicneo",
    "applecoloremoji",
    "notosanscjk.*",
    "notocoloremoji",
    "notosans.*",
]
_BOLD = re.compile(r"(?<!semi)(?<!extra)bold$|bd$|(?<=segoeui)b$|(?<=yugoth)b$")
_BOLD_WEIGHT = 700


def system_folders() -> list[Path]:
    """Those of Windows, macOS and Linux. The ones that this system lacks hold no fonts."""
    folders = [
        "$WINDIR/Fonts",
        "$LOCALAPPDATA/Microsoft/Windows/Fonts",
        "/System/Library/Fonts",
        "/Library/Fonts",
        "~/Library/Fonts",
        "/usr/share/fonts",
        "/usr/local/share/fonts",
        "/run/current-system/sw/share/X11/fonts",
        "~/.local/share/fonts",
        "~/.fonts",
    ]
    return [Path(os.path.expandvars(os.path.expanduser(each))) for each in folders]  # noqa: PTH111


class Typeface:
    """One weight of the best font there is, with others for the characters that it lacks."""

    def __init__(self, folders: Iterable[Path], *, bold: bool) -> None:
        files = [
            file
            for folder in folders
            for file in folder.rglob("*")
            # macOS's last resort has every character, each as a box.
            if file.suffix.lower() in _SUFFIXES and file.stem != "LastResort"
        ]
        self._files, self._bold = sorted(files, key=lambda file: _rank(file, bold)), bold
        self._fonts: dict[Path, hb.Font | None] = {}

    @cached_property
    def main(self) -> hb.Font:
        return next(
            (f for f in self._system_fonts() if _had(f, {"a", "1"}) == {"a", "1"}), None
        ) or (self._built_in())

    def fonts_for(self, text: str) -> dict[str, hb.Font]:
        """For each character that any font has. Few fonts are used, so that a name looks even."""
        chosen = dict.fromkeys(_had(self.main, set(text)), self.main)
        while missing := set(text) - chosen.keys():
            best, most = self.main, set[str]()
            for font in self._system_fonts():
                if len(had := _had(font, missing)) > len(most):
                    best, most = font, had
                if most == missing:
                    break
            if not most:
                break
            chosen |= dict.fromkeys(most, best)
        return chosen

    def _system_fonts(self) -> Iterator[hb.Font]:
        for file in self._files:
            if file not in self._fonts:
                self._fonts[file] = None
                with suppress(hb.HarfBuzzError, OSError, UnicodeError):
                    self._fonts[file] = self._font(hb.Blob.from_file_path(file))
            if font := self._fonts[file]:
                yield font

    def _built_in(self) -> hb.Font:
        """Pillow's own, which has little more than English letters."""
        default = cast(ImageFont.FreeTypeFont, ImageFont.load_default(12))
        return self._font(hb.Blob(cast(BytesIO, default.path).getvalue()))

    def _font(self, blob: hb.Blob) -> hb.Font:
        font = hb.Font(hb.Face(blob))
        if self._bold:
            font.set_variations({"wght": _BOLD_WEIGHT})
            if font.get_style_value(hb.StyleTag.WEIGHT) < _BOLD_WEIGHT - 100:
                font.synthetic_bold = (0.02, 0.02, False)
        return font


def _had(font: hb.Font, characters: set[str]) -> set[str]:
    return {each for each in characters if font.get_nominal_glyph(ord(each))}


def _rank(file: Path, bold: bool) -> tuple[bool, int, bool, int, str]:
    name = re.sub(r"\[.*|[\W_]|regular", "", file.stem.lower())
    family = _BOLD.sub("", name)
    place = next(
        (n for n, each in enumerate(_PREFERRED) if re.fullmatch(each, family)), len(_PREFERRED)
    )
    is_slanted = "italic" in name or "oblique" in name
    return is_slanted, place, (family != name) != bold, len(family), name
