"""A store in which every text of the saves and of a game file holds an escape sequence."""

import re

# It would set the terminal's title, blink, and turn the line round.
ESCAPES = "\x1b]0;x\x07\x9b5m\u202e"
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
HUNTS = ("Flat", "Banner", "Lair", "Typed")

_MARK = "zq"  # Commands refuse some escapes, so these letters hold their places until the end.
_GAME = """
title = "Gamezq"
attempt = "pullzq"
attempts = "pullszq"
currency = "Gemszq"
cost = 100
source = "Pagezq"
confidence = "published"
[modifiers.ring]
title = "Ringzq"
minutes = 60
[modifiers.meal]
title = "Mealzq"
choices = ["soupzq"]
[methods.flat]
title = "Flatzq"
note = "Notezq"
hit = "hitzq"
odds = { kind = "rolls", base = 200, extra = { ring = 2, meal = { "soupzq" = 1 } } }
[methods.banner]
title = "Bannerzq"
odds = { kind = "ramp", rate = "1%", rises = { 50 = "8%" } }
hard_pity = 60
featured = "50%"
[methods.lair]
title = "Lairzq"
slots = { "Swordzq" = "1/100", "Scalezq" = "1/40" }
items = { "Petzq" = "1/1000" }
"""
_HIT = "--name Namezq --note Notezq"
_COMMANDS = (
    "new Flatzq --preset own/flat --with ring --with meal=soupzq --copies 3 --start 20",
    f"found {_HIT}",
    "add 9",
    "phase --note Notezq",
    "set --notes Noteszq",
    "new Bannerzq --preset own/banner --copies 3 --start 20",
    f"phase {_HIT}",
    "add 9",
    "new Lairzq --preset own/lair --start 20",
    "found --name Swordzq --note Notezq",
    "new Typedzq --rate 1/50 --unit tryzq --start 20",
    "link Flatzq Typedzq",
)


def fill_with_escapes(huntui, home):
    """Gives the ids of the hunts, which are in the first four tabs."""
    game = home / "games" / "own.toml"
    game.parent.mkdir(parents=True)
    game.write_text(_GAME, "utf-8")
    for command in _COMMANDS:
        huntui(command)
    written = "".join(c if c.isprintable() else f"\\u{ord(c):04x}" for c in ESCAPES)
    for path in (game, *home.glob("hunts/*.jsonl")):
        path.write_text(path.read_text("utf-8").replace(_MARK, written), "utf-8")
    ids = {hunt["name"]: hunt["id"] for hunt in huntui.json("list")}
    return [ids[name + ESCAPES] for name in HUNTS]
