"""A guild's leagues, and the guild's own settings."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, fields
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from bot.store.context import Caller, Context, Dialog
from bot.store.file.database import Database, open_existing
from bot.store.query import select
from core.refusal import Refusal
from core.rules import Rules
from core.settings import Settings
from core.tiebreaks import TieBreak
from core.words import _


class LeagueInfo(NamedTuple):
    id: int
    channel: int | None  # None for the main league
    name: str


def _known(kind: type[Rules | Settings], stored: str) -> dict[str, Any]:
    """A stored value that this release has no use for is passed over."""
    names = {field.name for field in fields(kind)}
    return {name: value for name, value in json.loads(stored).items() if name in names}


@lru_cache(maxsize=256)
def read_rules(stored: str) -> Rules:
    values = _known(Rules, stored)
    values["tiebreaks"] = tuple(map(TieBreak, values.get("tiebreaks", [])))
    values["places"] = tuple(values.get("places", []))
    return Rules(**values)


@lru_cache(maxsize=256)
def _settings(stored: str) -> Settings:
    return Settings(**_known(Settings, stored))


def load(
    db: Database,
    caller: Caller,
    now: datetime,
    league: int = 0,
    channel: int = 0,
    dialog: Dialog | None = None,
) -> Context:
    """The league with this id or, with none, the channel's or else the main one."""
    by_channel = "SELECT id FROM league WHERE channel = ?"
    main = "SELECT id FROM league WHERE channel IS NULL"
    rows = select(
        db,
        """league.id, revision, season, first_day, entries, draws, evenness, last_game,
           last_adjustment, moderator_role, (SELECT count(*) > 1 FROM league), rules, settings""",
        f"""league JOIN season ON season.league = league.id AND number = season, guild
            WHERE league.id = coalesce(?, ({by_channel}), ({main}))""",
        league or None,
        channel,
    )
    if not rows:
        raise Refusal(_("That league has been deleted. Run the command again."))
    values = rows[0]
    values[-2:] = read_rules(values[-2]), _settings(values[-1])
    return Context(db, caller, now, dialog or Dialog(now), *values)


def within(ctx: Context, league: int) -> Context:
    """Another of the guild's leagues, in the same transaction."""
    return load(ctx.db, ctx.caller, ctx.now, league, dialog=ctx.dialog)


def switch(ctx: Context, league: int) -> Context:
    """Make the rest of the transaction, and its reply, about another league."""
    other = within(ctx, league)
    for field in fields(ctx):
        setattr(ctx, field.name, getattr(other, field.name))
    return ctx


@contextmanager
def as_committed(ctx: Context) -> Iterator[Context]:
    """The league as it was before the open transaction."""
    with closing(open_existing(file_of(ctx.db))) as db:
        db.execute("BEGIN")
        yield load(db, ctx.caller, ctx.now, ctx.league)


def unattended(db: Database, league: int = 0) -> Context:
    """For the operator's work, which no member asked for."""
    return load(db, Caller(0), datetime.now(UTC), league)


def every(db: Database) -> list[LeagueInfo]:
    rows = select(db, "id, channel, settings", "league ORDER BY id")
    return [
        LeagueInfo(league, channel, _settings(settings).title) for league, channel, settings in rows
    ]


def create(db: Database, channel: int | None, settings: Settings) -> int:
    query = "INSERT INTO league (channel, settings) VALUES (?, ?)"
    league = db.execute(query, (channel, json.dumps(asdict(settings)))).lastrowid or 0
    db.execute("INSERT INTO season (league, number) VALUES (?, 1)", (league,))
    return league


def move(db: Database, league: int, channel: int) -> None:
    db.execute("UPDATE league SET channel = ? WHERE id = ?", (channel, league))


def delete(db: Database, league: int) -> None:
    db.execute("DELETE FROM league WHERE id = ?", (league,))


def empty(ctx: Context) -> None:
    """Back to a new league, but for its id, its name, its channel and the numbers it has used."""
    db, kept = ctx.db, "id, channel, revision, last_game, last_adjustment"
    values = db.execute(
        f"DELETE FROM league WHERE id = ? RETURNING {kept}", (ctx.league,)
    ).fetchall()
    db.execute(f"INSERT INTO league ({kept}) VALUES (?, ?, ?, ?, ?)", *values)
    db.execute("INSERT INTO season (league, number) VALUES (?, 1)", (ctx.league,))
    save_settings(ctx, ctx.settings.reset())
    switch(ctx, ctx.league)  # or the rest of the transaction would go by what it was


def file_of(db: Database) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2])


def save_settings(ctx: Context, settings: Settings) -> None:
    query = "UPDATE league SET settings = json_patch(settings, ?) WHERE id = ?"
    ctx.db.execute(query, (json.dumps(asdict(settings)), ctx.league))
    ctx.settings = settings


def note_delivery(db: Database, interaction: int) -> bool:
    """False if this interaction has written already."""
    return bool(db.execute("INSERT OR IGNORE INTO delivered VALUES (?)", (interaction,)).rowcount)


def forget_old_deliveries(db: Database) -> None:
    """Ids rise with time, and Discord repeats only recent events."""
    db.execute(
        """DELETE FROM delivered
           WHERE id < (SELECT id FROM delivered ORDER BY id DESC LIMIT 1 OFFSET 10000)"""
    )


def save_counts(ctx: Context, draws: int, evenness: int) -> None:
    """Add to the sums. A game changes nothing else in the row, and so writes it only once."""
    ctx.db.execute(
        """UPDATE league SET draws = draws + ?, evenness = evenness + ?, entries = entries + ?,
               last_game = max(last_game, ?), last_adjustment = max(last_adjustment, ?),
               revision = revision + ? WHERE id = ?""",
        (
            draws,
            evenness,
            ctx.unsaved,
            ctx.last_game,
            ctx.last_adjustment,
            int(not ctx.is_revised),
            ctx.league,
        ),
    )
    ctx.unsaved, ctx.is_revised = 0, True


def raise_revision(ctx: Context) -> None:
    if not ctx.is_revised:
        save_counts(ctx, 0, 0)


def raise_all_revisions(db: Database, but: int | None = None) -> None:
    db.execute("UPDATE league SET revision = revision + 1 WHERE id IS NOT ?", (but,))


def set_moderator_role(ctx: Context, role: int | None) -> None:
    ctx.db.execute("UPDATE guild SET moderator_role = ?", (role,))
