"""The form that names the sync folder."""

from huntui.live.session import Session
from huntui.tui.forms.fields import Field
from huntui.tui.forms.form import Form

_EXPLANATION = (
    "Name a folder that your machines share, as through Dropbox or Syncthing. "
    "Leave it empty to stop."
)


def sync_form(session: Session) -> Form:
    def save(folder: Field) -> None:
        if folder.is_changed:
            session.change_settings({"sync.folder": folder.text})
        elif folder.text:
            session.sync_now()

    folder = Field("Sync folder", session.store.settings.sync.folder, "off")
    return Form("Sync", [folder], save, _EXPLANATION, "Sync")
