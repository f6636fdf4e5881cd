"""The one door for changing a hunt: lock, catch up, check, append, return the new value."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from huntui.catalog.odds import Odds
from huntui.errors import InputError, StoreError
from huntui.hunt.editing import edits
from huntui.hunt.editing.edits import Edit
from huntui.hunt.events import (
    CREATION,
    UNKNOWN_TIME,
    Attempts,
    Change,
    Described,
    Event,
    OddsSet,
    Redo,
    Undo,
)
from huntui.hunt.fold import fold
from huntui.hunt.hunt import Hunt
from huntui.stats.model.rule import MOST_ATTEMPTS
from huntui.store import backups
from huntui.store.copies import Copy
from huntui.store.files import new_id, signature_of
from huntui.store.logs import log_format
from huntui.store.logs.log import Log
from huntui.store.logs.log_format import Saved
from huntui.store.store import Store
from huntui.store.tabs import Tabs
from huntui.wording import counted

if TYPE_CHECKING:
    from huntui.catalog.library import Catalog

E = TypeVar("E", bound=Event)
PATIENCE = 30.0
_SLOTS = 1000
_COPY_PATIENCE = 1.0


class Changed(NamedTuple):
    hunt: Hunt
    events: Sequence[Change]  # Those made, undone or redone.


class Listener(Protocol):
    """Follows hunts for the world outside. It is told under the lock, and raises nothing."""

    @property
    def is_on(self) -> bool: ...
    def follow(self, hunt: Hunt) -> None: ...
    def close(self) -> None: ...


def local_now() -> datetime:
    now = datetime.now().astimezone()
    return now.replace(microsecond=now.microsecond // 1000 * 1000)


class Tracker:
    """For one thread. `patience` is how long a change waits for the lock before a BusyError."""

    def __init__(
        self, store: Store, clock: Callable[[], datetime] = local_now, patience: float = PATIENCE
    ) -> None:
        self.store, self.now, self.patience = store, clock, patience
        self.listeners: list[Listener] = []

    @cached_property
    def catalog(self) -> "Catalog":
        from huntui.catalog.library import Catalog

        return Catalog(self.store.paths.games)

    def hunt(self, hunt_id: str) -> Hunt:
        return self.store.log(hunt_id).history.hunt.shown_at(self.now())

    def hunts(self, *, deleted: bool = False) -> list[Hunt]:
        """Every readable hunt, oldest first; or those in the trash."""
        now = self.now()
        hunts = filter(None, map(self.store.readable, self.store.ids()))
        kept = [hunt.shown_at(now) for hunt in hunts if hunt.deleted == deleted]
        return sorted(kept, key=lambda hunt: hunt.created or now)

    def pick(self, name: str | None) -> str:
        """The id of the named hunt; without a name, of the active one."""
        if name is not None:
            return self.store.find(name)
        if hunt_id := self.store.active():
            return hunt_id
        raise InputError('There is no hunt yet. Start one with "huntui new NAME".')

    def undo_target(self, in_front: str | None) -> str:
        """The hunt in front, unless deleting another was the last thing done."""
        if target := self._just_deleted() or in_front:
            return target
        raise InputError("There is nothing to undo.")

    def _just_deleted(self) -> str | None:
        tabs = self.store.tabs()
        deleted, active = (
            signature_of(self.store.paths.log(i)) for i in (tabs.just_deleted, tabs.active)
        )
        if deleted and not (active and active.modified_ns > deleted.modified_ns):
            hunt = self.store.readable(tabs.just_deleted)
            return hunt.id if hunt and hunt.deleted else None
        return None

    def create(self, name: str, odds: Odds, *more: Edit, opens_tab: bool = True) -> Hunt:
        hunt_id = new_id()
        details = edits.describe(name=name, step=odds.step)
        parts = [details, lambda _: [OddsSet(odds)], *more]
        events = self._events_of(Hunt(hunt_id, ""), parts, CREATION)
        with self.locked():
            self.store.write_log(hunt_id, log_format.encode(self._stamped(events)))
            if opens_tab:
                self._follow_with_tabs(lambda tabs: tabs.showing(hunt_id))
            return self._published(hunt_id)

    def change(self, hunt_id: str, *parts: Edit) -> Changed:
        """Makes the edits as one change, which one undo takes back; or none, if one is refused."""
        with self.locked():
            log = self.store.log(hunt_id)
            events = self._events_of(log.history.hunt, parts)
            return Changed(self._append(log, events), events)

    def repeat(self, hunt_id: str, press: Edit, times: int) -> Changed:
        """Presses that came together. Each is a change of its own. Gives those that fit."""
        with self.locked():
            log = self.store.log(hunt_id)
            hunt = log.history.hunt
            [first] = self._events_of(hunt, [press])
            if isinstance(first, Attempts):
                times = min(times, (MOST_ATTEMPTS - hunt.total) // first.amount)
            events = [replace(first, id=new_id()) for _ in range(times)]
            return Changed(self._append(log, events), events)

    def undo(self, hunt_id: str) -> Changed:
        with self.locked():
            log = self.store.log(hunt_id)
            with log.events() as events:
                change = log.history.last_change(events)
            if not change:
                raise InputError("There is nothing to undo.")
            return Changed(self._append(log, [self._new(Undo(change[0].change))]), change)

    def redo(self, hunt_id: str) -> Changed:
        with self.locked():
            log = self.store.log(hunt_id)
            with log.events() as events:
                change = log.history.last_undone(events)
            if not change:
                raise InputError("There is nothing to redo.")
            return Changed(self._append(log, [self._new(Redo(change[0].change))]), change)

    def retract(self, hunt_id: str, change: str) -> Hunt:
        """Takes back this change for good, whatever others have written since."""
        with self.locked():
            events = [self._new(Undo(change, final=True))]
            return self._append(self.store.log(hunt_id), events)

    def merge(self, hunt_id: str, events: Iterable[Saved]) -> int:
        """Takes in other events of the hunt, making it if need be. Gives how many were new."""
        with self.locked():
            if not (news := self.store.news(hunt_id, events)).size:
                return 0
            if not self.store.paths.log(hunt_id).exists():
                self.store.write_log(hunt_id, log_format.joined(news.unseen))
                self._published(hunt_id)
                return news.size
            log = self.store.log(hunt_id)
            was_deleted = log.history.hunt.deleted
            if news.lower:
                log.rewrite(saved.text for saved in news.applied_to(log.saved()))
            else:
                self.store.append(log, log_format.joined(news.unseen))
            self._followed(log, was_deleted)
            return news.size

    def take_in_copies(self) -> None:
        """Merges each second copy of a log into its hunt, and sets it aside. It only ever warns."""
        with suppress(StoreError):  # Whoever reads the hunts is told that they cannot be listed.
            for name, hunt_id in self.store.copies().items():
                try:
                    with self.store.locked(_COPY_PATIENCE):
                        self._take_in(name, hunt_id)
                except StoreError as error:
                    self.store.warn(f"{name}.jsonl is a copy of a hunt, and must wait. {error}")

    def _take_in(self, name: str, hunt_id: str) -> None:
        if name in self.store.copies():  # Another program may have been quicker.
            copy, log = Copy(self.store.paths, name), self.store.log(hunt_id)
            self.store.write_tabs(self.store.tabs())  # They may name the copy.
            if new := self.merge(hunt_id, copy.events_beyond(log.saved())):
                log.sync()
                taken = f'"{log.history.hunt.name}" has taken in {counted(new, "event")}'
                self.store.warn(f"{taken} from its copy {copy.path.name}.")
            copy.set_aside()

    def arrange_tabs(self, arrange: Callable[[Tabs], Tabs]) -> Tabs:
        with self.locked():
            tabs = arrange(self.store.tabs())
            self.store.write_tabs(tabs)
            if tabs.active and self.store.readable(tabs.active):
                self._published(tabs.active)
            return tabs

    def publish(self, hunt_ids: Iterable[str]) -> None:
        """Tells the listeners of what time alone has changed."""
        if any(listener.is_on for listener in self.listeners):
            with self.locked():
                for hunt_id in filter(self.store.readable, hunt_ids):
                    self._published(hunt_id)

    def back_up(self) -> None:
        """Makes today's backup if there is none. Safe on another thread."""
        for warning in backups.back_up(self.store.paths, self.now().date()):
            self.store.warn(warning)

    def close(self) -> None:
        """On return, all is on the disk."""
        self.store.close()
        for listener in self.listeners:
            listener.close()

    def locked(self) -> AbstractContextManager[None]:
        """May be nested, to make several changes with no other program between them."""
        return self.store.locked(self.patience)

    def _events_of(self, hunt: Hunt, parts: Sequence[Edit], change: str = "") -> list[Change]:
        now, events = self.now(), list[Change]()
        hunt, folded = hunt.as_of(now), 0
        for edit in parts:
            hunt, folded = fold(hunt, events[folded:]), len(events)
            for event in edit(hunt):
                at = None if event.at is UNKNOWN_TIME else event.at or now
                events.append(replace(event, id=new_id(), at=at, part_of=change))
                change = events[0].change
        if hunt.deleted and not all(isinstance(event, Described) for event in events):
            raise InputError(f'"{hunt.name}" is in the trash. Restore it first.')
        return events

    def _new(self, event: E) -> E:
        return replace(event, id=new_id(), at=self.now())

    def _stamped(self, events: Sequence[Event], latest: int = 0) -> list[Event]:
        """Now; but after all that was seen, even if some clock is wrong."""
        now = round(self.now().timestamp() * 1000) * 1000
        first = max(now, latest + 1)
        if first > now and events[-1].part_of:
            # Another machine that is behind starts from the same stamp. Each takes a random
            # slot, as two imports whose events interleaved would both count.
            first += int(events[0].id, 16) % _SLOTS * len(events)
        return [replace(event, stamp=stamp) for stamp, event in enumerate(events, first)]

    def _append(self, log: Log, events: Sequence[Event]) -> Hunt:
        was_deleted = log.history.hunt.deleted
        if events:
            self.store.append(log, log_format.encode(self._stamped(events, log.history.latest[0])))
        return self._followed(log, was_deleted)

    def _followed(self, log: Log, was_deleted: bool) -> Hunt:
        """The hunt, once the listeners and the tabs have followed its change."""
        hunt = self._published(log.history.hunt.id)
        if hunt.deleted and not was_deleted:
            self._follow_with_tabs(
                lambda tabs: replace(tabs.without(hunt.id), just_deleted=hunt.id)
            )
        elif was_deleted and not hunt.deleted:
            self._follow_with_tabs(lambda tabs: tabs.showing(hunt.id))
        return hunt

    def _follow_with_tabs(self, arrange: Callable[[Tabs], Tabs]) -> None:
        """The hunt's change is saved by now, so a failure here must not say otherwise."""
        try:
            self.arrange_tabs(arrange)
        except StoreError as error:
            self.store.warn(f"The hunt is saved, but not which tab is in front. {error}")

    def _published(self, hunt_id: str) -> Hunt:
        hunt = self.hunt(hunt_id)
        self.store.refresh_settings()
        for listener in self.listeners:
            if listener.is_on:
                listener.follow(hunt)
        return hunt
