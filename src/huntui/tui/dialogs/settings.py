"""The settings screen. Keys are edited in the file."""

from collections.abc import Iterable
from operator import attrgetter

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from huntui.errors import InputError
from huntui.live.news import Notice
from huntui.live.session import Session
from huntui.reading import checked
from huntui.reports.render.template import FIELDS, check_template
from huntui.store.settings import Settings
from huntui.tui.forms.dialog import Dialog
from huntui.tui.forms.fields import ON_OR_OFF, Field, Fields
from huntui.wording import plain

_STREAM_ADVICE = "In OBS, add overlay.html from that folder as a browser source (Local file)."


class SettingsScreen(Dialog):
    def __init__(self, session: Session, themes: Iterable[str]) -> None:
        super().__init__("Settings", "Save")
        self._session, now = session, session.store.settings
        self._fields = {
            "theme": Field("Theme", now.theme, options={name: name for name in sorted(themes)}),
            "idle_minutes": Field("Idle minutes", f"{now.idle_minutes:g}", "10"),
            "bell": _switch("Bell on a press", now.bell),
            "held_key_counts_once": _switch("Held key is one", now.held_key_counts_once),
            "sprites.fetch": _switch("Shiny sprites", now.sprites.fetch).add_class("-wide"),
            "stream.folder": Field(
                "Stream folder", now.stream.folder, "none: no overlay or text for OBS", wide=True
            ),
            "stream.template": Field("Stream text", now.stream.template, "{count}", wide=True),
            "stream.odds": _switch("Overlay: odds", now.stream.odds),
            "stream.game": _switch("Overlay: game", now.stream.game),
            "stream.clock": _switch("Overlay: clock", now.stream.clock),
            "stream.phases": _switch("Overlay: phases", now.stream.phases),
            "sync.folder": Field(
                "Sync folder", now.sync.folder, "off; one that your machines share", wide=True
            ),
        }

    def body(self) -> Iterable[Widget]:
        yield Fields(*self._fields.values())
        fields = " ".join(f"{{{name}}}" for name in FIELDS)
        server = plain(self._session.store.settings.sprites.address.split("/")[2])
        notes = (
            f"Sprites are downloaded from {server}. "
            f"Time stops after a pause of the idle minutes. Stream text may use {fields}; "
            "{count:,} has separators. Hotkeys are under Sources. To remap keys, "
            f"edit {plain(str(self._session.store.paths.settings))}"
        )
        yield Static(Content(f"\n{notes}"), classes="explanation")

    def submit(self) -> None:
        changes = {
            key: _value(key, field) for key, field in self._fields.items() if field.is_changed
        }
        self._session.change_settings(changes)
        if changes.get("stream.folder"):
            self._session.notice = Notice(_STREAM_ADVICE)


def _switch(label: str, is_on: bool) -> Field:
    return Field(label, "on" if is_on else "off", options=ON_OR_OFF)


def _value(key: str, field: Field) -> object:
    if isinstance(attrgetter(key)(Settings()), bool):
        return field.text == "on"
    if key == "stream.template":
        check_template(field.text)
        return field.text or Settings().stream.template
    if key == "idle_minutes":
        try:
            minutes = checked({key: float(field.text.replace(",", "."))}, Settings).idle_minutes
            return int(minutes) if minutes.is_integer() else minutes
        except ValueError:
            raise InputError("The idle time is a number of minutes, up to 1,440.") from None
    return field.text
