"""budgets.toml: what was last typed into the app's plan."""

from collections.abc import Callable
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


class Budgets(Struct, frozen=True):
    """All that the plan remembers: a budget for each game, and a pace for each preset."""

    games: dict[str, SavedBudget] = {}
    paces: dict[str, str] = {}  # By preset, as eggs and wild encounters come at different speeds.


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
