"""The full export: every event of every hunt, as JSON. Its form is a promise to users."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import msgspec
from msgspec import Struct

from huntui.errors import InputError
from huntui.exchange.checked_file import CheckedFile, HuntImport, Remarks, every_hunt
from huntui.exchange.file_kinds import JsonObject, decoded
from huntui.exchange.tables.cells import quoted
from huntui.hunt.events import Event
from huntui.hunt.history import History
from huntui.hunt.hunt import Hunt
from huntui.store import log_format
from huntui.tracker import Tracker
from huntui.wording import counted


class _Saved(Struct, frozen=True):
    id: str
    events: list[Event]


def full_export_json(logs: Mapping[str, Sequence[Event]]) -> bytes:
    """An event a line, so that two exports can be compared. Its version is that of the logs."""
    hunts = (
        b'{"id":%s,"events":[\n%s\n]}'
        % (msgspec.json.encode(hunt_id), log_format.encode(events).rstrip().replace(b"\n", b",\n"))
        for hunt_id, events in logs.items()
    )
    head = b'{"huntui":"backup","format":%d,"hunts":[\n' % log_format.FORMAT
    return head + b",\n".join(hunts) + b"\n]}\n"


def read_full_export(json: JsonObject, _: Remarks) -> CheckedFile | None:
    if "huntui" not in json:
        return None
    if not {"format", "hunts"} <= json.keys():
        raise InputError('A full export has the keys "format" and "hunts", and this lacks one.')
    try:
        log_format.check_format(decoded(json["format"], int, "format"), "It")
    except log_format.NewerFormatError as error:
        raise InputError(str(error)) from None
    hunts, ids = decoded(json["hunts"], list[_Saved], "hunts"), set[str]()
    for saved in hunts:
        if not _is_file_name(saved.id):
            raise InputError(f"{quoted(saved.id)} cannot be the id of a hunt.")
        if saved.id.casefold() in ids:
            raise InputError(f"Two hunts have the id {quoted(saved.id)}.")
        if not (saved.events and all(event.id for event in saved.events)):
            raise InputError(f"The hunt {quoted(saved.id)} has no events, or one without an id.")
        ids.add(saved.id.casefold())
    return CheckedFile("a full export", partial(_hunt_imports, hunts), json_name="a huntui backup")


def _is_file_name(hunt_id: str) -> bool:
    """On every system, and inside the folder of hunts."""
    is_plain = re.fullmatch(r"[\w-][\w .()-]{0,59}", hunt_id)
    # The standard library has no test for these that is in both Python 3.11 and 3.15.
    is_windows_device = re.match(r"(?i)(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\.|$)", hunt_id)
    return bool(is_plain) and not is_windows_device


def _hunt_imports(hunts: Sequence[_Saved], tracker: Tracker, _: Remarks) -> Iterator[HuntImport]:
    known, exported = set(tracker.store.ids()), {saved.id for saved in hunts}
    # One file imported on two machines makes two hunts, with different ids.
    imported = {h.source: h for h in every_hunt(tracker) if h.source and h.id not in exported}
    for saved in hunts:
        here = tracker.store.events(saved.id) if saved.id in known else []
        seen = {event.id for event in here}
        if not (unseen := [event for event in saved.events if event.id not in seen]):
            hunt = tracker.hunt(saved.id)
            yield HuntImport("keep", hunt.name, hunt.odds, hunt.total, "already here")
            continue
        hunt = History.blank(saved.id, 0).after([*here, *unseen]).hunt
        if not here and (twin := imported.get(hunt.source)) and _holds_all_of(twin, hunt):
            yield HuntImport.keeping(imported.pop(hunt.source))
            continue
        words = f"adds {counted(len(unseen), 'event')}" if here else "new"
        if hunt.deleted:
            words += ", in the trash"
        write = partial(tracker.merge, saved.id, saved.events)
        yield HuntImport(
            "update" if here else "create", hunt.name, hunt.odds, hunt.total, words, write
        )


def _holds_all_of(here: Hunt, other: Hunt) -> bool:
    def story(hunt: Hunt) -> object:
        timeline = hunt.timeline.cut_to(other.total)
        marks = [(mark.position, mark.kind, mark.note) for mark in timeline.marks]
        return hunt.name, hunt.notes, hunt.deleted, hunt.odds, timeline.total, marks

    return story(here) == story(other) and not other.activity.sittings
