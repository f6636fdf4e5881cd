"""A new hunt, or changes to one."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime

from textual.widget import Widget

from huntui.catalog.odds import Recipe
from huntui.errors import InputError
from huntui.hunt.chances import values_now
from huntui.hunt.editing.revision import Revision
from huntui.hunt.events import ENDLESS
from huntui.hunt.hunt import Hunt
from huntui.reading import typed_hours, typed_moment
from huntui.reports.journal import date_words, doubts_about
from huntui.tui.forms.dialog import Dialog
from huntui.tui.forms.fields import Field, Fields
from huntui.tui.forms.rule_fields import RuleFields
from huntui.tui.session import Session

_SCOPES = {"now": "from now on", "all": "whole hunt"}


class HuntForm(Dialog):
    def __init__(
        self,
        session: Session,
        hunt: Hunt | None = None,
        covers_past: bool = False,
        reached_back: Callable[[Hunt, int], None] | None = None,
    ) -> None:
        """`covers_past` is what it offers for new odds; `reached_back` hears how far they went."""
        super().__init__("Edit hunt" if hunt else "New hunt", "Save" if hunt else "Start")
        self._session, self._hunt, self._reached_back = session, hunt, reached_back
        find = hunt.winning_find if hunt else None
        hours = f"{hunt.activity.seconds / 3600:.2f}".rstrip("0").rstrip(".") if hunt else ""
        copies = "" if not hunt else "endless" if hunt.is_endless else hunt.copies
        self._hunt_name = Field(
            "Name", hunt.name if hunt else "", "What are you hunting?", wide=True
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
        state = values_now(hunt) if hunt else {}
        self._rule = RuleFields(
            session.tracker.catalog,
            hunt.odds.recipe if hunt else Recipe(),
            state,
            hunt,
        )

    def body(self) -> Iterable[Widget]:
        scope = [self._scope] if self._hunt else []
        yield Fields(self._hunt_name, self._count, self._step, self._copies, *scope, self._notes)
        yield self._rule
        yield Fields(self._found, self._hours, classes="ending")

    def on_rule_fields_changed(self) -> None:
        # A table has targets in place of copies, and each drop has its own day.
        self._found.display = not self._rule.is_table
        self._copies.display = self._found.display or bool(self._hunt and self._hunt.is_endless)

    def submit(self) -> None:
        tracker, hunt = self._session.tracker, self._hunt
        # Only what was touched is saved, so presses from elsewhere meanwhile are not undone.
        revision = Revision(
            name=self._hunt_name.text if self._hunt_name.is_changed else None,
            notes=self._notes.text if self._notes.is_changed else None,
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
        self._session.do(lambda: tracker.create(self._hunt_name.text, odds, *parts))
        self._session.warn_of(tracker.catalog.notes(odds.recipe))

    def _revise(self, hunt: Hunt, revision: Revision) -> None:
        tracker, covers_past = self._session.tracker, self._scope.text == "all"
        if self._rule.is_changed or (covers_past and self._scope.is_changed):
            ago = None if covers_past else 0
            revision = replace(revision, recipe=self._rule.recipe(), is_whole_recipe=True, ago=ago)
        parts = revision.as_edits(tracker.catalog, tracker.now())
        revised, events = self._session.do(lambda: tracker.change(hunt.id, *parts))
        doubts = doubts_about(revised, events)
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
