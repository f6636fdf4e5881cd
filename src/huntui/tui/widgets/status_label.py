"""How the sync or a followed file stands, beside the tabs. A click does its action."""

from huntui.live.news import Status
from huntui.tui.widgets.bars import Clickable
from huntui.tui.widgets.canvas import width_of


class StatusLabel(Clickable):
    def __init__(self, action: str) -> None:
        super().__init__()
        self._action, self._status = action, Status()

    def show(self, status: Status) -> None:
        if status != self._status:
            words, is_trouble = self._status = status
            line = [(f"! {words} ", "warning") if is_trouble else (f"{words} ", "muted")]
            self.display, self.styles.width = bool(words), width_of(line)
            self._draw_pieces([(line, self._action, "")])
