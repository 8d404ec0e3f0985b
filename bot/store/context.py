"""What every operation is given."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.store.file.database import Database
from core.rules import Rules
from core.settings import Settings


class Caller(NamedTuple):
    account: int
    roles: Collection[int] = ()
    manages_server: bool = False
    manages_roles: bool = False


@dataclass(slots=True)
class Context:
    """A league as one transaction sees it, with who is asking and when."""

    db: Database
    caller: Caller
    now: datetime
    league: int
    revision: int
    season: int
    first_day: int  # of the open season
    entries: int
    draws: int
    evenness: int
    moderator_role: int | None
    several: bool  # the guild has other leagues too
    rules: Rules
    settings: Settings
    agreed_revision: int | None = None  # of a preview that the caller has confirmed
    agreed_question: object = None
    choice: int | None = None  # the caller's answer to a question with several
    progress: Callable[[str], None] = lambda _: None  # for long work to say how far it has got
    reopened: object = None  # what this transaction has done to closed seasons

    @property
    def local_now(self) -> datetime:
        return self.now.astimezone(ZoneInfo(self.settings.time_zone))

    @property
    def today(self) -> date:
        return self.local_now.date()

    @property
    def moment(self) -> int:
        return int(self.now.timestamp())
