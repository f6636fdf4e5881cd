"""The tables of gacha.toml: banners, rarities, and the items that mean a lost 50/50."""

import re
from datetime import date, datetime, timedelta, timezone
from functools import cache
from pathlib import Path

from msgspec import Struct

from huntui.exchange.tables.cells import spelling
from huntui.reading import checked, read_toml

_ZONES = {"6": -5, "7": 1}  # By a UID's region.
_USUAL_ZONE = 8


class Banner(Struct, frozen=True, forbid_unknown_fields=True):
    codes: tuple[str, ...]
    method: str = ""
    loses: bool = False
    first_is_chosen: bool = False
    radiance_since: datetime | None = None
    assumed: str = ""
    paimon_moe: str = ""
    sheets: tuple[str, ...] = ()


class Rarity(Struct, frozen=True, forbid_unknown_fields=True):
    ids: str
    is_top: bool
    but: frozenset[int] = frozenset()
    known_to: int | None = None


class StandardItem(Struct, frozen=True, forbid_unknown_fields=True):
    id: int
    names: tuple[str, ...] = ()
    since: datetime | None = None
    featured: tuple[date, date] | None = None
    featured_on: str = "character"

    def is_a_loss(self, at: datetime, banner: str) -> bool:
        days = self.featured if banner == self.featured_on else None
        if days and days[0] <= at.date() <= days[1]:
            return False
        return not self.since or at.replace(tzinfo=None) >= self.since


class GachaGame(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    uigf: str
    top_rank: int
    banners: dict[str, Banner]
    rarities: tuple[Rarity, ...]
    standard: tuple[StandardItem, ...]

    def banner_of(self, code: str) -> str:
        named = (name for name, banner in self.banners.items() if code in banner.codes)
        return next(named, f"type {code[:20]}")

    def fit(self, code: str, item_id: str, rank: str) -> int:
        """How many of a record's facts could be this game's."""
        has_code = any(code in banner.codes for banner in self.banners.values())
        has_item = any(re.fullmatch(rarity.ids, item_id) for rarity in self.rarities)
        has_rank = rank in [str(self.top_rank - below) for below in range(3)]
        rarity = self.rarity_of(item_id)
        is_top = rarity and rarity.is_top and int(item_id) not in rarity.but
        agrees = bool(rarity) and has_rank and is_top == (rank == str(self.top_rank))
        return has_code + has_item + has_rank + agrees

    def rarity_of(self, item_id: str) -> Rarity | None:
        """None for an id that the tables do not reach."""
        for rarity in self.rarities:
            if re.fullmatch(rarity.ids, item_id):
                return rarity if int(item_id) <= (rarity.known_to or int(item_id)) else None
        return None

    def standard_item(self, item_id: str, name: str) -> StandardItem | None:
        if item_id.isdecimal():
            return next((item for item in self.standard if str(item.id) == item_id), None)
        wanted = spelling(name)
        return next((item for item in self.standard if wanted in _spellings(item.names)), None)


@cache
def _spellings(names: tuple[str, ...]) -> set[str]:
    return set(map(spelling, names))


@cache
def gacha_games() -> dict[str, GachaGame]:
    return checked(read_toml(Path(__file__).with_name("gacha.toml")), dict[str, GachaGame])


def server_zone(uid: str) -> timezone:
    region = uid[1] if len(uid) == 10 else uid[:1] if len(uid) == 9 else ""
    return timezone(timedelta(hours=_ZONES.get(region, _USUAL_ZONE)))
