"""UIGF 2 to 4 and SRGF, the standards for the gacha histories of HoYoverse's games."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta, timezone
from functools import cache

from msgspec import Struct, field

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
from huntui.exchange.pulls.gacha import GachaGame, gacha_games
from huntui.exchange.tables.cells import quoted
from huntui.exchange.tables.dates import Dates

Value = str | int | float | None  # The standards ask for strings, but tools write numbers too.
_NEWEST_MAJOR = 4


class _Pull(Struct, gc=False):
    time: str
    gacha_type: Value = None
    uigf_gacha_type: Value = None
    item_id: Value = None
    id: Value = None
    name: Value = None
    rank_type: Value = None
    uid: Value = None


class _Account(Struct):
    pulls: list[_Pull] = field(name="list")
    uid: Value = None
    timezone: Value = None


class _Info(Struct):
    uid: Value = None
    region_time_zone: Value = None
    version: Value = None
    uigf_version: Value = None
    srgf_version: Value = None


def read_uigf(json: JsonObject, remarks: Remarks) -> CheckedFile | None:
    keys = {game.uigf: name for name, game in gacha_games().items()}
    if "info" not in json or not json.keys() & {"list", "hk4e_ugc", *keys}:
        return None
    info = decoded(json["info"], _Info, "info")
    version = _text(info.srgf_version or info.uigf_version or info.version)
    standard = "SRGF" if info.srgf_version else "UIGF"
    if not (major := re.match(r"[vV]?(\d{1,4})", version)):
        raise InputError('Its "info" gives no UIGF or SRGF version, so the game is unknown.')
    if int(major[1]) > _NEWEST_MAJOR:
        raise InputError(f"{standard} {quoted(version)} is newer than this huntui reads.")
    accounts = [
        (game, account)
        for key, game in keys.items()
        if key in json and bytes(json[key]) != b"null"
        for account in decoded(json[key], list[_Account], key)
    ]
    if "list" in json and not accounts:  # Some tools write both forms into one file.
        account = _Account(decoded(json["list"], list[_Pull], "list"), info.uid)
        account.timezone = info.region_time_zone
        accounts = [("hsr" if info.srgf_version else "genshin", account)]
    for key in sorted(json.keys() - {"info", "list", *keys}):
        if re.match(rb"\[\s*\{", bytes(json[key])):
            remarks.skip(f"{quoted(key)} is not a gacha history that huntui has presets for.")
    check_amount(sum(len(account.pulls) for _, account in accounts), MOST_PULLS, "pulls")
    histories = [each for game, account in accounts for each in _histories(game, account, remarks)]
    return file_of_pulls(f"a gacha history ({standard} {version[:10]})", histories)


def _text(value: Value) -> str:
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else str(value).removesuffix(".0")


def _histories(game: str, account: _Account, remarks: Remarks) -> Iterator[BannerHistory]:
    tables = gacha_games()[game]
    uid = (_text(account.uid) or next((_text(pull.uid) for pull in account.pulls), ""))[:30]
    with naming(f"{tables.title} {uid}".strip()):
        banners: dict[str, list[tuple[int, _Pull]]] = defaultdict(list)
        banner_of = cache(tables.banner_of)
        for number, pull in enumerate(account.pulls, 1):
            if not (code := _text(pull.gacha_type) or _text(pull.uigf_gacha_type)):
                raise InputError(f"Record {number:,} has no gacha_type.")
            banners[banner_of(code)].append((number, pull))
        reader = _RecordReader(tables, account, _zone(uid, account.timezone, remarks), remarks)
        for banner, pulls in banners.items():
            if has_preset(game, banner, len(pulls), remarks):
                records = [reader.record(number, pull) for number, pull in pulls]
                yield banner_history(game, uid, banner, records, remarks)


def _zone(uid: str, stated: Value, remarks: Remarks) -> timezone:
    if not (hours := _text(stated)):
        return assumed_zone(uid, remarks)
    if not re.fullmatch(r"[-+]?\d\d?(\.\d\d?)?", hours) or abs(float(hours)) > 14:
        raise InputError(f"The time zone must be hours from UTC, not {quoted(hours)}.")
    return timezone(timedelta(minutes=round(float(hours) * 60)))


class _RecordReader:
    def __init__(self, game: GachaGame, account: _Account, zone: timezone, remarks: Remarks):
        self._game, self._remarks = game, remarks
        self._dates = Dates((pull.time for pull in account.pulls), zone)
        self._is_top = cache(self._rank)

    def record(self, number: int, pull: _Pull) -> Record:
        item_id, order = _text(pull.item_id), _text(pull.id)
        try:
            at = self._dates.read(pull.time)
            is_top = self._is_top(_text(pull.rank_type), item_id)
        except InputError as error:
            raise InputError(f"Record {number:,}: {error}") from None
        return Record(
            at,
            is_top,
            _text(pull.name),
            item_id,
            int(order) if order.isdecimal() and len(order) < 40 else None,
        )

    def _rank(self, rank: str, item_id: str) -> bool:
        if rank:
            if rank not in map(str, range(1, self._game.top_rank + 1)):
                raise InputError(f"rank_type is 1 to {self._game.top_rank}, not {quoted(rank)}.")
            return int(rank) == self._game.top_rank
        if not item_id:
            raise InputError("It has neither rank_type nor item_id, so its rarity is unknown.")
        where = f"{self._game.title} item {item_id[:20]}"
        if not (rarity := self._game.rarity_of(item_id)):
            self._remarks.assume(
                "its rarity is unknown, so it counts as an ordinary pull. If it is of the top "
                "rarity, import an export with rarities to put that right.",
                where,
            )
            return False
        if not rarity.is_sure:
            self._remarks.assume("taken to be of the top rarity, as most such ids are.", where)
        return rarity.is_top and int(item_id) not in rarity.but
