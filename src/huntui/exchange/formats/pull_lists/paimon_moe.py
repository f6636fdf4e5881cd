"""paimon.moe's JSON file. Its workbook is read by `wish_sheets`."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from huntui.errors import InputError, naming
from huntui.exchange.checked_file import CheckedFile, Remarks
from huntui.exchange.file_kinds import JsonObject, decoded
from huntui.exchange.limits import MOST_PULLS, check_amount
from huntui.exchange.pulls.banner_history import (
    BannerHistory,
    Record,
    assumed_zone,
    banner_history,
    has_preset,
)
from huntui.exchange.pulls.banner_hunts import file_of_pulls
from huntui.exchange.pulls.gacha import gacha_games
from huntui.exchange.tables.cells import count_in
from huntui.exchange.tables.dates import Dates

_GAME = "genshin"
_KEY = re.compile(r"(account\d+-)?wish-counter-(?!setting)(.+)")
_LOST = "0"  # As a pull's rate.

Number = int | float | str


class _Pull(Struct, gc=False):
    id: str
    time: str
    type: str | None = None
    pity: Number | None = None
    rate: Number | None = None


class _Guarantees(Struct):
    legendary: bool | None = None


class _Counter(Struct):
    legendary: Number
    total: Number | None = None
    pulls: list[_Pull] = []
    guaranteed: _Guarantees | None = None


def read_paimon_moe(json: JsonObject, remarks: Remarks) -> CheckedFile | None:
    if not any("wish-counter-" in key for key in json):
        return None
    banners = {each.paimon_moe: name for name, each in gacha_games()[_GAME].banners.items()}
    histories, pulls = [], 0
    for match in filter(None, map(_KEY.fullmatch, json)):
        key, account, banner = match[0], match[1] or "", banners.get(match[2], match[2][:40])
        counter = decoded(json[key], _Counter, key)
        check_amount(pulls := pulls + len(counter.pulls), MOST_PULLS, "pulls")
        total = count_in(str(counter.total or 0), f"The total of {key}")
        if not has_preset(_GAME, banner, len(counter.pulls), remarks):
            continue
        if total > len(counter.pulls):
            remarks.skip(f"{key} counts {total - len(counter.pulls):,} more pulls than it lists.")
        if counter.pulls:
            uid = _uid(json, f"{account}wish-uid") or account.rstrip("-")
            with naming(key):
                histories.append(_history(uid, banner, counter, remarks))
    return file_of_pulls("a paimon.moe file", histories)._replace(json_name="a paimon.moe backup")


def _uid(json: JsonObject, key: str) -> str:
    uid = bytes(json.get(key, b"")).decode("utf-8").strip('" ')
    return uid[:30] if uid.isdecimal() else ""


def _history(uid: str, banner: str, counter: _Counter, remarks: Remarks) -> BannerHistory:
    zone = assumed_zone(uid, remarks)
    dates = Dates((pull.time for pull in counter.pulls), zone)
    pulls = [(dates.read(pull.time), pull) for pull in counter.pulls]
    if pulls[0][0] > pulls[-1][0]:
        pulls.reverse()
    pity = count_in(str(counter.legendary), '"legendary"')
    tops = set(_five_stars([pull for _, pull in pulls], pity, banner))
    records = [
        Record(at, True, pull.id.replace("_", " ").title(), is_lost=_is_lost(pull))
        if index in tops
        else Record(at, False)
        for index, (at, pull) in enumerate(pulls)
    ]
    guaranteed = counter.guaranteed.legendary if counter.guaranteed else None
    return banner_history(_GAME, uid, banner, records, remarks)._replace(guaranteed=guaranteed)


def _is_lost(pull: _Pull) -> bool | None:
    return None if pull.rate in (None, "") else str(pull.rate).removesuffix(".0") == _LOST


def _five_stars(pulls: Sequence[_Pull], pity: int, banner: str) -> Iterator[int]:
    """Pulls carry no rarity, but each five-star's pity is the way back to the one before."""
    index = len(pulls) - 1 - pity
    while index >= 0:
        pull = pulls[index]
        back = count_in(str(pull.pity), f"The pity of pull {index + 1:,}")
        kinds = {banner, pull.type}
        if not back or kinds == {"character", "weapon"} or pull.id == "unknown_3_star":
            raise InputError(
                f"By the pity counts, pull {index + 1:,} is a five-star, but it cannot be one. "
                "Import paimon.moe's xlsx export instead."
            )
        yield index
        index -= back
