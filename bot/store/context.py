"""What every operation is given."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.store.file.database import Database
from bot.store.file.scratch import Scratch
from core.replay import Rated, Totals
from core.rules import Rules
from core.settings import Settings
from core.typed.vocabulary import Vocabulary, understood


class Caller(NamedTuple):
    account: int
    roles: Collection[int] = ()
    manages_server: bool = False
    manages_roles: bool = False

    def moderates(self, moderator_role: int | None) -> bool:
        return self.manages_server or moderator_role in self.roles


@dataclass(slots=True, eq=False, repr=False)
class Touched:
    """Where a league may differ after the transaction, and so where to look for its effects."""

    players: dict[int, set[int]] = field(default_factory=dict)  # by season
    edited: set[int] = field(default_factory=set)  # seasons whose log or rules were written to
    tournaments: set[int] = field(default_factory=set)
    # After a merge, the id that each of the two goes by. The survivor comes last.
    merged: dict[int, int] = field(default_factory=dict)
    dropped: dict[int, int] = field(default_factory=dict)  # which of them left each tournament

    def season(self, number: int, players: Iterable[int] = ()) -> None:
        self.players.setdefault(number, set()).update(players)


class Rehearsed(NamedTuple):
    """A season as a preview replayed it under new rules, so that Confirm has only to store it."""

    of: tuple[int, int, Rules]  # the league, its revision and those rules
    totals: dict[int, Totals]
    rated: Scratch[list[Rated]]


@dataclass(slots=True, eq=False, repr=False)
class Dialog:
    """What passes between an operation and its caller, in whichever leagues it works."""

    began: datetime  # what "today" is reckoned from, so that Confirm saves the day that was shown
    answers: Mapping[str, str] = field(default_factory=dict)
    agreed_revision: int | None = None  # of a preview that the caller has confirmed
    question: object = None
    rehearsed: Rehearsed | None = None
    progress: str = ""  # for long work to say how far it has got
    channel: int | None = None  # or thread, where the caller is
    server_language: str = ""  # which a new league starts with
    message: int | None = None  # whose control was used
    due: int | None = None  # the earliest of what the transaction has set to happen later
    touched: dict[int, Touched] = field(default_factory=dict)  # by league


@dataclass(slots=True, eq=False, repr=False)
class Context:
    """A league as one transaction sees it, with who is asking and when."""

    db: Database
    caller: Caller
    now: datetime
    dialog: Dialog
    league: int
    revision: int
    season: int
    first_day: int  # of the open season
    entries: int
    draws: int
    evenness: int
    last_game: int
    last_adjustment: int
    moderator_role: int | None
    several: bool  # the guild has other leagues too
    rules: Rules
    settings: Settings
    unsaved: int = 0  # entries that the league's row does not count yet
    is_revised: bool = False  # its row has the next revision already

    @property
    def local_now(self) -> datetime:
        return self.dialog.began.astimezone(ZoneInfo(self.settings.time_zone))

    @property
    def today(self) -> date:
        return self.local_now.date()

    @property
    def vocabulary(self) -> Vocabulary:
        """What the caller can type."""
        return understood(self.settings.language)

    @property
    def moment(self) -> int:
        return int(self.now.timestamp())

    @property
    def touched(self) -> Touched:
        return self.dialog.touched.setdefault(self.league, Touched())

    @property
    def confirming(self) -> bool:
        """If not, an operation that asks first is only being rehearsed."""
        return self.dialog.agreed_revision == self.revision

    def ask_first(self, question: object) -> None:
        """The operation carries on, and is undone unless the caller has agreed to all of it."""
        self.dialog.question = question
