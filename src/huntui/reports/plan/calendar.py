"""A plan's days, in words and as a chart."""

from huntui.reports.plan.budget import MOST_DAYS, Budget
from huntui.reports.plan.goals import Outlook
from huntui.reports.report import Bars
from huntui.stats.model.rule import MOST_ATTEMPTS
from huntui.wording import counted

_LEAST_DAYS_SHOWN = 7


def date_words(budget: Budget, day: int) -> str:
    """With the year only where "4 Feb" could be taken for another."""
    date = budget.date_of(day)
    return f"{date.day} {date:%b}" + (f" {date.year}" if day > 300 else "")


def when_words(budget: Budget, attempts: int) -> str:
    """When the budget reaches so many attempts."""
    day = budget.day_of(attempts)
    if day is None:
        return f"over {MOST_DAYS // 365} years away"
    return f"{date_words(budget, day)}, in {counted(day, 'day')}" if day else "today"


def calendar_chart(outlook: Outlook, budget: Budget) -> Bars:
    steps = {"50%": outlook.wait.quantile(0.5), "90%": outlook.wait.quantile(0.9)}
    days = {
        name: day
        for name, attempts in (steps | {"sure": outlook.sure}).items()
        if attempts is not None and (day := budget.day_of(attempts)) is not None
    }
    likely = max(days.get("90%", days.get("50%", 365)), budget.days or 0, _LEAST_DAYS_SHOWN)
    # A far-off certainty would squeeze the days that matter into a corner.
    last = max(likely, days["sure"]) if "sure" in days and days["sure"] <= 3 * likely else likely
    named = {day: f"{name} {date_words(budget, day)}" for name, day in days.items() if day <= last}
    return Bars(
        "The chance by each day",
        0,
        last,
        lambda edges: [outlook.chance(min(budget.on_day(day), MOST_ATTEMPTS)) for day in edges[1:]],
        lambda group: f"{counted(group, 'day')} to a bar",
        tuple(named.items()),
        budget.days,
        label=lambda day: date_words(budget, day),
        you_label=date_words(budget, budget.days or 0),
    )
