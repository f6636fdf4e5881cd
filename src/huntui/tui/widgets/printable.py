"""The filter through which every painted line passes, so that no text can steer the terminal."""

import re

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from huntui.wording import UNPRINTABLE


class _Printable(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each if each.text.isprintable() else _cleaned(each) for each in segments]


def _cleaned(segment: Segment) -> Segment:
    """The line is laid out already, so each character keeps its width. Most have none."""
    text = re.sub(UNPRINTABLE, lambda match: "\ufffd" * cell_len(match[0]), segment.text)
    return Segment(text, segment.style)


PRINTABLE = _Printable()
