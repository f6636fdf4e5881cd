"""The two style sheets. The first frame waits only for the smaller."""

from pathlib import Path

APP_STYLES = Path(__file__).with_name("app.tcss")  # The hunt screen, and what all screens share.
SCREEN_STYLES = Path(__file__).with_name("screens.tcss")  # Each other screen's `CSS_PATH`.
