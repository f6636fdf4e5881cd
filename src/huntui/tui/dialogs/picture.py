"""A hunt's picture, and whether shiny sprites are fetched."""

import glob
import os
from collections.abc import Iterable

from textual.content import Content
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Input, Static

from huntui.errors import HuntuiError
from huntui.hunt.hunt import Hunt
from huntui.live.news import Notice
from huntui.live.session import Session
from huntui.pictures.choosing import OFF, set_picture
from huntui.pictures.files import Subject
from huntui.reading import typed_path
from huntui.tui.forms.dialog import Dialog
from huntui.tui.forms.fields import ON_OR_OFF, Field, Fields
from huntui.tui.widgets.picture import PictureView
from huntui.wording import plain

_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")


class PictureDialog(Dialog):
    HINT = "enter confirms · tab moves · → completes or changes · escape cancels"
    DEFAULT_CSS = "PictureDialog PictureView { height: 35vh; margin-bottom: 1; display: none; }"

    def __init__(self, session: Session, hunt: Hunt) -> None:
        super().__init__(f"Picture: {hunt.title}", "Save")
        self._session, self._hunt, self._sprites = session, hunt, session.store.settings.sprites
        self._view = PictureView(session)
        self._file = Field("Picture file", hint="type its path, or drag it here", wide=True)
        is_on = "on" if self._sprites.fetch else "off"
        self._fetch = Field("Shiny sprites", is_on, options=ON_OR_OFF, wide=True)

    def body(self) -> Iterable[Widget]:
        yield self._view
        yield Fields(self._file, self._fetch)
        notes = (
            "Any PNG, JPEG, GIF, WebP or BMP will do, and huntui keeps a copy. With sprites on, "
            "a Pokémon with no picture of yours gets its shiny sprite, which is downloaded once "
            f"from {plain(self._sprites.address.split('/')[2])}."
        )
        yield Static(Content(f"\n{notes}"), classes="explanation")

    def buttons(self) -> dict[str, str]:
        removing = {"remove": "Remove picture"} if self._hunt.picture else {}
        return {"submit": "Save", **removing, "close": "Cancel"}

    def on_mount(self) -> None:
        self.query_one(Input).suggester = _PictureFiles(use_cache=False, case_sensitive=True)
        self._view.show(Subject.of_hunt(self._hunt))

    def on_picture_view_changed(self, changed: PictureView.Changed) -> None:
        self._view.display = changed.has_picture

    def submit(self) -> None:
        self._save(self._file.text)

    def action_remove(self) -> None:
        try:
            self._save(OFF)
        except HuntuiError as error:
            self.complain(str(error))
        else:
            self.action_close()

    def _save(self, typed: str) -> None:
        session, paths, news = self._session, self._session.store.paths, []
        if typed:
            edit = set_picture(paths, typed)
            hunt = session.do(lambda: session.tracker.change(self._hunt.id, edit)).hunt
            news.append("The picture is saved." if hunt.picture else "The picture is removed.")
        if self._fetch.is_changed:
            session.change_settings({"sprites.fetch": self._fetch.text == "on"})
            news.append(f"Shiny sprites are {self._fetch.text}.")
        session.notice = Notice(" ".join(news))


class _PictureFiles(Suggester):
    """Completes a path to the first picture or folder that begins so."""

    async def get_suggestion(self, value: str) -> str | None:
        if not value.strip(" \"'") or "\0" in value:
            return None
        path = typed_path(value)
        folder, start = (path, "") if value.endswith(("/", "\\")) else (path.parent, path.name)
        for name in sorted(glob.glob(f"{glob.escape(start)}*", root_dir=folder)):  # noqa: PTH207 (it never raises)
            if name.lower().endswith(_ENDINGS):
                return value + name[len(start) :]
            if os.path.isdir(folder / name):  # noqa: PTH112 (likewise)
                return f"{value}{name[len(start) :]}/"
        return None
