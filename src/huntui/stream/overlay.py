"""The overlay for a browser source: a fixed page, and the small script that it keeps reloading."""

from contextlib import suppress
from pathlib import Path

import msgspec

from huntui.hunt.chances import chance_of_set
from huntui.hunt.hunt import Hunt
from huntui.pictures.files import Subject
from huntui.reports.status import progress_words, state_words
from huntui.store.files import replace_file
from huntui.stream.pictures import copied_picture
from huntui.wording import percent, plain

SCRIPT = "overlay.js"
PAGE = "overlay.html"
_STYLES = "overlay.css"
_SHIPPED = Path(__file__).with_name("page")


class Chance(msgspec.Struct, frozen=True):
    words: str
    share: float

    @classmethod
    def of(cls, hunt: Hunt) -> "Chance":
        chance = chance_of_set(hunt)
        return cls(percent(chance), chance or 0)


def lay_page(folder: Path) -> None:
    """The page is brought up to date. The styles are the user's once they exist."""
    page, shipped = folder / PAGE, (_SHIPPED / PAGE).read_bytes()
    if not page.exists() or page.read_bytes() != shipped:
        replace_file(page, shipped, durable=False, patient=False)
    with suppress(FileExistsError), (folder / _STYLES).open("xb") as styles:
        styles.write((_SHIPPED / _STYLES).read_bytes())


def script(folder: Path, hunt: Hunt, chance: Chance | None) -> bytes:
    """With no chance, the page keeps the last that it had for this hunt."""
    if hunt.deleted:
        return b"huntui(null)"
    timer = None if hunt.is_finished else hunt.timer
    state = [state_words(hunt), *progress_words(hunt, is_public=True)]
    shown = {
        "id": hunt.id,
        "name": plain(hunt.title),
        "count": f"{hunt.count:,}",
        "unit": plain(hunt.odds.attempt if hunt.count == 1 else hunt.odds.attempts),
        "chance": chance,
        "found": hunt.is_finished,
        "state": plain(" · ".join(filter(None, state))),
        "timer": timer and {"title": plain(timer.title), "ends": timer.ends.timestamp()},
        "picture": copied_picture(folder, Subject.of_hunt(hunt)),
    }
    return b"huntui(%b)" % msgspec.json.encode(shown)
