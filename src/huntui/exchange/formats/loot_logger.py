"""A boss's log from RuneLite's Loot Logger: a line of JSON for each kill."""

import re
from collections import defaultdict
from functools import lru_cache, partial
from hashlib import blake2b
from pathlib import Path

import msgspec

from huntui.exchange.checked_file import CheckedFile, Remarks
from huntui.exchange.kills.boss_hunts import ACCOUNT, BossLog, hunt_imports
from huntui.exchange.kills.kill import Kill, boss_name
from huntui.exchange.limits import MOST_HUNTS, MOST_KILLS, check_amount

_LONGEST_LINE = 20_000
_RECORD_START = re.compile(r'\{"name"')
# All that a log holds while its first line is being written.
_FIRST_WORDS = re.compile(r'\{"name":"[^"\n]*("(,"(level|killCount)".*|,?"?\w*))?')


class _Item(msgspec.Struct):
    name: str = ""
    quantity: int = 1


class _Record(msgspec.Struct, rename="camel"):
    name: str
    drops: list[_Item]
    kill_count: int | None = None
    date: object = None


_decode = msgspec.json.Decoder(_Record, strict=False).decode


def is_loot_log(text: str) -> bool:
    start = text[:_LONGEST_LINE].lstrip()
    first_lines = (line for line in start.split("\n", 5)[:5] if line.startswith("{"))
    return any(map(_kill_in, first_lines)) or bool(_FIRST_WORDS.fullmatch(start))


def read_loot_log(text: str, path: Path, preset: str, remarks: Remarks) -> CheckedFile | None:
    if not is_loot_log(text):
        return None
    lines = text.rstrip("\x1a").split("\n")
    check_amount(len(lines), MOST_KILLS, "lines")
    kills: defaultdict[str, list[Kill]] = defaultdict(list)
    seen = set[str]()
    for number, line in enumerate(lines, 1):
        if kill := _kill_in(line):
            if kill.count and kill.key in seen:
                remarks.skip("It repeats an earlier line.", f"Line {number}")
            else:
                seen.add(kill.key)
                kills[boss_name(kill.boss)].append(kill)
        elif line.strip() and number == len(lines):
            remarks.skip("The last line is unfinished. A later import will take it.")
        elif line.strip():
            remarks.skip("It is damaged, or is not a kill.", f"Line {number}")
    check_amount(len(kills), MOST_HUNTS, "bosses")
    logs = [BossLog(each, _origin(path), preset) for each in kills.values()]
    return CheckedFile("a Loot Logger log", partial(hunt_imports, logs))


@lru_cache(maxsize=100_000)
def _kill_in(line: str) -> Kill | None:
    """Kept, so that following a long log decodes only its new lines."""
    if len(line) > _LONGEST_LINE:
        return None
    # After a crash, the next kill is written straight after the half of a line.
    for start in (0, *(found.start() for found in _RECORD_START.finditer(line, 1))):
        try:
            record = _decode(line[start:])
        except (ValueError, msgspec.DecodeError, RecursionError):
            continue
        return _kill(record) if boss_name(record.name) else None
    return None


def _kill(record: _Record) -> Kill:
    count = max(record.kill_count or 0, 0)
    date = record.date.strip() if isinstance(record.date, str) else ""
    loot = tuple((item.name, item.quantity) for item in record.drops)
    # Not the prices, nor the date's words and spaces: they change when a log is written again.
    key = _digest(repr((count, re.findall(r"[0-9]+", date), sorted(loot))))
    return Kill(record.name, key, count, date, loot)


def _origin(path: Path) -> str:
    """Only a digest is saved, as an account's folder may be named after its login."""
    parts = path.resolve().parts
    folders = [part.casefold() for part in parts[-4:-2]]
    if "loots" in folders:  # loots/ACCOUNT/TYPE/BOSS.log; early logs had no TYPE.
        return ACCOUNT + _digest(parts[-4:][folders.index("loots") + 1].casefold())
    return "file:" + _digest("/".join(parts))


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=6).hexdigest()
