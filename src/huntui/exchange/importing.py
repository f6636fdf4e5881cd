"""An import: read and check the whole file, show what it will do, and only then write."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from huntui.errors import InputError, naming
from huntui.exchange.checked_file import Contents, Remarks, Step, some_of
from huntui.exchange.file_kinds import read_document
from huntui.exchange.formats.counter_text import read_counter
from huntui.exchange.formats.full_export import read_backup
from huntui.exchange.formats.hunt_sheet import read_hunt_sheets
from huntui.exchange.formats.paimon_moe import read_paimon_moe
from huntui.exchange.formats.uigf import read_uigf
from huntui.exchange.formats.wish_sheets import read_wish_sheets
from huntui.exchange.tables.sheets import text_sheet
from huntui.reports.report import Block, Cell, Figures, Progress, Report, Table, amount, no_progress
from huntui.tracker import Tracker
from huntui.wording import counted

_JSON_READERS = (read_backup, read_uigf, read_paimon_moe)


@dataclass(frozen=True)
class ImportPlan:
    path: Path
    contents: Contents
    file_remarks: Remarks  # Those that hold whatever is in the store.
    steps: Sequence[Step]
    remarks: Remarks

    @property
    def has_changes(self) -> bool:
        return any(step.write for step in self.steps)

    def report(self) -> Report:
        """The preview."""
        return _report(self, is_done=False)


def plan_import(path: Path, tracker: Tracker, progress: Progress = no_progress) -> ImportPlan:
    """Writes nothing."""
    remarks = Remarks()
    progress(0)
    with naming(path.name):
        contents = _read(path, tracker, remarks, progress)
        progress(0.8)
        plan = _planned(path, contents, remarks, tracker)
    progress(1)
    return plan


def apply_import(plan: ImportPlan, tracker: Tracker, progress: Progress = no_progress) -> Report:
    """If it is cancelled or killed, the same import does the rest."""
    progress(0)
    with tracker.locked():
        # Planned again under the lock, as the store may have changed since the preview.
        plan = _planned(plan.path, plan.contents, plan.file_remarks, tracker)
        writes = [step.write for step in plan.steps if step.write]
        for done, write in enumerate(writes):
            progress(done / len(writes))
            write()
    return _report(plan, is_done=True)


def _read(path: Path, tracker: Tracker, remarks: Remarks, progress: Progress) -> Contents:
    document = read_document(path, lambda share: progress(share * 0.5))
    progress(0.5)
    if isinstance(document, dict):
        for read in _JSON_READERS:
            if contents := read(document, remarks):
                return contents
        raise InputError("It is JSON, but not a huntui backup, UIGF, SRGF or a paimon.moe backup.")
    if isinstance(document, str):
        if contents := read_counter(document, path.stem, tracker.catalog, remarks):
            return contents
        document = [text_sheet(document)]
    contents = read_wish_sheets(document, remarks)
    if contents := contents or read_hunt_sheets(document, tracker.catalog, remarks):
        return contents
    raise InputError(
        "It is no counter file, gacha history or table of hunts. "
        'A table needs headings such as "Name" and "Count".'
    )


def _planned(path: Path, contents: Contents, said: Remarks, tracker: Tracker) -> ImportPlan:
    remarks = deepcopy(said)
    steps = list(contents.steps(tracker, remarks))
    new = [step.name for step in steps if step.action == "create"]
    names = Counter(name.casefold() for name in (*new, *(hunt.name for hunt in tracker.hunts())))
    if shared := [name for name in new if names[name.casefold()] > 1]:
        remarks.assume(f"Hunts that share a name are separate hunts: {some_of(shared)}.")
    return ImportPlan(path, contents, said, steps, remarks)


def _report(plan: ImportPlan, is_done: bool) -> Report:
    steps, remarks = plan.steps, plan.remarks
    actions = Counter(step.action for step in steps)
    verbs = ("created", "updated") if is_done else ("would create", "would update")
    changes = [
        f"{verb} {counted(number, 'hunt')}"
        for verb, number in zip(verbs, (actions["create"], actions["update"]), strict=True)
        if number
    ]
    outcome = f"It {' and '.join(changes)}." if changes else "It has nothing to add."
    rows: list[list[str | Cell]] = [
        [step.name, _odds_words(step), amount(step.total), step.words] for step in steps
    ]
    blocks: list[Block] = [Table("", ("Hunt", "Odds", "Total", "Change"), rows)] if rows else []
    for title, sentences in (("Assumed", remarks.assumed), ("Skipped", remarks.skipped)):
        blocks += [Figures([("-", each) for each in sentences], title)] if sentences else []
    data = {
        "format": plan.contents.format,
        "written": is_done and plan.has_changes,
        "created": actions["create"],
        "updated": actions["update"],
        "hunts": [_step_data(step) for step in steps],
        "assumed": remarks.assumed,
        "skipped": remarks.skipped,
    }
    lead = f"The file is {plan.contents.format}. {outcome}"
    return Report(f"Import of {plan.path.name}", lead, blocks, data)


def _odds_words(step: Step) -> str:
    recipe = step.odds.recipe
    return " +".join([recipe.label, *dict(recipe.modifiers)])


def _step_data(step: Step) -> dict[str, object]:
    return {
        "name": step.name,
        "preset": step.odds.recipe.preset or None,
        "odds": step.odds.title,
        "total": step.total,
        "action": step.action,
        "change": step.words,
    }
