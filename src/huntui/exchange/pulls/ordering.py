"""Puts one banner's records in order, oldest first, with each pull once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import groupby, pairwise
from operator import attrgetter

from msgspec.structs import replace

from huntui.exchange.pulls.records import ListedPull
from huntui.hunt.records.clocks import is_between_zones
from huntui.hunt.records.seconds import TEN_PULL

_time = attrgetter("at")


def in_order(lists: Sequence[Sequence[ListedPull]]) -> list[ListedPull]:
    by_time: defaultdict[datetime, list[ListedPull]] = defaultdict(list)
    for records in _one_for_each_id([_oldest_first(each) for each in lists]):
        runs: defaultdict[datetime, list[list[ListedPull]]] = defaultdict(list)
        for at, run in groupby(records, _time):
            runs[at].append(list(run))
        for at, each in runs.items():
            by_time[at] = _joined(by_time[at], _without_repeated_runs(each))
    return [record for at in sorted(by_time) for record in _by_number(by_time[at])]


def _numbers(pulls: Sequence[ListedPull]) -> list[int] | None:
    if all(pull.pull_id.isdecimal() and len(pull.pull_id) < 40 for pull in pulls):
        return [int(pull.pull_id) for pull in pulls]
    orders = [pull.order for pull in pulls if pull.order is not None]
    return orders if len(orders) == len(pulls) else None


def _by_number(pulls: list[ListedPull]) -> list[ListedPull]:
    if len(pulls) == 1 or not (numbers := _numbers(pulls)):
        return pulls
    return [pulls[index] for index in sorted(range(len(pulls)), key=numbers.__getitem__)]


def _oldest_first(records: Sequence[ListedPull]) -> Sequence[ListedPull]:
    """Most steps of time give the direction, as a repeated stretch takes one step the other way."""
    steps = sum((b.at > a.at) - (b.at < a.at) for a, b in pairwise(records))
    if steps < 0 or (not steps and records[0].at > records[-1].at):
        records = records[::-1]
    numbers = _numbers(records) if steps else None
    if numbers and all(a > b for a, b in pairwise(numbers)):
        # Numbered from the newest, so these are places in the file, and no ids.
        return [replace(each, pull_id="", order=n) for n, each in enumerate(records)]
    return records


def _one_for_each_id(lists: Sequence[Sequence[ListedPull]]) -> Sequence[Sequence[ListedPull]]:
    uses = Counter(record.pull_id for records in lists for record in records)
    sharing: defaultdict[str, list[ListedPull]] = defaultdict(list)
    for records in lists:
        for record in records:
            if record.pull_id.strip("0") and uses[record.pull_id] > 1:
                sharing[record.pull_id].append(record)
    kept = {pull_id: each[0] for pull_id, each in sharing.items() if _are_one_pull(each)}
    seen = set[str]()
    moved: dict[datetime, datetime] = {}  # From a time on a second clock to that of the same pulls.

    def firsts(records: Sequence[ListedPull]) -> Iterator[ListedPull]:
        for record in records:
            if not (first := kept.get(record.pull_id)) or record.pull_id not in seen:
                seen.add(record.pull_id)
                yield record
            elif record.at != first.at:
                moved[record.at] = first.at

    lists = [list(firsts(records)) for records in lists]
    if not moved:
        return lists
    return [_on_one_clock([record for records in lists for record in records], moved)]


def _are_one_pull(records: Sequence[ListedPull]) -> bool:
    """Not if the id is only a filler. A pull may have a name in a second language."""
    item_ids, ranks, names = (
        set(map(attrgetter(part), records)) - {""} for part in ("item_id", "rank", "name")
    )
    is_one_item = len(item_ids) <= 1 and len(ranks) <= 1 and (bool(item_ids) or len(names) <= 2)
    shifts = ((each.at - records[0].at).total_seconds() for each in records)
    return is_one_item and all(map(is_between_zones, shifts))


def _on_one_clock(records: list[ListedPull], moved: dict[datetime, datetime]) -> list[ListedPull]:
    """A pull that only the second clock has is moved too, where it would be out of order."""
    shift: timedelta = abs(next(kept - other for other, kept in moved.items()))
    ordered = _by_number([replace(each, at=moved.get(each.at, each.at)) for each in records])
    for index, record in enumerate(ordered[1:], 1):
        if record.at < ordered[index - 1].at <= record.at + shift:
            moved[record.at] = record.at + shift
            ordered[index] = replace(record, at=record.at + shift)
    return ordered


def _without_repeated_runs(runs: list[list[ListedPull]]) -> list[ListedPull]:
    """One second's rows, from each place where the file comes to that second.

    Equal rows that follow each other are no repeats, and nor are the parts of a shuffled ten-pull.
    """
    every = [record for run in runs for record in run]
    if len(runs) == 1 or len(every) == TEN_PULL:
        return every
    if len(every) < TEN_PULL and all(record.pull_id for record in every):
        return every
    longest = max(runs, key=len)
    return [pull for run in runs if run is longest or not _holds(longest, run) for pull in run]


def _joined(known: list[ListedPull], more: list[ListedPull]) -> list[ListedPull]:
    """One second's pulls in two lists: two pages of a history, or two tools' copies of it."""
    if not known:
        return more
    if len(known) + len(more) == TEN_PULL and all(each.pull_id for each in (*known, *more)):
        return known + more
    return max(known, more, key=len)


def _holds(whole: Sequence[ListedPull], part: Sequence[ListedPull]) -> bool:
    def items(pulls: Sequence[ListedPull]) -> str:
        return "".join(f"\n{(pull.item_id or pull.name, pull.rank)!r}" for pull in pulls)

    return items(part) in items(whole)
