"""Small forms that count and mark."""

from collections.abc import Callable, Sequence

from huntui.errors import InputError
from huntui.hunt import edits
from huntui.hunt.events import Hit
from huntui.hunt.hunt import Hunt
from huntui.hunt.marking import Doubt, NewMark, amend, last_hit
from huntui.reading import whole_number
from huntui.tui.forms.fields import Field
from huntui.tui.forms.form import Form
from huntui.tui.session import Session

_KINDS: dict[Hit, str] = {"find": "Found on", "phase": "Phase on", "failed": "Failed on"}


def amount_form(session: Session, hunt: Hunt) -> Form:
    def done(added: Field, count: Field) -> None:
        if (added.number is None) == (count.number is None):
            raise InputError("Fill in one of the two.")
        edit = (
            edits.set_count(count.number or 0) if added.number is None else edits.add(added.number)
        )
        session.do(lambda: session.tracker.change(hunt.id, edit))

    fields = [
        Field("Add", hint="such as 30, or -5"),
        Field("Or set it to", hint=f"{hunt.count:,} now"),
    ]
    return Form(
        "Add or set a number",
        fields,
        done,
        "Added attempts count toward today; a set count does not.",
    )


def note_form(session: Session, hunt: Hunt) -> Form:
    def done(note: Field) -> None:
        session.do(
            lambda: session.tracker.change(
                hunt.id, lambda now: amend(last_hit(now).id, note=note.text)(now)
            )
        )

    last = hunt.timeline.last_hit
    title = f"Note on the last {'find' if last and last.is_find else 'phase'}"
    return Form(title, [Field("Note", last.note if last else "", "such as Zubat")], done)


def which_form(
    hunt: Hunt,
    kind: Hit,
    doubt: Doubt,
    mark: Callable[[Sequence[NewMark]], None],
) -> Form:
    """Asks which of the latest attempts were hits."""
    among, likeliest = len(doubt.attempts), doubt.attempts.index(doubt.likeliest) + 1
    kinds = [kind, *(other for other in _KINDS if other != kind)]

    def done(*fields: Field) -> None:
        hits = [
            (each, whole_number(word, field.label))
            for each, field in zip(kinds, fields, strict=False)
            for word in field.text.replace(",", " ").split()
        ]
        numbers = [number for _, number in hits]
        if not hits or not all(1 <= number <= among for number in numbers):
            raise InputError(f"Give numbers from 1 to {among:,}.")
        if len(set(numbers)) < len(numbers):
            raise InputError(f"Each {hunt.odds.attempt} can be marked once.")
        mark([NewMark(each, doubt.attempts[n - 1], note=fields[-1].text) for each, n in hits])

    fields = [Field(_KINDS[each], likeliest if each == kind else "", "none") for each in kinds]
    explanation = (
        f"1 is the first and {among:,} the latest. Several can be given, in any order: 2 1"
    )
    title = f"Which of the last {hunt.odds.counted(among)}?"
    return Form(title, [*fields, Field("Note", hint="optional")], done, explanation, "Mark")
