"""A banner's history as every gacha format gives it: pulls in order, with finds and phases."""

from typing import NamedTuple

from huntui.exchange.checked_file import Remarks
from huntui.exchange.pulls.gacha import gacha_games
from huntui.hunt.events import Pull
from huntui.hunt.origin import Origin
from huntui.wording import counted


class BannerHistory(NamedTuple):
    game: str
    account: str  # Empty if the file does not say.
    banner: str
    pulls: list[Pull]
    guaranteed: bool | None = None  # None if the file does not say.

    @property
    def origin(self) -> Origin:
        return Origin("banner", self.banner, self.game, self.account)

    @property
    def preset(self) -> str:
        return f"{self.game}/{gacha_games()[self.game].banners[self.banner].method}"

    @property
    def name(self) -> str:
        banner = self.banner.replace("w-engine", "W_Engine").replace("-", " ").replace("_", "-")
        return f"{gacha_games()[self.game].title} {banner}"


def has_preset(game: str, banner: str, pulls: int, remarks: Remarks) -> bool:
    """Says so if it has none."""
    tables = gacha_games()[game]
    if banner in tables.banners and tables.banners[banner].method:
        return True
    if pulls:
        amount = counted(pulls, "pull")
        remarks.skip(f"{tables.title}'s {banner} banner has no preset: {amount}.")
    return False
