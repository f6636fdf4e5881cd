"""The base of every screen that opens over the hunt screen."""

from textual.await_complete import AwaitComplete
from textual.events import Resize
from textual.screen import Screen


class ClosableScreen(Screen[None]):
    """A screen that closes once, however many clicks ask it to."""

    def dismiss(self, result: None = None) -> AwaitComplete:
        # Textual's own closes whichever screen is on top, and crashes on the last.
        return super().dismiss() if self.is_active else AwaitComplete()

    def on_screen_resume(self) -> None:
        """Passes on a resize that the screens beneath missed while they were deeper down.

        Or each change in one of them would cut this screen's next paint to the old size.
        """
        size = self.app.size
        if any(screen.outer_size != size for screen in self.app.screen_stack[:-1]):
            self.post_message(Resize(size, size))
