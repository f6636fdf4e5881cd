"""The base of the panes that a press does not wait for."""

from collections.abc import Callable
from typing import Generic, TypeVar

from huntui.tui.background import Background
from huntui.tui.widgets.canvas import Canvas, Line, wrapped

T = TypeVar("T")


class SidePane(Canvas, Generic[T]):
    """It works its figures out in the background, and only when what they rest on changes."""

    def __init__(self) -> None:
        super().__init__("pane")
        self._background = Background(self)
        self._basis: tuple[str, object] = ("", None)
        self._figures: T | None = None
        self._problem = ""

    def work_out(self, hunt_id: str, basis: object, work: Callable[[], T]) -> None:
        if hunt_id != self._basis[0]:
            self._use(None)  # Another hunt's figures must not linger.
        if (hunt_id, basis) != self._basis:
            self._basis = (hunt_id, basis)
            self._background.run(lambda _: work(), self._use, lambda why: self._use(None, why))

    def _use(self, figures: T | None, problem: str = "") -> None:
        self._figures, self._problem = figures, problem
        self.on_resize()

    def on_resize(self) -> None:
        width, height = self.size
        if self._figures is not None and width and height:
            self.draw(self.lines_for(self._figures, width, height))
        else:
            self.draw([[(line, "muted")] for line in wrapped(self._problem, width)])

    def lines_for(self, figures: T, width: int, height: int) -> list[Line]:
        raise NotImplementedError
