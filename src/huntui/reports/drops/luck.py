"""How lucky a hunt on a drop table has been, for each target and overall."""

from contextlib import suppress
from math import fsum

from huntui.errors import TooLargeError
from huntui.hunt.chances import chance_of_set
from huntui.hunt.hunt import Hunt
from huntui.hunt.stretches import expected_finds
from huntui.hunt.targets import completed_on, target_views
from huntui.reports import status
from huntui.reports.charts import when_chart
from huntui.reports.report import Block, Cell, Figures, Report, Table, amount, chance_cell
from huntui.wording import number, percent, plain


def table_luck_report(hunt: Hunt) -> Report:
    views, chance, lead = target_views(hunt), chance_of_set(hunt), status.standing_sentence(hunt)
    finds = [len(view.finds) for view in views]
    expected = [expected_finds(view.timeline) for view in views]
    lines = status.target_lines(hunt)
    rows: list[list[str | Cell]] = [
        [
            line.target.name,
            amount(got),
            amount(due, 2),
            amount(line.target.dry),
            chance_cell(line.chance),
        ]
        for line, got, due in zip(lines, finds, expected, strict=True)
    ]
    table = Table("Targets", ("Target", "Drops", "Expected", "Dry", "Chance so far"), rows)
    figures = [
        ("Full set", f"{percent(chance)} of hunters have it by then (low is lucky)"),
        ("Target drops", f"{sum(finds):,}, against {number(fsum(expected), 2)} expected"),
        ("The rest", status.rest_words(hunt)),
    ]
    driest = status.driest_words(hunt)
    blocks: list[Block] = [Figures([row for row in figures if row[1]]), table]
    with suppress(TooLargeError):
        blocks.insert(0, when_chart(hunt))
    blocks += filter(None, [driest and f"{driest}. A dry streak makes nothing due."])
    blocks += filter(None, [hunt.odds.assumption, hunt.odds.caveat])
    data = {
        "name": hunt.name,
        "count": hunt.count,
        "total": hunt.total,
        "chance_so_far": chance,
        "finds": sum(finds),
        "expected_finds": fsum(expected),
        "completed_on": completed_on(hunt),
        "targets": [
            target | {"finds": got, "expected_finds": due}
            for target, got, due in zip(status.targets_data(hunt), finds, expected, strict=True)
        ],
        # Scripts find the keys of any other hunt.
        **dict.fromkeys(("exactly", "at_most", "at_least")),
        **{key: [] for key in ("phases", "stretches", "ahead")},
    }
    summary = [hunt.title, hunt.odds.title, status.held_words(hunt), lead, driest]
    return Report(
        f"Luck: {hunt.title}", lead, blocks, data, "\n".join(map(plain, filter(None, summary)))
    )
