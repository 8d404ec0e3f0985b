"""A guild's leagues, and the guild's own settings."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from bot.store.connection import Database
from bot.store.query import select
from core.rules import Rules
from core.settings import Settings

MAIN = 1


class Caller(NamedTuple):
    account: int
    roles: Collection[int] = ()
    manages_server: bool = False


@dataclass(slots=True)
class League:
    """A league as one transaction sees it, with who is asking and when."""

    db: Database
    caller: Caller
    now: datetime
    id: int
    revision: int
    season: int
    entries: int
    moderator_role: int | None
    rules: Rules
    settings: Settings
    confirmed: bool = False  # the caller has agreed to a preview of this very revision

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def moment(self) -> int:
        return int(self.now.timestamp())


@lru_cache(maxsize=256)
def _rules(stored: str) -> Rules:
    return Rules(**json.loads(stored))


@lru_cache(maxsize=256)
def _settings(stored: str) -> Settings:
    return Settings(**json.loads(stored))


def load(db: Database, caller: Caller, now: datetime, league: int = MAIN) -> League:
    [[league, revision, season, entries, role, rules, settings]] = select(
        db,
        "league.id, revision, season, entries, moderator_role, rules, settings",
        "league JOIN season ON season.league = league.id AND number = season, guild"
        " WHERE league.id = ?",
        league,
    )
    return League(
        db, caller, now, league, revision, season, entries, role, _rules(rules), _settings(settings)
    )


def save_settings(league: League, settings: Settings) -> None:
    query = "UPDATE league SET settings = ? WHERE id = ?"
    league.db.execute(query, (json.dumps(asdict(settings)), league.id))
    league.settings = settings


def ask_for_scrub(league: League) -> None:
    league.db.execute("UPDATE guild SET scrub_due = true")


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
