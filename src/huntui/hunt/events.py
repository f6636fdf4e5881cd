"""Everything that can happen to a hunt. These are the lines of its log, so their form is fixed."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from huntui.catalog.odds import Odds
from huntui.stats.model.rule import MOST_ATTEMPTS

Instant = Annotated[datetime, Meta(tz=True)]  # With the local offset of that moment.
Amount = Annotated[int, Meta(ge=0, le=MOST_ATTEMPTS)]
Origin = Literal["press", "typed", "correction", "start", "import"]
Hit = Literal["find", "failed", "phase", "spark"]  # A spark is a find that took no luck.

CREATION = "creation"  # The change that makes a hunt. Deleting takes it back; undo does not.
ENDLESS = 0  # As a number of copies.
# An edit's event is stamped with the present, unless it has a time. This one is saved as none.
UNKNOWN_TIME = datetime.min.replace(tzinfo=UTC)


class _Event(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    id: str = ""
    at: Instant | None = None
    part_of: str = ""  # The change that it belongs to, if it is not that change's first event.

    @property
    def change(self) -> str:
        """The id by which undo names it."""
        return self.part_of or self.id


class Attempts(_Event, frozen=True, tag="attempts"):
    """A negative amount takes the newest off, as far back as the last find."""

    amount: Annotated[int, Meta(ge=-MOST_ATTEMPTS, le=MOST_ATTEMPTS)]
    origin: Origin
    rerolled: bool = False


class Marked(_Event, frozen=True, tag="mark"):
    mark: Hit | Literal["break"]
    ago: Amount = 0
    note: str = ""


class Noted(_Event, frozen=True, tag="note"):
    """A note on the hit that came `ago` attempts before the latest."""

    note: str
    ago: Amount = 0


class StateTyped(_Event, frozen=True, tag="state"):
    values: dict[str, Amount]
    ago: Amount = 0


class Timer(Struct, frozen=True):
    """A modifier that runs out, and the odds without it."""

    modifier: str
    value: str
    title: str
    seconds: Annotated[int, Meta(ge=1, le=10**7)]
    ends: Instant
    after: Odds


class OddsSet(_Event, frozen=True, tag="odds"):
    """In force from now on, and for the last `ago` attempts."""

    odds: Odds
    ago: Amount = 0
    timer: Timer | None = None


class Described(_Event, frozen=True, tag="details"):
    """None leaves a detail as it is."""

    name: str | None = None
    notes: str | None = None
    step: Annotated[int, Meta(ge=1, le=MOST_ATTEMPTS)] | None = None
    copies: Amount | None = None
    deleted: bool | None = None
    source: str | None = None  # What it was imported from, so that a later import finds it.


class Rewound(_Event, frozen=True, tag="rewind"):
    """Drops all after the first `total` attempts, finds too, for an import to replace."""

    total: Amount


class Undo(_Event, frozen=True, tag="undo"):
    target: str
    final: bool = False  # Redo does not offer it: the repeats of a held key.


class Redo(_Event, frozen=True, tag="redo"):
    target: str


Change = Attempts | Marked | Noted | StateTyped | OddsSet | Described | Rewound
Event = Change | Undo | Redo
