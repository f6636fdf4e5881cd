"""From a press in the real app to the new count in the overlay's page. It needs Chromium.

python -m benchmarks.overlay
"""

import random
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.app import COUNT, SIZE, make_store
from huntui.store.settings import write_settings
from tests.browser.chromium import page_of
from tests.real_terminal.terminal import HUNTUI, Terminal

PRESSES = 60
SHOWN = "document.getElementById('count')?.innerText"


def main(folder: Path) -> None:
    home, seconds = folder / "home", []
    make_store(home, "sv/wild")
    write_settings(home / "settings.toml", {"stream.folder": "stream"})
    with Terminal(HUNTUI, SIZE, HUNTUI_HOME=str(home)) as terminal:
        terminal.wait_for(COUNT)
        terminal.rest(1)
        with page_of((home / "stream" / "overlay.html").as_uri(), folder / "profile") as page:
            page.wait_for(SHOWN)
            first = int(page.value(SHOWN))
            for count in range(first + 1, first + 1 + PRESSES):
                terminal.rest(random.uniform(0.2, 0.5))  # Out of step with both polls.
                sent = terminal.send(" ")
                page.wait_for(f"{SHOWN} === '{count}'")
                seconds.append(time.perf_counter() - sent)
    print(f"median {median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
