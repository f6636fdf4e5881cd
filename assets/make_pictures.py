"""Draws the README's picture from the real app, in a pseudo-terminal.

python -m assets.make_screenshot   (needs the dev extra, and the font DejaVu Sans Mono)
"""

import tempfile
from datetime import timedelta
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

from huntui.catalog.odds import Recipe
from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks
from huntui.hunt.editing.odds_edits import set_odds
from huntui.store.store import Store
from huntui.tracker import Tracker, local_now
from tests.real_terminal.terminal import Terminal

SIZE = (100, 34)
CELL = (12, 24)
BLOCKS = {"▀": (0, 4)} | {block: (7 - index, 8) for index, block in enumerate("▁▂▃▄▅▆▇█")}


def hunt_for_a_while(home: Path) -> None:
    now = local_now() - timedelta(seconds=20 * 1676)
    tracker = Tracker(Store(home), lambda: now)
    recipe = Recipe("sv/outbreak", (("cleared", "60"),))
    hunt = tracker.create("Ralts", tracker.catalog.odds(recipe))
    for name, preset in (("Furina", "genshin/character"), ("Vorki", "osrs/vorki")):
        tracker.create(name, tracker.catalog.odds(Recipe(preset)))
    for attempt in range(1, 1677):
        now += timedelta(seconds=20)
        tracker.change(hunt.id, edits.press)
        if attempt == 900:
            tracker.change(
                hunt.id, set_odds(tracker.catalog, recipe.with_modifiers({"charm": "on"}))
            )
        if attempt == 1264:
            tracker.change(hunt.id, add_marks([NewMark("phase", note="Lechonk")]))
    tracker.arrange_tabs(lambda tabs: tabs.showing(hunt.id))
    tracker.store.close()


def picture(screen: pyte.Screen) -> Image.Image:
    width, height = CELL
    image = Image.new("RGB", (screen.columns * width, screen.lines * height))
    pen = ImageDraw.Draw(image)
    fonts = [ImageFont.truetype(f"DejaVuSansMono{style}.ttf", 20) for style in ("", "-Bold")]
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, x, y = screen.buffer[row][column], column * width, row * height
            ink, paper = (f"#{c}" if len(c) == 6 else "black" for c in (cell.fg, cell.bg))
            ink, paper = (paper, ink) if cell.reverse else (ink, paper)
            pen.rectangle((x, y, x + width, y + height), paper)
            if cell.data in BLOCKS:  # Terminals draw these to fill the cell, too.
                top, bottom = (y + eighths * height // 8 for eighths in BLOCKS[cell.data])
                pen.rectangle((x, top, x + width, bottom), ink)
            else:
                pen.text((x, y), cell.data, ink, fonts[cell.bold])
    return image


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        hunt_for_a_while(Path(folder))
        with Terminal(size=SIZE, HUNTUI_HOME=folder) as terminal:
            terminal.wait_for("When hunters find it")
            terminal.rest(0.5)
            picture(terminal.screen).save(Path(__file__).with_name("screenshot.png"), optimize=True)
