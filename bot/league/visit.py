"""The way in: one caller's visit to a league, as one transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from bot.store import leagues
from bot.store.connection import Database
from bot.store.leagues import Caller, League

T = TypeVar("T")


class AlreadyDone(Exception):
    """This interaction was delivered before, and its write has counted."""


class Unconfirmed(Exception):
    """The caller must agree first. The transaction is undone, so it served as a rehearsal."""

    def __init__(self, question: object, revision: int) -> None:
        self.question = question
        self.revision = revision


def ask_first(league: League, question: object) -> None:
    """Go no further until the caller confirms. `views.reply.preview` words the question."""
    if not league.confirmed:
        raise Unconfirmed(question, league.revision)


@dataclass(slots=True)
class Visit:
    interaction: int
    caller: Caller
    now: datetime
    agreed_revision: int | None = None

    def read(self, operation: Callable[[League], T], db: Database) -> T:
        return operation(leagues.load(db, self.caller, self.now))

    def write(self, operation: Callable[[League], T], db: Database) -> T:
        if not leagues.note_delivery(db, self.interaction):
            raise AlreadyDone
        league = leagues.load(db, self.caller, self.now)
        league.confirmed = self.agreed_revision == league.revision
        outcome = operation(league)
        leagues.raise_revision(league)
        if league.revision % 1000 == 999:
            leagues.forget_old_deliveries(db)
        return outcome
