"""The open tabs and the active hunt."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct, to_builtins

from huntui.reading import checked, read_toml
from huntui.store.files import replace_file


class Tabs(Struct, frozen=True, omit_defaults=True):
    open: tuple[str, ...] = ()
    active: str = ""
    just_deleted: str = ""  # So that undo reaches it. Any change of tabs forgets it.

    def showing(self, hunt_id: str) -> "Tabs":
        return Tabs(self.open if hunt_id in self.open else (*self.open, hunt_id), hunt_id)

    def renamed(self, ids: Mapping[str, str]) -> "Tabs":
        tabs = tuple(dict.fromkeys(ids.get(each, each) for each in self.open))
        return Tabs(tabs, ids.get(self.active, self.active), self.just_deleted)

    def without(self, hunt_id: str) -> "Tabs":
        """Closing the active tab brings its neighbour to the front."""
        if hunt_id not in self.open:
            return self
        rest = tuple(each for each in self.open if each != hunt_id)
        if hunt_id != self.active:
            return Tabs(rest, self.active)
        return Tabs(rest, rest[min(self.open.index(hunt_id), len(rest) - 1)] if rest else "")


def read_tabs(path: Path) -> Tabs | None:
    """None if nothing is saved."""
    raw = read_toml(path)
    return checked(raw, Tabs) if raw else None


def write_tabs(path: Path, tabs: Tabs) -> None:
    import tomli_w

    replace_file(path, tomli_w.dumps({"open": [], **to_builtins(tabs)}).encode())
