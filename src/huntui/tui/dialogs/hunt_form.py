"""A new hunt, or changes to one."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime

from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from huntui.catalog.odds import Recipe
from huntui.catalog.species import BY_NAME, typed_species
from huntui.errors import InputError
from huntui.hunt.chances import values_now
from huntui.hunt.editing.revision import Revision
from huntui.hunt.events import ENDLESS
from huntui.hunt.hunt import Hunt
from huntui.live.session import Session
from huntui.reading import typed_hours, typed_moment
from huntui.reports.journal import date_words, doubts_about
from huntui.stats.model.state import next_chance
from huntui.tracker.starting import name_doubts, recent_recipes, start_hunt
from huntui.tui.forms.dialog import Dialog
from huntui.tui.forms.fields import Field, Fields
from huntui.tui.forms.preset_choice import PresetChoice
from huntui.tui.forms.rule_fields import RuleFields
from huntui.tui.forms.species_fields import SpeciesSuggester, species_field
from huntui.wording import one_in, plain

_HOW_TO_START = "Type a name, tab, and a game and method. The rest is optional."
_SCOPES = {"now": "from now on", "all": "whole hunt"}


class HuntForm(Dialog):
    def __init__(
        self,
        session: Session,
        hunt: Hunt | None = None,
        covers_past: bool = False,
        reached_back: Callable[[Hunt, int], None] | None = None,
        *,
        name: str = "",
    ) -> None:
        """`covers_past` is what it offers for new odds; `reached_back` hears how far they went.

        `name` is what it offers for a new hunt, which then begins at the game.
        """
        super().__init__("Edit hunt" if hunt else "New hunt", "Save" if hunt else "Start")
        self._session, self._hunt, self._reached_back = session, hunt, reached_back
        find = hunt.winning_find if hunt else None
        hours = f"{hunt.activity.seconds / 3600:.2f}".rstrip("0").rstrip(".") if hunt else ""
        copies = "" if not hunt else "endless" if hunt.is_endless else hunt.copies
        self._hunt_name = Field(
            "Name",
            hunt.name if hunt else name,
            "What are you hunting? → completes a species",
            wide=True,
            suggester=SpeciesSuggester(),
        )
        self._count = Field(
            "Found after" if find else "Count so far", hunt.count if hunt else "", "0"
        )
        self._step = Field("Step per press", hunt.step if hunt else "", "the usual")
        self._copies = Field("Copies wanted", copies, "1, or endless")
        self._scope = Field("New odds apply", "all" if covers_past else "now", options=_SCOPES)
        self._found = Field("Found on", date_words(find.mark) if find else "", "YYYY-MM-DD, if so")
        self._hours = Field("Hours hunted", hours, "41.5 or 41:30")
        self._notes = Field("Notes", hunt.notes if hunt else "", wide=True)
        self._species = species_field(hunt.species if hunt else BY_NAME)
        self._odds = Static(id="odds")
        state = values_now(hunt) if hunt else {}
        self._rule = RuleFields(
            session.tracker.catalog,
            hunt.odds.recipe if hunt else Recipe(),
            state,
            hunt,
            recent_recipes(session.store),
        )

    def body(self) -> Iterable[Widget]:
        counting = (self._count, self._step, self._copies)
        if self._hunt:
            yield Fields(self._hunt_name, *counting, self._scope, self._notes)
            yield from (self._rule, self._odds)
            yield Fields(self._found, self._hours, self._species, classes="ending")
            return
        yield Static(_HOW_TO_START, classes="explanation")
        yield from (Fields(self._hunt_name), self._rule, self._odds)
        optional = (*counting, self._species, self._found, self._hours, self._notes)
        yield Fields(*optional, classes="ending")

    def on_mount(self) -> None:
        if self._hunt_name.text and not self._hunt:
            self.set_focus(self.query_one(PresetChoice))

    def _odds_words(self) -> str:
        try:
            odds, state = self._rule.odds_and_state()
        except InputError:
            return "not yet known"  # Half typed. Confirming the form says why.
        return f"{one_in(next_chance(odds.rule, state))} for the next {odds.attempt}"

    def on_rule_fields_changed(self) -> None:
        # A table has targets in place of copies, and each drop has its own day.
        self._found.display = not self._rule.is_table
        self._copies.display = self._found.display or bool(self._hunt and self._hunt.is_endless)
        self._odds.display = not self._rule.is_table
        self._odds.update(Content(plain(f"Odds: {self._odds_words()}")))

    def submit(self) -> None:
        tracker, hunt = self._session.tracker, self._hunt
        # Only what was touched is saved, so presses from elsewhere meanwhile are not undone.
        revision = Revision(
            name=self._hunt_name.text if self._hunt_name.is_changed else None,
            notes=self._notes.text if self._notes.is_changed else None,
            species=typed_species(self._species.text) if self._species.is_changed else None,
            step=self._step.number if self._step.is_changed else None,
            copies=self._wanted() if self._copies.is_changed and self._copies.display else None,
            count=self._count.number if self._count.is_changed else None,
            state=self._rule.typed_values(),
            hours=typed_hours(self._hours.text)
            if self._hours.is_changed and self._hours.text
            else None,
            found=self._found_on() if self._found.is_changed and self._found.display else None,
            want=self._rule.drops.want,
            have=self._rule.drops.have,
        )
        if hunt:
            self._revise(hunt, revision)
            return
        odds = tracker.catalog.odds(self._rule.recipe())
        parts = revision.as_edits(tracker.catalog, tracker.now(), is_new=True)
        started = self._session.do(lambda: start_hunt(tracker, self._hunt_name.text, odds, *parts))
        doubts = name_doubts(tracker.store, started) + tracker.catalog.notes(odds.recipe)
        self._session.warn_of(doubts)

    def _revise(self, hunt: Hunt, revision: Revision) -> None:
        tracker, covers_past = self._session.tracker, self._scope.text == "all"
        if self._rule.is_changed or (covers_past and self._scope.is_changed):
            ago = None if covers_past else 0
            revision = replace(revision, recipe=self._rule.recipe(), is_whole_recipe=True, ago=ago)
        parts = revision.as_edits(tracker.catalog, tracker.now())
        revised, events = self._session.do(lambda: tracker.change(hunt.id, *parts))
        doubts = doubts_about(revised, events)
        if revised.name != hunt.name:
            doubts += name_doubts(tracker.store, revised)
        if revision.recipe:
            doubts += tracker.catalog.notes(revision.recipe)
            if self._reached_back:
                self._reached_back(revised, revised.total if covers_past else 0)
        self._session.warn_of(doubts)

    def _found_on(self) -> datetime | None:
        if self._found.text:
            return typed_moment(self._found.text, self._session.tracker.now())
        if self._hunt and self._hunt.is_finished:
            raise InputError("A find keeps its date. To go on, close this and reopen the hunt.")
        return None

    def _wanted(self) -> int | None:
        text = self._copies.text.lower()
        if text and "endless".startswith(text):
            return ENDLESS
        if self._copies.number == ENDLESS:
            raise InputError('Copies are 1 or more, or "endless".')
        return self._copies.number
