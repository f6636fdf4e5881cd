"""What an undo or a redo is for."""

from huntui.store.files import signature_of
from huntui.store.store import Store


def just_deleted(store: Store) -> str | None:
    """The hunt whose deletion was the last thing done, if any."""
    tabs = store.tabs()
    deleted, active = (signature_of(store.paths.log(i)) for i in (tabs.just_deleted, tabs.active))
    if deleted and not (active and active.modified_ns > deleted.modified_ns):
        hunt = store.readable(tabs.just_deleted)
        return hunt.id if hunt and hunt.deleted else None
    return None
