"""A league's choices that do not change what a game is worth."""

from dataclasses import dataclass

from core.numbers import DEFAULT_RATING
from core.words import _, language

ALL_RANKINGS, USUAL_TABLE = "all", "usual"


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = ""  # the main league needs none
    time_zone: str = "UTC"
    default_rating: int = DEFAULT_RATING
    open_joining: bool = True
    join_role: int | None = None  # may join even when joining is not open
    choose_rating: bool | None = None  # if not chosen: unless a rating wins something
    ranking: str = USUAL_TABLE
    by: str = "points"
    member_reports: bool = False
    full_names: bool = False
    auto_confirm: int = 0  # hours
    inactive_days: int = 0
    language: str = ""  # of public messages; a new league has none until it is first written to

    def reset(self) -> "Settings":
        """For a league that starts again, empty."""
        return Settings(name=self.name, language=self.language)

    @property
    def title(self) -> str:
        """Like any name, it is the same for every reader."""
        return self.name or language(self.language).run(lambda: _("Main league"))
