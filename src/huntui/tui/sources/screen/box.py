"""The screen on which a box is drawn on a frozen frame, with a magnified view of its inside."""

import time
from collections.abc import Callable, Sequence

from PIL import Image
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.geometry import Offset, Region, clamp

from huntui.errors import HuntuiError
from huntui.live.news import Notice
from huntui.live.sources.screen.recent import Frame
from huntui.store.settings import Part
from huntui.tui.sources.screen.frame_view import FrameView
from huntui.tui.styles import SCREEN_STYLES
from huntui.tui.widgets.bars import Clickable, KeyBar, KeyHint, NoticeBar
from huntui.tui.widgets.canvas import Canvas, Line, wrapped
from huntui.tui.widgets.closable import ClosableScreen

_SMALLEST = 8  # Pixels.
_STEPS_ACROSS = 64
_FINE_STEP = 2
_LEAP = 10  # Frames.
_ARROWS = {"left": "-1, 0", "right": "1, 0", "up": "0, -1", "down": "0, 1"}


class BoxScreen(ClosableScreen):
    """`done` is given the frame and the box. If it refuses them, the screen stays open."""

    CSS_PATH = SCREEN_STYLES
    BINDINGS = [
        Binding("escape", "dismiss"),
        Binding("enter", "confirm"),
        Binding("f", "toggle_fine"),
        Binding("comma", "wind(-1)"),
        Binding("full_stop", "wind(1)"),
        Binding("less_than_sign,pageup", f"wind(-{_LEAP})"),
        Binding("greater_than_sign,pagedown", f"wind({_LEAP})"),
        Binding("e", "earlier_encounter"),
        *(Binding(key, f"move({way})") for key, way in _ARROWS.items()),
        # Not every terminal tells of shift with an arrow.
        *(
            Binding(f"shift+{key},{letter}", f"stretch({way})")
            for letter, (key, way) in zip("adws", _ARROWS.items(), strict=True)
        ),
    ]

    def __init__(
        self,
        title: str,
        advice: str,
        frames: Sequence[Frame],
        start: Part,
        done: Callable[[Image.Image, Region], None],
        moments: Sequence[float] = (),
    ) -> None:
        """It opens on the latest of the `moments`, which are those of encounters."""
        super().__init__()
        self._title, self._advice, self._frames, self._done = title, advice, frames, done
        self._frozen_at = time.monotonic()
        self._encounters = sorted({self._nearest(each) for each in moments})
        self._index = self._encounters[-1] if self._encounters else len(frames) - 1
        self._picture = frames[self._index].picture()
        sides = self._picture.size * 2
        self._box = Region(*(round(a * b) for a, b in zip(start, sides, strict=True)))
        self._anchor: Region | None = None  # Where the mouse went down.
        self._is_fine = False
        self._whole = FrameView(id="whole")
        self._inside = FrameView(id="inside", classes="pane")
        self._guide, self._notice_bar, self._key_bar = Canvas("pane"), NoticeBar(), KeyBar()

    def _nearest(self, seconds: float) -> int:
        return min(range(len(self._frames)), key=lambda n: abs(self._frames[n].seconds - seconds))

    def compose(self) -> ComposeResult:
        yield Horizontal(self._whole, self._guide, id="top")
        yield self._inside
        yield self._notice_bar
        yield self._key_bar

    def on_resize(self) -> None:
        self.call_after_refresh(self._place, self._box)

    def _place(self, box: Region) -> None:
        """Shows the box, kept within the picture."""
        wide, high = self._picture.size
        width, height = min(max(box.width, _SMALLEST), wide), min(max(box.height, _SMALLEST), high)
        x, y = clamp(box.x, 0, wide - width), clamp(box.y, 0, high - height)
        self._box = Region(x, y, width, height)
        self._whole.show(self._picture, box=self._box)
        self._inside.show(self._picture.crop(self._box.corners))
        self._inside.entitle("Inside the box")
        self._guide.entitle(self._title, self._when())
        self._guide.draw(self._guide_lines())
        self._notice_bar.show(Notice())
        self._notice_bar.display = False
        self._key_bar.show(self._keys())

    def _when(self) -> str:
        if len(self._frames) == 1:
            return ""
        ago = f"{self._frozen_at - self._frames[self._index].seconds:,.1f} s ago"
        return f"a count, {ago}" if self._index in self._encounters else ago

    def _guide_lines(self) -> list[Line]:
        keys = {"drag": "draws the box", "arrows": "move it", "w a s d": "change its size"}
        if self._frames[1:]:
            keys |= {", .": "a frame back, or on", "< >": "2 s back, or on"}
        advice = wrapped(self._advice, self._guide.size.width)
        return [
            *([(line, "text")] for line in advice),
            [],
            *([(f"{key:<8}", "key"), (words, "muted")] for key, words in keys.items()),
        ]

    def _keys(self) -> list[KeyHint]:
        earlier = [KeyHint("e", "Earlier encounter", "earlier_encounter")]
        return [
            KeyHint("enter", "Use this box", "confirm", 1),
            KeyHint("f", "Large steps" if self._is_fine else "Fine steps", "toggle_fine"),
            *(earlier if self._encounters else []),
            KeyHint("esc", "Cancel", "dismiss"),
        ]

    @property
    def _step(self) -> int:
        return _FINE_STEP if self._is_fine else max(self._picture.width // _STEPS_ACROSS, 1)

    def action_move(self, across: int, down: int) -> None:
        self._place(self._box.translate(Offset(across, down) * self._step))

    def action_stretch(self, across: int, down: int) -> None:
        grown = self._box.grow((0, across * self._step, down * self._step, 0))
        self._place(grown.clip(*self._picture.size))

    def action_toggle_fine(self) -> None:
        self._is_fine = not self._is_fine
        self._place(self._box)

    def action_wind(self, frames: int) -> None:
        self._index = clamp(self._index + frames, 0, len(self._frames) - 1)
        self._picture = self._frames[self._index].picture()
        self._place(self._box)

    def action_earlier_encounter(self) -> None:
        """After the earliest comes the latest again."""
        if earlier := [n for n in self._encounters if n < self._index] or self._encounters:
            self.action_wind(earlier[-1] - self._index)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._whole.region.contains_point(event.screen_offset):
            self._anchor = self._whole.pixels_under(event.screen_offset)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._anchor and event.button:
            self._place(self._anchor.union(self._whole.pixels_under(event.screen_offset)))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """A drag ends, or a click takes the box there."""
        if anchor := self._anchor:
            self._anchor, here = None, self._whole.pixels_under(event.screen_offset)
            moved = Region(*here.offset, *self._box.size)
            self._place(moved if here == anchor else anchor.union(here))

    def action_confirm(self) -> None:
        if not self.is_active:
            return
        try:
            self._done(self._picture, self._box)
        except HuntuiError as error:
            self._notice_bar.display = True
            self._notice_bar.show(Notice(str(error), "warning"))
        else:
            self.dismiss()

    async def on_clickable_chosen(self, event: Clickable.Chosen) -> None:
        await self.run_action(event.action)
