"""One line about a hunt from a user's template. Fields are replaced; nothing is evaluated."""

import re
from collections.abc import Callable
from datetime import datetime

from huntui.errors import InputError, unknown
from huntui.hunt.chances import chance_of_set, next_attempt, values_now
from huntui.hunt.hunt import Hunt
from huntui.reports.status.clocks import timer_clock
from huntui.reports.status.targets import driest, rest_words, targets_held
from huntui.wording import duration, one_in, percent, plain

_TOKEN = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_GROUPED = ":,"  # As in "{count:,}", which gives 16,932.


def _pity(hunt: Hunt) -> int:
    values = values_now(hunt)
    return values.get("pity", values.get("chain", 0))


def _dry(hunt: Hunt) -> int:
    if not hunt.table:
        return hunt.count
    return target.dry if (target := driest(hunt)) else 0


def _phase_starts(hunt: Hunt) -> list[int]:
    """The count at which each phase of the present find began, or of the winning one."""
    if hunt.table:
        return [0]
    start = find.start if (find := hunt.winning_find) else hunt.timeline.last_find
    counts = (mark.attempt - start for mark in hunt.phases)
    return [0, *(count for count in counts if 0 < count <= hunt.count)]


FIELDS: dict[str, Callable[[Hunt, datetime], object]] = {
    "name": lambda hunt, _: plain(hunt.title),
    "count": lambda hunt, _: hunt.count,
    "total": lambda hunt, _: hunt.total,
    "phase": lambda hunt, _: len(_phase_starts(hunt)),
    "phase_count": lambda hunt, _: hunt.count - _phase_starts(hunt)[-1],
    "timer": timer_clock,
    "chance": lambda hunt, _: percent(chance_of_set(hunt)),
    "odds": lambda hunt, _: one_in(next_attempt(hunt)),
    "phases": lambda hunt, _: len(hunt.phases),
    "pity": lambda hunt, _: _pity(hunt),
    "today": lambda hunt, now: hunt.activity.on(now.date()),
    "time": lambda hunt, _: duration(hunt.activity.seconds),
    "held": lambda hunt, _: targets_held(hunt) if hunt.table else hunt.copies_found,
    "wanted": lambda hunt, _: len(hunt.targets) or hunt.copies,
    "driest": lambda hunt, _: plain(target.name) if (target := driest(hunt)) else "",
    "dry": lambda hunt, _: _dry(hunt),
    "rest": lambda hunt, _: plain(rest_words(hunt)),
}


def check_template(template: str) -> None:
    for token in _TOKEN.finditer(template):
        if token[0] in ("{", "}"):
            raise InputError(f"A lone {token[0]} is in the template. Double it to show it.")
        if token[1] is not None and token[1].removesuffix(_GROUPED) not in FIELDS:
            raise unknown("template field", token[0], (f"{{{name}}}" for name in FIELDS))


def fill(template: str, hunt: Hunt, now: datetime) -> str:
    check_template(template)

    def text_of(token: re.Match[str]) -> str:
        if token[1] is None:
            return token[0][0]
        value = FIELDS[token[1].removesuffix(_GROUPED)](hunt, now)
        return (
            f"{value:,}" if token[1].endswith(_GROUPED) and isinstance(value, int) else str(value)
        )

    return _TOKEN.sub(text_of, template)
