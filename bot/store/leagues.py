"""A guild's leagues, and the guild's own settings."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from bot.store.connection import Database
from bot.store.query import select
from core.rules import Rules

MAIN = 1


class Caller(NamedTuple):
    account: int
    roles: Collection[int] = ()
    manages_server: bool = False


@dataclass(slots=True)
class League:
    """A league as one transaction sees it, with who is asking and when."""

    db: Database
    id: int
    revision: int
    season: int
    rules: Rules
    moderator_role: int | None
    caller: Caller
    now: datetime

    @property
    def today(self) -> date:
        return self.now.date()


@lru_cache(maxsize=256)
def _rules(stored: str) -> Rules:
    return Rules(**json.loads(stored))


def load(db: Database, caller: Caller, now: datetime) -> League:
    [[league, revision, season, rules, role]] = select(
        db,
        "league.id, revision, season, rules, moderator_role",
        "league JOIN season ON season.league = league.id AND number = season, guild"
        " WHERE league.id = ?",
        MAIN,
    )
    return League(db, league, revision, season, _rules(rules), role, caller, now)


def note_delivery(db: Database, interaction: int) -> bool:
    """False if this interaction has written already."""
    return bool(db.execute("INSERT OR IGNORE INTO delivered VALUES (?)", (interaction,)).rowcount)


def forget_old_deliveries(db: Database) -> None:
    """Ids rise with time, and Discord repeats only recent events."""
    db.execute(
        """DELETE FROM delivered
           WHERE id < (SELECT id FROM delivered ORDER BY id DESC LIMIT 1 OFFSET 10000)"""
    )


def raise_revision(league: League) -> None:
    league.db.execute("UPDATE league SET revision = revision + 1 WHERE id = ?", (league.id,))


def set_moderator_role(league: League, role: int | None) -> None:
    league.db.execute("UPDATE guild SET moderator_role = ?", (role,))
