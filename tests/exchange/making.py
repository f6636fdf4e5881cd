"""Builds the files that the tests import."""

import io
import json
from datetime import datetime, timedelta
from pathlib import Path

import openpyxl

SAMPLES = Path(__file__).parent / "samples"
START = datetime.fromisoformat("2024-07-05 12:00:00")
ITEMS = {
    ".": ("15301", "Raven Bow", "3"),
    "F": ("10000089", "Furina", "5"),
    "Q": ("10000035", "Qiqi", "5"),
}


def records(pulls, each_second=1, start=START, gacha_type="301"):
    """From a letter for each pull, as in ITEMS. Pulls, or groups of them, are a minute apart."""
    return [
        {
            "gacha_type": gacha_type,
            "time": str(start + timedelta(minutes=index // each_second)),
            "id": str(95 + index),
            **dict(zip(("item_id", "name", "rank_type"), ITEMS[letter], strict=True)),
        }
        for index, letter in enumerate(pulls)
    ]


def uigf(pulls, uid="800000001", **info):
    return {"info": {"uid": uid, "uigf_version": "v3.0", **info}, "list": pulls}


def uigf4(key, pulls, zone=8):
    return {"info": {"version": "v4.1"}, key: [{"uid": 800000001, "timezone": zone, "list": pulls}]}


def workbook(sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def wish_rows(pulls, header=("time", "name", "type", "rarity", "total", "within pity")):
    rows = [[p["time"], p["name"], "", int(p["rank_type"]), n, 1] for n, p in enumerate(pulls, 1)]
    return [header, *rows]


def as_bytes(content):
    if isinstance(content, dict):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def files_in(home):
    return {path.name: path.read_bytes() for path in (home / "hunts").glob("*.jsonl")}
