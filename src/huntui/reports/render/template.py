"""One line about a hunt from a user's template. Fields are replaced; nothing is evaluated."""

import re
from collections.abc import Callable
from datetime import date

from huntui.errors import InputError, unknown
from huntui.hunt.chances import chance_of_set, next_attempt, values_now
from huntui.hunt.hunt import Hunt
from huntui.reports.status.targets import driest, rest_words, targets_held
from huntui.wording import duration, one_in, percent, plain

_TOKEN = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


def _pity(hunt: Hunt) -> int:
    values = values_now(hunt)
    return values.get("pity", values.get("chain", 0))


def _dry(hunt: Hunt) -> int:
    if not hunt.table:
        return hunt.count
    return target.dry if (target := driest(hunt)) else 0


FIELDS: dict[str, Callable[[Hunt, date], object]] = {
    "name": lambda hunt, _: plain(hunt.name),
    "count": lambda hunt, _: hunt.count,
    "chance": lambda hunt, _: percent(chance_of_set(hunt)),
    "odds": lambda hunt, _: one_in(next_attempt(hunt)),
    "phases": lambda hunt, _: len(hunt.phases),
    "pity": lambda hunt, _: _pity(hunt),
    "today": lambda hunt, today: hunt.activity.on(today),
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
        if token[1] is not None and token[1] not in FIELDS:
            raise unknown("template field", token[0], (f"{{{name}}}" for name in FIELDS))


def fill(template: str, hunt: Hunt, today: date) -> str:
    check_template(template)
    return _TOKEN.sub(
        lambda token: token[0][0] if token[1] is None else str(FIELDS[token[1]](hunt, today)),
        template,
    )
