"""Checks the store, and mends it."""

from argparse import Namespace

from huntui.cli.options import tracking
from huntui.cli.output import print_report, warn
from huntui.errors import InputError
from huntui.exchange.doubles import doubled_hunts
from huntui.reports.report import Block, Figures, Report
from huntui.store import backups, repair
from huntui.wording import counted


def doctor(args: Namespace) -> None:
    done = _mend(args.restore) if args.restore or args.repair else []
    with tracking() as tracker:
        store = tracker.store
        typos = [*store.take_warnings(), *tracker.catalog.problems(own_only=True)]
        hunts = repair.check(store)
        damage = store.take_warnings()
        problems = [*typos, *damage, *doubled_hunts(tracker)]
        days = [path.stem for path in backups.list_backups(store.paths)]
        rows = [
            ("Data folder", str(store.paths.home)),
            ("Settings", str(store.paths.settings)),
            ("Your games", str(store.paths.games)),
            ("Backups", ", ".join(days) or "none yet"),
        ]
        blocks: list[Block] = [Figures(rows), *done]
        lead = f"{counted(hunts, 'hunt')} checked, and all is well."
        if problems:
            lead = f"{counted(hunts, 'hunt')} checked: {counted(len(problems), 'problem')}."
        if typos:
            blocks.append("Put a mistake in the settings or a game file right with a text editor.")
        if damage:
            blocks.append(
                '"huntui doctor --restore" brings back what the backups hold, and keeps all that '
                'is newer. "--repair" only drops unreadable lines. Both keep the damaged files.'
            )
        data = {
            "home": str(store.paths.home),
            "hunts": hunts,
            "backups": days,
            "problems": problems,
            "mended": done,
        }
        print_report(args, Report("Doctor", lead, blocks, data))
        for problem in problems:
            warn(problem)


def _mend(restore: str | None) -> list[str]:
    with tracking() as tracker, tracker.locked():
        store = tracker.store
        days = [restore] if restore else []
        if restore == "all" and not (days := [p.stem for p in backups.list_backups(store.paths)]):
            raise InputError("There is no backup to restore yet.")
        done = repair.mend(store, days)
        tracker.publish(store.tabs().open)
        store.take_warnings()  # The check that follows finds what is still wrong.
        return done
