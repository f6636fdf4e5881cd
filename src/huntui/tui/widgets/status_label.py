"""When the app last synced, beside the tabs. A click syncs now."""

from huntui.tui.syncing import SyncStatus
from huntui.tui.widgets.bars import Clickable
from huntui.tui.widgets.canvas import width_of


class SyncLabel(Clickable):
    def __init__(self) -> None:
        super().__init__()
        self._status = SyncStatus()

    def show(self, status: SyncStatus) -> None:
        if status != self._status:
            words, is_trouble = self._status = status
            line = [(f"! {words} ", "warning") if is_trouble else (f"{words} ", "muted")]
            self.display, self.styles.width = bool(words), width_of(line)
            self._draw_pieces([(line, "sync", "")])
