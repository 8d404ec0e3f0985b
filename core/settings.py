"""A league's choices that do not change what a game is worth."""

from dataclasses import dataclass

from core.numbers import DEFAULT_RATING
from core.words import _

ALL_RANKINGS = "all"


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = ""  # the main league needs none
    time_zone: str = "UTC"
    default_rating: int = DEFAULT_RATING
    open_joining: bool = True
    join_role: int | None = None  # may join even when joining is not open
    choose_rating: bool = True
    ranking: str = ALL_RANKINGS
    by: str = "points"
    member_reports: bool = False
    full_names: bool = False

    @property
    def title(self) -> str:
        return self.name or _("Main league")
