"""How lucky a hunt on a drop table has been, for each target and overall."""

from contextlib import suppress
from math import fsum

from huntui.errors import TooLargeError
from huntui.hunt.chances import chance_of_set
from huntui.hunt.hunt import Hunt
from huntui.hunt.luck.ahead import Ahead, added_up, ahead_along
from huntui.hunt.luck.tally import tally_of
from huntui.hunt.stretches import expected_finds
from huntui.hunt.targets import completed_on, target_views
from huntui.reports import status
from huntui.reports.charts import when_chart
from huntui.reports.report import Block, Cell, Figures, Report, Table, amount, chance_cell
from huntui.reports.status.averages import (
    against_average,
    ahead_cell,
    attempts_words,
    finds_words,
    tally_data,
    tally_rows,
    unscored_words,
)
from huntui.wording import number, plain


def table_luck_report(hunt: Hunt) -> Report:
    views, full_set = target_views(hunt), status.standing_sentence(hunt)
    parts, tally = [ahead_along(view.timeline) for view in views], tally_of([hunt])
    ahead = added_up(parts)
    finds = [len(view.finds) for view in views]
    expected = [expected_finds(view.timeline) for view in views]
    lines = status.target_lines(hunt)
    rows: list[list[str | Cell]] = [
        [
            line.target.name,
            amount(got),
            amount(due, 2),
            ahead_cell(part.attempts, 0),
            amount(line.target.dry),
            chance_cell(line.chance),
        ]
        for line, got, due, part in zip(lines, finds, expected, parts, strict=True)
    ]
    table = Table("Targets", ("Target", "Drops", "Expected", "Ahead", "Dry", "Chance so far"), rows)
    figures = [
        ("Full set", full_set),
        ("Target drops", f"{sum(finds):,}, against {number(fsum(expected), 2)} expected"),
        ("The rest", status.rest_words(hunt)),
        *tally_rows(tally),
    ]
    driest = status.driest_words(hunt)
    blocks: list[Block] = [Figures([row for row in figures if row[1]]), table]
    with suppress(TooLargeError):
        blocks.append(when_chart(hunt))
    blocks += filter(None, [driest and f"{driest}. A dry streak makes nothing due."])
    blocks += filter(None, [unscored_words(ahead), hunt.odds.assumption, hunt.odds.caveat])
    data = {
        "name": hunt.name,
        "count": hunt.count,
        "total": hunt.total,
        "attempts_ahead": ahead.attempts,
        "finds_ahead": ahead.finds,
        **tally_data(tally),
        "chance_so_far": chance_of_set(hunt),
        "finds": sum(finds),
        "expected_finds": fsum(expected),
        "completed_on": completed_on(hunt),
        "targets": [
            target | {"finds": got, "expected_finds": due, "attempts_ahead": part.attempts}
            for target, got, due, part in zip(
                status.targets_data(hunt), finds, expected, parts, strict=True
            )
        ],
        # Scripts find the keys of any other hunt.
        **dict.fromkeys(("exactly", "at_most", "at_least")),
        **{key: [] for key in ("phases", "stretches", "ahead")},
    }
    lines_to_paste = [hunt.title, hunt.odds.title, status.held_words(hunt), full_set, driest]
    summary = "\n".join(map(plain, filter(None, lines_to_paste)))
    return Report(f"Luck: {hunt.title}", _lead(hunt, ahead), blocks, data, summary)


def _lead(hunt: Hunt, ahead: Ahead) -> str:
    if not hunt.total:
        return f"It is too early to speak of luck: you have counted no {hunt.odds.attempts} yet."
    words = against_average(attempts_words(ahead.attempts, hunt.odds))
    if len(hunt.targets) == 1:
        return f"You are {words}."
    # A rare target weighs more in attempts than in finds, so the two can disagree.
    return f"Adding up the waits for each target, you are {words} ({finds_words(ahead.finds)})."
