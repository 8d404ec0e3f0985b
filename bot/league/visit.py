"""The way in: one caller's visit to a league, as one transaction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, TypeVar

from bot.league import rights
from bot.league.asking import ask_first
from bot.store import leagues, publishing
from bot.store.context import Caller, Context
from bot.store.file.database import Database

T = TypeVar("T")


class AlreadyDone(Exception):
    """This interaction was delivered before, and its write has counted."""


class Label(NamedTuple):
    """The league that a reply is about. It has no name when the guild has no other."""

    id: int = 0
    name: str = ""


NO_LEAGUE = Label()


@dataclass(slots=True)
class Visit:
    interaction: int
    caller: Caller
    now: datetime
    channel: int
    league: int = 0  # a control names its own league, since channels can change theirs
    agreed_revision: int | None = None
    agreed_question: object = None
    choice: int | None = None
    progress: str = ""
    label: Label = NO_LEAGUE
    publishes: bool = False  # a board or roles may need bringing up to date
    notices: Sequence[str] = ()

    def report(self, progress: str) -> None:
        """Shown while the answer is awaited. Any thread may call this."""
        self.progress = progress

    def read(self, operation: Callable[[Context], T], db: Database) -> T:
        ctx = leagues.load(db, self.caller, self.now, self.league, self.channel)
        ctx.agreed_revision, ctx.choice = self.agreed_revision, self.choice
        ctx.agreed_question, ctx.progress = self.agreed_question, self.report
        try:
            return operation(ctx)
        finally:
            self.label = Label(ctx.league, ctx.settings.name if ctx.several else "")

    def write(self, operation: Callable[[Context], T], db: Database) -> T:
        if not leagues.note_delivery(db, self.interaction):
            raise AlreadyDone

        def checked(ctx: Context) -> T:
            outcome = operation(ctx)
            if ctx.reopened:
                rights.need_moderator(ctx, "change a closed season")
                ask_first(ctx, None)
            leagues.raise_revision(ctx)
            self.publishes = publishing.has_work(db)
            if self.publishes and rights.is_moderator(ctx):
                self.notices = publishing.take_notices(db)
            if ctx.revision % 1000 == 999:
                leagues.forget_old_deliveries(db)
            return outcome

        return self.read(checked, db)


def unattended(operation: Callable[[Context], T], now: datetime, db: Database) -> T:
    """For the bot's own work, which starts in the main league and is no change to any."""
    return operation(leagues.load(db, Caller(0), now))
