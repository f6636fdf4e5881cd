"""What the page shows of a hunt. Others may see a phone, so it has no note and no UID."""

from collections.abc import Hashable
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from huntui.catalog.library import Catalog
from huntui.errors import InputError
from huntui.hunt.chances import chance_so_far
from huntui.hunt.editing.marking import doubt_about
from huntui.hunt.hunt import Hunt
from huntui.live.news import Action
from huntui.pictures.files import Subject, picture_file
from huntui.reports import status
from huntui.reports.kinds import kind_of
from huntui.reports.status import Figure
from huntui.store.files import signature_of
from huntui.store.logs.log import Log
from huntui.store.store import Store
from huntui.tracker.joint import joint_id
from huntui.wording import percent, plain

_UNDOS = 20  # How far back a phone can undo while the computer is away.
_NAMES = 6
_FIGURES = 3
_PICTURE_SIDE = 384
_BUTTONS: dict[Action, str] = {  # Each with the id of its action in the app.
    "found": "found",
    "phase": "phase",
    "break": "break_chain",
    "reroll": "reroll",
}


class Undoable(Struct, frozen=True):
    """A change that the page can ask to take back."""

    id: str
    stamp: int
    words: str


class Question(Struct, frozen=True):
    """What the page may have to ask about a hit."""

    attempts: str  # The game's word for them.
    step: int  # The attempts that one more tap would put in doubt.
    among: int  # The latest attempts that it may have come on.
    likeliest: int  # Counted from the first of them.
    drops: list[tuple[str, str]]  # Of a table, each with how it stands.
    phases: list[str]  # The names of the latest.


class View(Struct, frozen=True):
    """One hunt, as the page draws it."""

    id: str
    latest: int  # The stamp of its latest event. A tap on this view lies after it.
    title: str
    picture: str  # It changes when the picture does. Empty is none.
    number: str
    unit: str  # What the number is.
    standing: str
    figures: list[Figure]
    remark: str
    closed: str  # Why it takes no attempts, if so.
    is_found: bool
    buttons: dict[Action, str]  # The labels of those that apply.
    undos: list[Undoable]  # The latest is last.
    question: Question


class Viewer:
    """The reader of hunts for the page. It changes none."""

    def __init__(self, home: Path) -> None:
        self._store = Store(home)
        self._catalog = Catalog(self._store.paths.games)
        self._views: dict[str, tuple[tuple[Hashable, ...], View]] = {}  # Each with its basis.

    def view(self, hunt_id: str, now: datetime) -> View:
        """The view of this hunt; with no id, of the active one. It may raise a `HuntuiError`."""
        log = self._log(hunt_id)
        hunt = log.folded.hunt.as_of(now)
        picture = picture_file(self._store.paths, Subject.of_hunt(hunt))
        version = (
            f"{picture.stem}-{s.modified_ns}" if picture and (s := signature_of(picture)) else ""
        )
        basis = (log.folded, hunt.timer_is_running, version)
        if hunt.id not in self._views or self._views[hunt.id][0] != basis:
            hit = status.terms_of(self._catalog, hunt.odds).hit
            self._views[hunt.id] = basis, _view(hunt, log, hit, version)
        return self._views[hunt.id][1]

    def hunts(self) -> list[tuple[str, str]]:
        """The id and title of each hunt outside the trash: the open tabs, and then the newest."""
        index, tabs = self._store.index(), self._store.tabs().open
        ids = dict.fromkeys([*tabs, *sorted(index, key=lambda each: -index[each].created)])
        return [(i, plain(index[i].title)) for i in ids if i in index and not index[i].deleted]

    def picture(self, hunt_id: str) -> bytes:
        """The hunt's picture as a PNG. It may raise a `HuntuiError`."""
        from huntui.pictures.decoding import as_png, opened, within

        subject = Subject.of_hunt(self._log(hunt_id).folded.hunt)
        if not (file := picture_file(self._store.paths, subject)):
            raise InputError("That hunt has no picture.")
        return as_png(within(opened(file), _PICTURE_SIDE))

    def _log(self, hunt_id: str) -> Log:
        self._store.refresh_settings()
        if not (hunt_id := hunt_id or self._store.active() or ""):
            raise InputError("There is no hunt yet. Start one on the computer.")
        if not self._store.present([hunt_id]):
            raise InputError("That hunt is not on this computer. Choose another.")
        return self._store.log(hunt_id)


def _view(hunt: Hunt, log: Log, hit: str, picture: str) -> View:
    lead, odds = status.lead_of(hunt), hunt.odds
    standing = [odds.counted(hunt.count) if lead.words else status.state_words(hunt)]
    standing += status.progress_words(hunt, is_public=True)
    with log.events() as events:
        changes = log.folded.last_changes(events, _UNDOS)
    return View(
        hunt.id,
        log.folded.latest[0],
        plain(hunt.title),
        picture,
        f"{lead.number:,}",
        plain(lead.words or (odds.attempt if hunt.count == 1 else odds.attempts)),
        plain(" · ".join(filter(None, standing))),
        [figure._replace(text=plain(figure.text)) for figure in _figures(hunt, hit)],
        plain(_remark(hunt)),
        _why_closed(hunt),
        hunt.is_finished,
        _buttons(hunt),
        [
            Undoable(joint_id(each[0]), each[0].stamp, plain(status.change_words(hunt, each)))
            for each in changes
        ],
        _question(hunt),
    )


def _figures(hunt: Hunt, hit: str) -> list[Figure]:
    if not hunt.table:
        return status.figures_of(hunt, hit)[:_FIGURES]
    if hunt.is_finished or (chance := chance_so_far(hunt)) is None:
        return []
    return [Figure("Have all by now", percent(chance), chance)]


def _remark(hunt: Hunt) -> str:
    if hunt.is_finished:
        return status.standing_sentence(hunt)
    if hunt.table and (drop := status.driest(hunt)):
        return f"Driest: {drop.name}, {hunt.odds.counted(drop.dry)}"
    return "" if hunt.table else status.missed_hit_notice(hunt)


def _why_closed(hunt: Hunt) -> str:
    if hunt.deleted:
        return "This hunt is in the trash."
    return "" if hunt.takes_attempts else "Well done! This hunt is finished."


def _buttons(hunt: Hunt) -> dict[Action, str]:
    if _why_closed(hunt):
        return {}
    kind = kind_of(hunt)
    labels = {
        button: plain(kind.labels[action])
        for button, action in _BUTTONS.items()
        if action not in kind.refusals
    }
    # The app's footer says Drop on a table, but the page's button has one name in every game.
    return {"add": f"+{hunt.step:,}", **labels, "found": "Found"}


def _question(hunt: Hunt) -> Question:
    doubt = doubt_about(hunt, "phase")
    names = dict.fromkeys(plain(each.name) for each in reversed(hunt.phases) if each.name)
    return Question(
        plain(hunt.odds.attempts),
        hunt.step if kind_of(hunt).has_ten_pull else 1,
        len(doubt.attempts) if doubt else 1,
        doubt.attempts.index(doubt.likeliest) + 1 if doubt else 1,
        list(status.drop_choices(hunt).items()),
        list(names)[:_NAMES],
    )
