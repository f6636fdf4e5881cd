"""A boss's log from RuneLite's Loot Logger: a line of JSON for each kill."""

from collections import defaultdict
from functools import partial
from pathlib import Path

from huntui.exchange.checked_file import CheckedFile
from huntui.exchange.file_kinds import Incoming
from huntui.exchange.kills.boss_hunts import BossLog, hunt_imports
from huntui.exchange.kills.kill import LoggedKill, boss_name
from huntui.exchange.kills.log_lines import digest, is_loot_log, kill_in, lines_of
from huntui.exchange.kills.new_kills import by_id
from huntui.exchange.limits import MOST_HUNTS, MOST_KILLS, check_amount
from huntui.hunt.origin import Origin


def read_loot_log(incoming: Incoming) -> CheckedFile | None:
    text, path, preset, remarks = (
        incoming.text,
        incoming.path,
        incoming.choices.preset,
        incoming.remarks,
    )
    if not is_loot_log(text):
        return None
    lines = lines_of(text)
    check_amount(len(lines), MOST_KILLS, "lines")
    kills: defaultdict[str, list[LoggedKill]] = defaultdict(list)
    seen = set[str]()
    for number, line in enumerate(lines, 1):
        if kill := kill_in(line):
            if kill.number and kill.digest in seen:
                remarks.skip("It repeats an earlier line.", f"Line {number}")
            else:
                seen.add(kill.digest)
                kills[boss_name(kill.boss)].append(kill)
        elif line.strip() and number == len(lines):
            remarks.skip("The last line is unfinished. A later import will take it.")
        elif line.strip():
            remarks.skip("It is damaged, or is not a kill.", f"Line {number}")
    check_amount(len(kills), MOST_HUNTS, "bosses")
    logs = [BossLog(by_id(each), _origin(boss, path), preset) for boss, each in kills.items()]
    return CheckedFile("a Loot Logger log", partial(hunt_imports, logs), uses_preset=True)


def _origin(boss: str, path: Path) -> Origin:
    """Only a digest is saved, as an account's folder may be named after its login."""
    parts = path.resolve().parts
    folders = [part.casefold() for part in parts[-4:-2]]
    if "loots" in folders:  # loots/ACCOUNT/TYPE/BOSS.log; early logs had no TYPE.
        return Origin(
            "boss", boss, account=digest(parts[-4:][folders.index("loots") + 1].casefold())
        )
    return Origin("boss", boss, file=digest("/".join(parts)))
