"""A chart in a frame."""

from collections.abc import Callable
from typing import NamedTuple

from huntui.errors import TooLargeError
from huntui.reports.render.drawing import Plot, draw_bars, draw_lines, fit
from huntui.reports.report import Bars, Lines
from huntui.tui.background import PANES, Background, Lane
from huntui.tui.widgets.canvas import Canvas, wrapped


class _Fitted(NamedTuple):
    title: str
    shape: Plot | Lines


class ChartPane(Canvas):
    def __init__(self, lane: Lane = PANES) -> None:
        super().__init__("pane")
        self._make: Callable[[], Bars | Lines] | None = None
        self._is_quick = True
        self._hint = ""
        self._fitted: _Fitted | None = None
        self._background = Background(self, lane)

    def show(
        self, make: Callable[[], Bars | Lines] | None, *, is_quick: bool = False, hint: str = ""
    ) -> None:
        """What is not quick is worked out in the background, while the old chart stays up."""
        self._make, self._is_quick, self._hint = make, is_quick, hint
        self._fit()

    def on_resize(self) -> None:
        self._fitted = None
        self._fit()

    def _fit(self) -> None:
        make, (width, height) = self._make, self.size
        self._background.cancel()
        if not (make and width and height):
            self._say("")
            return

        def fitted(_: object = None) -> _Fitted:
            chart = make()
            return _Fitted(
                chart.title, chart if isinstance(chart, Lines) else fit(chart, width, height)
            )

        if not self._is_quick:
            self._background.run(fitted, self._use, self._say)
            return
        try:
            self._use(fitted())
        except TooLargeError as error:
            self._say(str(error))

    def _use(self, fitted: _Fitted) -> None:
        title, shape = fitted
        self.entitle(title, " · ".join(filter(None, [shape.axis, self._hint])))
        if not self._fitted or shape != self._fitted.shape:
            self.draw(
                draw_lines(shape, *self.size) if isinstance(shape, Lines) else draw_bars(shape)
            )
        self._fitted = fitted

    def _say(self, text: str) -> None:
        self._fitted = None
        self.entitle("")
        self.draw([[(line, "muted")] for line in wrapped(text, self.size.width)])
