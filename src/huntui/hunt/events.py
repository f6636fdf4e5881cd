"""Everything that can happen to a hunt. These are the lines of its log, so their form is fixed."""

from collections.abc import Callable
from datetime import UTC, datetime
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from huntui.catalog.odds import Odds
from huntui.stats.model.rule import MOST_ATTEMPTS

Instant = Annotated[datetime, Meta(tz=True)]  # With the local offset of that moment.
Amount = Annotated[int, Meta(ge=0, le=MOST_ATTEMPTS)]
Origin = Literal["press", "typed", "correction", "start", "import"]
Hit = Literal["find", "failed", "phase", "spark"]  # A spark is a find that took no luck.
MarkKind = Hit | Literal["break"]
# The hunts that one change was made on, if several. Each of them has one event of it.
Joint = tuple[str, ...]

CREATION = "creation"  # The change that makes a hunt. Deleting takes it back; undo does not.
ENDLESS = 0  # As a number of copies.
# An edit's event is stamped with the present, unless it has a time. This one is saved as none.
UNKNOWN_TIME = datetime.min.replace(tzinfo=UTC)


class BaseEvent(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    id: str = ""
    # Microseconds since 1970, or else just after the latest event seen. It alone orders events.
    stamp: Annotated[int, Meta(ge=0)] = 0
    at: Instant | None = None
    part_of: str = ""  # The change that it belongs to, if it is not that change's first event.

    @property
    def change(self) -> str:
        """The id by which undo names it."""
        return self.part_of or self.id


class Attempts(BaseEvent, frozen=True, tag="attempts"):
    """A negative amount takes the newest off, with the entries that its user saw on them."""

    amount: Annotated[int, Meta(ge=-MOST_ATTEMPTS, le=MOST_ATTEMPTS)]
    origin: Origin
    rerolled: bool = False
    removes: tuple[str, ...] = ()
    joint: Joint = ()
    pull_id: str = ""  # Of the last, if imported: it tells these pulls on another clock.


class Pressed(NamedTuple):
    """One change that added attempts by hand, or took them off."""

    change: str
    stamp: int
    amount: int


class Presses(Struct, frozen=True, omit_defaults=True):
    """What has been added and taken off by hand, apart from typed counts."""

    added: int = 0
    taken: int = 0
    latest: tuple[Pressed, ...] = ()  # By name, as another machine may be undoing them.


class CountTyped(BaseEvent, frozen=True, tag="count"):
    """A count that stands for the presses that its user had seen. Any others are added to it."""

    count: Amount
    outside: Amount = 0  # The attempts before the count, which make up the total.
    removes: tuple[str, ...] = ()
    seen: Presses | None = None  # None, as in format 2, stands for all presses before it.


class Marked(BaseEvent, frozen=True, tag="mark"):
    """A hit or a break, on an attempt."""

    mark: MarkKind
    attempt: Amount  # As its user saw it numbered.
    name: str = ""
    note: str = ""
    date: Instant | None = None  # When its user says that it happened, if not `at`.
    nth: int = 1  # Among the marks of this attempt, kind and name, where it was made.
    held: bool = False  # A drop that came somewhere in the attempts up to this one.
    # If its user meant "just now": how far it lies before the latest attempt on any machine.
    ago: Amount | None = None


class StateTyped(BaseEvent, frozen=True, tag="state"):
    values: dict[str, Amount]
    attempt: Amount


class Amended(BaseEvent, frozen=True, tag="amend"):
    """A change to the entry with this id. None leaves a part as it is."""

    entry: str
    attempt: Amount | None = None
    mark: Hit | None = None
    name: str | None = None
    note: str | None = None
    date: Instant | None = None
    removed: bool = False
    species: int | None = None  # As in `Described`.


class StopwatchSet(BaseEvent, frozen=True, tag="stopwatch"):
    running: bool
    date: Instant | None = None  # When its user says that it stopped, if not `at`.


class TimeTyped(BaseEvent, frozen=True, tag="time"):
    """It stands for all the time hunted before it."""

    seconds: Annotated[float, Meta(ge=0, le=1e12)]


class Timer(Struct, frozen=True):
    """A modifier that runs out, and the odds without it."""

    modifier: str
    value: str
    title: str
    seconds: Annotated[int, Meta(ge=1, le=10**7)]
    ends: Instant
    after: Odds


class OddsSet(BaseEvent, frozen=True, tag="odds"):
    """In force from now on, and for the attempts after `attempt` if one is given."""

    odds: Odds
    attempt: Amount | None = None
    timer: Timer | None = None
    # The presets whose state these odds take up. With none, they take that of the odds before.
    banner: tuple[str, ...] = ()


class Described(BaseEvent, frozen=True, tag="details"):
    """None leaves a detail as it is."""

    name: str | None = None
    notes: str | None = None
    step: Annotated[int, Meta(ge=1, le=MOST_ATTEMPTS)] | None = None
    copies: Amount | None = None
    deleted: bool | None = None
    source: str | None = None  # What it was imported from, so that a later import finds it.
    wanted: tuple[tuple[str, Amount], ...] | None = None  # Of a drop table. Empty is the full set.
    link: str | None = None  # The id of a link among the hunts of `joint`. Empty unlinks.
    joint: Joint = ()
    species: int | None = None  # A national dex number; 0 goes by the name, and -1 is none.
    picture: str | None = None  # The name of a file in the store's pictures. Empty is none.


class Rewound(BaseEvent, frozen=True, tag="rewind"):
    """Drops all after the first `total` attempts, finds too, for an import to replace."""

    total: Amount


class Undo(BaseEvent, frozen=True, tag="undo"):
    target: str
    final: bool = False  # Redo does not offer it: the repeats of a held key.


class Redo(BaseEvent, frozen=True, tag="redo"):
    target: str


class Unknown(BaseEvent, frozen=True, tag="unknown"):
    """Stands in for a kind from a later huntui. It changes nothing, and is never written."""


Change = (
    Attempts
    | CountTyped
    | Marked
    | StateTyped
    | OddsSet
    | Amended
    | StopwatchSet
    | TimeTyped
    | Described
    | Rewound
)
Event = Change | Undo | Redo | Unknown
Place = tuple[int, str]  # An event's stamp and id, by which every machine sorts alike.
place_of: Callable[[Event], Place] = attrgetter("stamp", "id")
