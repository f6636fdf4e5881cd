"""Lines of a Loot Logger log."""

import json
from datetime import datetime, timedelta

START = datetime.fromisoformat("2026-02-01T09:00:00")


def line(number, *items, boss="General Graardor", **fields):
    """The Nth kill, three minutes after the one before. An item may come with its quantity."""
    at = START + timedelta(minutes=3 * number)
    loot = [("Coins", 1000 + number), *((i, 1) if isinstance(i, str) else i for i in items)]
    record = {
        "name": boss,
        "level": 624,
        "killCount": number,
        "type": "NPC",
        "drops": [{"name": name, "id": 1, "quantity": n, "price": 1} for name, n in loot],
        "date": f"{at:%b} {at.day}, {at:%Y, %I:%M:%S %p}",
    }
    return json.dumps(record | fields, separators=(",", ":"), ensure_ascii=False) + "\n"


def lines(first, last, drops=None, **fields):
    drops = drops or {}
    return "".join(line(n, *drops.get(n, ()), **fields) for n in range(first, last + 1))


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(text)
