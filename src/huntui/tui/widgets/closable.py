"""The base of every screen that opens over the hunt screen."""

from textual.await_complete import AwaitComplete
from textual.screen import Screen


class ClosableScreen(Screen[None]):
    """A screen that closes once, however many clicks ask it to."""

    def dismiss(self, result: None = None) -> AwaitComplete:
        # Textual's own closes whichever screen is on top, and crashes on the last.
        return super().dismiss() if self.is_active else AwaitComplete()
