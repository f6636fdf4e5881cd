"""budgets.toml: what was last typed into the app's plan."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from msgspec import Struct, to_builtins

from huntui.errors import InputError, StoreError, cause
from huntui.reading import checked, read_toml
from huntui.store.files import replace_file


class SavedBudget(Struct, frozen=True, omit_defaults=True):
    """One game's savings, income and deadline, as they were typed."""

    savings: str = ""
    income: str = ""
    by: str = ""  # Always a date, so that the days left go down by themselves.
    typed_on: date | None = None  # The day of these savings; None if that is not known.
    made: dict[str, int] = {}  # By hunt, that day's attempts from before they were typed.


class Budgets(Struct, frozen=True):
    """All that the plan remembers: budgets by game, paces by preset, and hunts planned as one."""

    games: dict[str, SavedBudget] = {}
    paces: dict[str, str] = {}  # By preset, as eggs and wild encounters come at different speeds.
    together: dict[str, list[str]] = {}  # By hunt, the others in its plan.


def read_budgets(path: Path, warn: Callable[[str], None]) -> Budgets:
    """The saved budgets.

    A damaged file gives none: they are only a convenience, and the next plan replaces it.
    """
    try:
        return checked(read_toml(path), Budgets)
    except InputError as error:
        warn(f"{path.name}: {error} Type your budgets again; no hunt is affected.")
        return Budgets()


def write_budgets(path: Path, budgets: Budgets) -> None:
    import tomli_w

    try:
        replace_file(path, tomli_w.dumps(to_builtins(budgets)).encode())
    except OSError as error:
        raise StoreError(f"The budget was not remembered: {cause(error)}: {path}") from None
