"""Saves a card: a picture to share, of a hunt or of the collection."""

import re
from collections.abc import Iterable
from pathlib import Path

from textual.widget import Widget

from huntui.exchange.cards import check_card_file, save_card
from huntui.hunt.hunt import Hunt
from huntui.live.session import Session
from huntui.reports.report import Progress
from huntui.tui.background import REPORTS, Background
from huntui.tui.forms.dialog import Dialog
from huntui.tui.forms.form import Form
from huntui.tui.forms.save_form import save_form


def card_form(session: Session, hunt: Hunt | None) -> Form:
    """With no hunt, it is of the collection."""

    def save(path: Path, overwrite: bool) -> Dialog:
        check_card_file(path, overwrite=overwrite)
        return _Saving(session, hunt, path, overwrite)

    words = re.findall(r"\w+", hunt.title.replace(hunt.account, "") if hunt else "collection")
    name = f"{'-'.join(words).lower()[:40] or 'hunt'}-{session.tracker.now():%Y-%m-%d}.png"
    what = "this hunt" if hunt else "the collection"
    return save_form("Card to share", name, f"A picture of {what}, to post.", save)


class _Saving(Dialog):
    HINT = "enter closes"

    def __init__(self, session: Session, hunt: Hunt | None, path: Path, overwrite: bool) -> None:
        super().__init__("Card to share", classes="-small")
        self._session, self._hunt, self._path, self._overwrite = session, hunt, path, overwrite
        self._is_drawing = True

    def body(self) -> Iterable[Widget]:
        return ()

    def buttons(self) -> dict[str, str]:
        return {"submit": "Close"}

    def on_mount(self) -> None:
        self.tell("Drawing…")
        Background(self, REPORTS).run(self._save, self.tell, self.complain)

    def _save(self, _: Progress) -> str:
        try:
            with self._session.runner.side_tracker() as tracker:
                return save_card(self._path, tracker, self._hunt, overwrite=self._overwrite)
        finally:
            self._is_drawing = False

    async def action_submit(self) -> None:
        if not self._is_drawing:  # A second enter must not cancel the card.
            await super().action_submit()
