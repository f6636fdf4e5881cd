"""Draws the README's pictures: the real app in a pseudo-terminal, and a card.

python -m assets.make_pictures   (needs the dev extra, and the font DejaVu Sans Mono)
"""

import tempfile
from datetime import timedelta
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

from huntui.catalog.odds import Recipe
from huntui.exchange.cards import save_card
from huntui.hunt.editing import edits
from huntui.hunt.editing.marking import NewMark, add_marks
from huntui.pictures.choosing import set_picture
from huntui.store.store import Store
from huntui.tracker import Tracker, local_now
from tests.real_terminal.terminal import Terminal

SIZE = (124, 36)
OVERVIEW_SIZE = (124, 16)
CELL = (12, 24)
BLOCKS = {"▀": (0, 4)} | {block: (7 - index, 8) for index, block in enumerate("▁▂▃▄▅▆▇█")}
HERE = Path(__file__).parent
# Drawn for this page, so it is as free as the code.
ACORN = """
.........ss.......
........ss........
....ccccsccccc....
..ccCcCcCcCcCccc..
.cCcCcCcCcCcCcccc.
cCcCcCcCcCcCcCcccc
cccccccccccccccccc
.ssssssssssssssss.
..nNNnnnnnnnnnnd..
..nNNnnnnnnnnnnd..
..nNnnnnnnnnnnnd..
..nNnnnnnnnnnndd..
...nnnnnnnnnnnd...
...nnnnnnnnnndd...
....nnnnnnnndd....
.....nnnnnddd.....
.......nddd.......
........dd........
"""
INKS = {
    "s": "#5b3a21",
    "c": "#8a5a33",
    "C": "#b07d4b",
    "n": "#f0a13a",
    "N": "#ffe2a3",
    "d": "#c4731f",
}
DAYS = (900, 1500, 0, 1200, 2100, 1700, 0, 600, 1400, 1900, 1100, 0, 2300, 412)
PHASES = {4199: "Zigzagoon", 4839: "Wurmple", 12_890: "Poochyena"}
# One of each other kind, with its attempts and marks in order.
OTHER_HUNTS = (
    ("Furina", "genshin/character", (78, NewMark("phase", name="Diluc"), 41)),
    ("Graardor", "osrs/graardor", (212, NewMark("find", name="Bandos boots"), 488)),
    ("Shinx", "bdsp/radar", (17, NewMark("break"), 32)),
    ("Ralts", "sv/wild", (1204, NewMark("find"))),
)


def draw_acorn(path: Path) -> None:
    rows = ACORN.split()
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, ink in enumerate(row):
            ImageDraw.Draw(image).point((x, y), INKS.get(ink, "#00000000"))
    image.save(path)


def hunt_for_a_while(home: Path) -> str:
    """Gives the id of the hunt in front."""
    today = local_now()
    now = today - timedelta(days=len(DAYS))
    tracker = Tracker(Store(home), lambda: now)
    draw_acorn(acorn := home / "acorn.png")
    odds = tracker.catalog.odds(Recipe("rse/wild", share="1%"))
    details = edits.describe(notes="Route 102, by the pond.")
    hunt = tracker.create("Seedot", odds, details, set_picture(tracker.store.paths, str(acorn)))
    for name, preset, steps in OTHER_HUNTS:
        other = tracker.create(name, tracker.catalog.odds(Recipe(preset)))
        for step in steps:
            edit = edits.add(step, "typed") if isinstance(step, int) else add_marks([step])
            tracker.change(other.id, edit)
    for days_ago, attempts in zip(reversed(range(len(DAYS))), DAYS, strict=True):
        now = today - timedelta(days=days_ago, seconds=18 * attempts)
        for _ in range(attempts):
            now += timedelta(seconds=18)
            if name := PHASES.get(tracker.change(hunt.id, edits.press).hunt.total):
                tracker.change(hunt.id, add_marks([NewMark("phase", name=name)]))
    tracker.arrange_tabs(lambda tabs: tabs.showing(hunt.id))
    tracker.store.close()
    return hunt.id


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
    return image.quantize(method=Image.Quantize.MAXCOVERAGE)  # A palette halves the file.


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        hunt_id = hunt_for_a_while(Path(folder))
        with Terminal(size=SIZE, HUNTUI_HOME=folder) as terminal:
            terminal.wait_for("Poochyena")
            terminal.rest(3)
            picture(terminal.screen).save(HERE / "screenshot.png", optimize=True)
        with Terminal(size=OVERVIEW_SIZE, HUNTUI_HOME=folder) as terminal:
            terminal.wait_for("Seedot")
            terminal.send("o")
            terminal.wait_for("Overview")
            terminal.rest(2)
            picture(terminal.screen).save(HERE / "overview.png", optimize=True)
        tracker = Tracker(Store(Path(folder)))
        found = tracker.change(hunt_id, edits.press, add_marks([NewMark("find")])).hunt
        save_card(HERE / "card.png", tracker, found, overwrite=True)
