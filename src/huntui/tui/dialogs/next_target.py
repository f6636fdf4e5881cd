"""The form that starts the next hunt where this one stands."""

from huntui.hunt.editing.next_target import taking_over
from huntui.hunt.hunt import Hunt
from huntui.live.session import Session
from huntui.reports.status import state_words
from huntui.tracker.starting import name_doubts, start_hunt
from huntui.tui.forms.fields import Field
from huntui.tui.forms.form import Form


def next_target_form(session: Session, hunt: Hunt) -> Form:
    tracker = session.tracker

    def start(name: str) -> Hunt:
        before = tracker.hunt(hunt.id)  # Presses may have come from elsewhere meanwhile.
        return start_hunt(tracker, name, before.odds, *taking_over(before, {}), after=before.id)

    def done(name: Field) -> None:
        session.warn_of(name_doubts(tracker.store, session.do(lambda: start(name.text))))

    state = state_words(hunt).lower()
    carried = f"Carried over: {state}. " if state else ""
    kept = f'The {hunt.odds.attempts} so far stay with "{hunt.title}".'
    fields = [Field("Name", hint="What are you hunting next?")]
    return Form("Next target", fields, done, f"{hunt.odds.caption}. {carried}{kept}", "Start")
