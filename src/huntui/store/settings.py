"""settings.toml. A mistake in it costs that one setting, and never the start."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, structs

from huntui.errors import InputError, StoreError, cause
from huntui.reading import checked, read_toml
from huntui.store.files import replace_file


class Stream(Struct, frozen=True):
    folder: str = ""
    template: str = "{count}"


class Hotkey(Struct, frozen=True):
    key: str
    hunt: str = ""  # Empty follows the active hunt.


Hotkeys = str | Hotkey | tuple[str | Hotkey, ...]


class HotkeyActions(Struct, frozen=True):
    add: Hotkeys = ""
    take_off: Hotkeys = ""
    undo: Hotkeys = ""


class Settings(Struct, frozen=True):
    theme: str = "tokyo-night"
    idle_minutes: Annotated[float, Meta(ge=0.01, le=1440)] = 10
    bell: bool = False
    held_key_counts_once: bool = True
    stream: Stream = Stream()
    hotkeys: HotkeyActions = HotkeyActions()
    keys: dict[str, str | tuple[str, ...]] = {}


Section = TypeVar("Section", Settings, Stream, HotkeyActions)


def read_settings(path: Path) -> tuple[Settings, list[str]]:
    """The settings that are sound, and what is wrong with the rest."""
    problems: list[str] = []
    try:
        settings = _merged(Settings(), read_toml(path), "", problems)
    except InputError as error:
        settings, problems = Settings(), [f"{error} The default settings are in use."]
    return settings, [f"{path.name}: {problem}" for problem in problems]


def _merged(section: Section, raw: dict[str, Any], key: str, problems: list[str]) -> Section:
    for name, value in raw.items():
        default = getattr(section, name) if name in section.__struct_fields__ else None
        try:
            if isinstance(default, Stream | HotkeyActions) and isinstance(value, dict):
                value = _merged(default, value, name, problems)  # type: ignore[type-var]
            else:
                value = getattr(checked({name: value}, type(section), key), name)
            section = structs.replace(section, **{name: value})
        except InputError as error:
            problems.append(str(error))
    return section


def write_settings(path: Path, changes: Mapping[str, object]) -> None:
    """Changes these dotted keys. What else is in the file stays, even if it is misspelt."""
    import tomli_w

    try:
        try:
            raw = read_toml(path)
        except InputError:
            replace_file(path.with_name(f"{path.name}.unreadable"), path.read_bytes())
            raw = {}
        for key, value in changes.items():
            section, _, name = key.rpartition(".")
            if section and not isinstance(raw.get(section), dict):
                raw[section] = {}
            (raw[section] if section else raw)[name] = value
        replace_file(path, tomli_w.dumps(raw).encode())
    except OSError as error:
        raise StoreError(f"The settings were not saved: {cause(error)}: {path}") from None
