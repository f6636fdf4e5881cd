"""Links the hunt in front with another, or unlinks it."""

from huntui.hunt.editing import edits
from huntui.hunt.hunt import Hunt
from huntui.live.news import Notice
from huntui.live.session import Session
from huntui.reports.status import link_words
from huntui.tui.forms.picker import Picker

_UNLINK = ":unlink"  # No hunt's id has a colon.


def link_picker(session: Session, hunt: Hunt) -> Picker | None:
    tracker, store = session.tracker, session.store
    partners = store.partners(hunt)
    names = ", ".join(each.title for each in partners) or "its link"
    options = {_UNLINK: f"Unlink from {names}"} if hunt.link else {}
    index, linked = store.index(), {hunt.id, *(each.id for each in partners)}
    newest_first = sorted(index, key=lambda each: -index[each].created)
    for each in (*session.tabs.open, *newest_first):
        if each in index and each not in linked and not index[each].deleted:
            options[each] = f"Link with {index[each].title}"
    if not options:
        session.notice = Notice("A link takes two hunts, and there is no other yet.", "warning")
        return None

    def save(chosen: str) -> str:
        if chosen == _UNLINK:
            changed = tracker.change(hunt.id, edits.unlink).hunt
        else:
            changed = tracker.link([hunt.id, chosen])
        return link_words(changed, store.partners(changed))

    title = "Linked hunts: one press counts on each"
    return Picker(title, options, lambda chosen: session.queue(lambda: save(chosen)))
