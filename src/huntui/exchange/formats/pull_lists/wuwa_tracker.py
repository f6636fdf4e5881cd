"""WuWa Tracker's JSON file of Wuthering Waves pulls."""

from datetime import UTC

from msgspec import Struct

from huntui.errors import InputError
from huntui.exchange.checked_file import Remarks
from huntui.exchange.file_kinds import JsonObject, decoded
from huntui.exchange.formats.pull_lists.found import Found, Value, as_text
from huntui.exchange.pulls.records import ListedPull, PullList
from huntui.exchange.tables.dates import Dates


class _Pull(Struct, rename="camel", gc=False):
    card_pool_type: str | int | float
    time: str
    quality_level: Value = None
    resource_id: Value = None
    name: Value = None
    group: Value = None  # Its place within the second, from 1.


def find_in_wuwa_tracker(json: JsonObject, _remarks: Remarks) -> Found | None:
    if b'"cardPoolType"' not in bytes(json.get("pulls", b"")):
        return None
    pulls = decoded(json["pulls"], list[_Pull], "pulls")
    account = bytes(json.get("playerId", b"")).decode().strip('" ').removeprefix("null")
    dates = Dates((pull.time for pull in pulls), UTC)
    # The file is newest first, which its times cannot show when it holds a single ten-pull.
    numbered = reversed(list(enumerate(pulls, 1)))
    records = [_record(number, pull, dates) for number, pull in numbered]
    return Found("a WuWa Tracker file", [PullList(records, "wuwa", account[:30])])


def _record(number: int, pull: _Pull, dates: Dates) -> ListedPull:
    try:
        at = dates.read(pull.time)
    except InputError as error:
        raise InputError(f"Record {number:,}: {error}") from None
    group = as_text(pull.group)[:9]
    return ListedPull(
        at,
        item_id=as_text(pull.resource_id),
        name=as_text(pull.name),
        rank=as_text(pull.quality_level),
        code=as_text(pull.card_pool_type),
        place=number,
        order=int(group) if group.isdecimal() else None,
    )
