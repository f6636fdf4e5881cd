"""The least Textual app that counts on the space bar. Every speed is measured against it."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Floor(App[None]):
    BINDINGS = [("space", "add")]
    count = 0

    def compose(self) -> ComposeResult:
        yield Static(f" {self.count:,} attempts")

    def action_add(self) -> None:
        self.count += 1
        self.query_one(Static).update(f" {self.count:,} attempts")


if __name__ == "__main__":
    Floor().run()
