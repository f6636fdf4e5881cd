"""Writes a card: a picture to share, of a hunt or of the collection."""

from pathlib import Path

from huntui.errors import InputError
from huntui.exchange.saving import check_destination, save_file
from huntui.hunt.hunt import Hunt
from huntui.tracker import Tracker


def check_card_file(path: Path, *, overwrite: bool) -> None:
    if path.suffix.lower() != ".png":
        raise InputError(f"A card is a PNG picture, so its name must end in .png: {path.name}")
    check_destination(path, overwrite=overwrite)


def save_card(path: Path, tracker: Tracker, hunt: Hunt | None, *, overwrite: bool) -> str:
    """With no hunt, it is of the collection. Gives the words that say so."""
    check_card_file(path, overwrite=overwrite)
    from huntui.reports.cards import contents, layouts

    now, paths = tracker.now(), tracker.store.paths
    if hunt:
        png = layouts.hunt_png(contents.hunt_card(hunt.shown_at(now), now.date()), paths)
    else:
        card = contents.collection_card(tracker.hunts(), tracker.catalog, now.date())
        png = layouts.collection_png(card, paths)
    save_file(path, png, overwrite=overwrite)
    return f"Saved the card of {hunt.title if hunt else 'the collection'} as {path}"
