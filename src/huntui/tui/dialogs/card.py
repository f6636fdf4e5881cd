"""Saves a card: a picture to share, of a hunt, an account or the collection."""

import re
from collections.abc import Iterable
from pathlib import Path

import platformdirs
from textual.widget import Widget

from huntui.exchange.cards import CardSubject, check_card_file, save_card, subject_name
from huntui.hunt.hunt import Hunt
from huntui.live.session import Session
from huntui.reports.report import Progress
from huntui.tui.background import REPORTS, Background
from huntui.tui.forms.dialog import Dialog
from huntui.tui.forms.form import Form
from huntui.tui.forms.save_form import save_form


def card_form(session: Session, subject: CardSubject) -> Form:
    def save(path: Path, overwrite: bool) -> Dialog:
        check_card_file(path, overwrite=overwrite)
        return _Saving(session, subject, path, overwrite)

    words = re.findall(r"\w+", subject_name(subject) if subject else "collection")
    name = f"{'-'.join(words).lower()[:40] or 'hunt'}-{session.tracker.now():%Y-%m-%d}.png"
    what = "this hunt" if isinstance(subject, Hunt) else subject_name(subject)
    folder = platformdirs.user_pictures_path()
    return save_form("Card to share", name, f"A picture of {what}, to post.", save, folder)


class _Saving(Dialog):
    HINT = "enter closes"

    def __init__(self, session: Session, subject: CardSubject, path: Path, overwrite: bool) -> None:
        super().__init__("Card to share", classes="-small")
        self._session, self._subject, self._path, self._overwrite = (
            session,
            subject,
            path,
            overwrite,
        )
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
                return save_card(self._path, tracker, self._subject, overwrite=self._overwrite)
        finally:
            self._is_drawing = False

    async def action_submit(self) -> None:
        if not self._is_drawing:  # A second enter must not cancel the card.
            await super().action_submit()
