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


@dataclass(slots=True)
class Visit:
    interaction: int
    caller: Caller
    now: datetime

    def read(self, operation: Callable[[League], T], db: Database) -> T:
        return operation(leagues.load(db, self.caller, self.now))

    def write(self, operation: Callable[[League], T], db: Database) -> T:
        if not leagues.note_delivery(db, self.interaction):
            raise AlreadyDone
        league = leagues.load(db, self.caller, self.now)
        outcome = operation(league)
        leagues.raise_revision(league)
        if league.revision % 1000 == 999:
            leagues.forget_old_deliveries(db)
        return outcome
