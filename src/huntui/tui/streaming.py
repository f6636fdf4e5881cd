"""Keeps the stream files up with the clock, and does their slow work away from the keys."""

import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from huntui.errors import HuntuiError
from huntui.hunt.activity import Activity
from huntui.hunt.chances import has_quick_chances
from huntui.hunt.hunt import Hunt
from huntui.pictures.files import Subject, picture_file, sprites_folder
from huntui.pictures.sprites import fetch_sprite, is_worth_asking
from huntui.reports.status.clocks import timer_clock
from huntui.store.files import signature_of
from huntui.store.settings import Sprites
from huntui.stream.files import StreamFiles
from huntui.stream.overlay import Chance
from huntui.stream.pictures import copied_picture, copy_picture
from huntui.tui.background import Background
from huntui.tui.session import Session
from huntui.wording import duration


class Streaming:
    def __init__(self, session: Session, background: Background) -> None:
        self._session, self._store, self._background = session, session.store, background
        [self._files] = (
            each for each in session.tracker.listeners if isinstance(each, StreamFiles)
        )
        self._files.copies_pictures, self._files.chance_of = False, self._chance_if_quick
        self._slow_chance: tuple[Hunt, Chance | None] | None = None  # None while it is worked out.
        self._asked_for: Hunt | None = None
        self._published_all: object = None
        self._published: object = None
        self._pictured: object = None

    def follow(self) -> None:
        """A change writes its own files. This is for all that comes without one."""
        session, tabs = self._session, self._session.tabs
        if not (self._files.is_on and tabs.active):
            return
        day = (session.tracker.now().date(), self._store.settings.stream)
        if day != self._published_all and session.publish(tabs.open):
            self._published_all = day
        with suppress(HuntuiError, ValueError):  # The save or the folder is at fault, as is said.
            self._follow_hunt(session.tracker.hunt(tabs.followed), self._files.folder)

    def end(self) -> None:
        """The overlay is left with the chance of the last press."""
        self._files.chance_of = Chance.of
        if self._slow_chance and not self._slow_chance[1]:
            self._session.publish(filter(None, [self._session.tabs.followed]))

    def _follow_hunt(self, hunt: Hunt, folder: Path) -> None:
        if self._slow_chance and not self._slow_chance[1]:
            self._work_out(self._slow_chance[0])
        subject = Subject.of_hunt(hunt)
        self._follow_picture(folder, subject)
        watched = {each.id: each for each in (hunt, self._session.hunt) if each}
        moment = (*map(self._clocks, watched.values()), copied_picture(folder, subject))
        if moment != self._published and self._session.publish(watched):
            self._published = moment

    def _clocks(self, hunt: Hunt) -> object:
        """What time alone changes in its files."""
        template, now = self._store.settings.stream.template, self._session.tracker.now()
        timer = "{timer" in template and timer_clock(hunt, now)
        is_timed = "{time}" in template and hunt.activity.running_since
        return hunt.odds, timer, is_timed and duration(hunt.activity.seconds)

    def _chance_if_quick(self, hunt: Hunt) -> Chance | None:
        if has_quick_chances(hunt):
            return Chance.of(hunt)
        hunt = replace(hunt, activity=Activity())  # A stopwatch changes no chance.
        if not self._slow_chance or self._slow_chance[0] != hunt:
            self._slow_chance = (hunt, None)
        return self._slow_chance[1]

    def _work_out(self, hunt: Hunt) -> None:
        def done(chance: Chance) -> None:
            if self._slow_chance and self._slow_chance[0] is hunt:
                self._slow_chance, self._published = (hunt, chance), None
                self.follow()

        if hunt is not self._asked_for:
            self._asked_for = hunt
            self._background.run(lambda _: Chance.of(hunt), done, self._store.warn)

    def _follow_picture(self, folder: Path, subject: Subject) -> None:
        """On a thread of its own, as a fetch may take seconds."""
        paths, sprites = self._store.paths, self._store.settings.sprites
        sources = signature_of(paths.pictures), signature_of(sprites_folder(paths))
        wanted = (folder, subject, sprites, sources)
        if wanted != self._pictured:
            self._pictured = wanted
            work = partial(self._get_picture, folder, subject, sprites)
            threading.Thread(target=work, daemon=True).start()

    def _get_picture(self, folder: Path, subject: Subject, sprites: Sprites) -> None:
        paths = self._store.paths
        copy_picture(paths, folder, subject)
        # The screen may have no room for the picture, or show another hunt's.
        number = sprites.fetch and not picture_file(paths, subject) and subject.number
        if number and is_worth_asking(sprites.address, number):
            fetch_sprite(paths, sprites.address, number)  # `follow` sees the new file.
