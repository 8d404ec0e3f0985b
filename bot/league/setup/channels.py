"""Several leagues in one server, each but the main one in a channel of its own."""

from dataclasses import replace
from typing import NamedTuple

from bot.league import rights
from bot.league.setup import settings
from bot.store import audit, leagues, players
from bot.store.context import Context
from bot.store.file import backups
from bot.store.leagues import LeagueInfo
from core.names import name_key
from core.refusal import Refusal
from core.settings import Settings
from core.words import _

MOST_LEAGUES = 25


class Moving(NamedTuple):
    home: LeagueInfo
    channel: int


class Deletion(NamedTuple):
    home: LeagueInfo
    players: int
    entries: int


def suggest(ctx: Context, typed: str) -> list[str]:
    wanted = name_key(typed)
    return [home.name for home in leagues.every(ctx.db) if wanted in name_key(home.name)]


def _called(ctx: Context, name: str) -> LeagueInfo | None:
    homes = leagues.every(ctx.db)
    return next((home for home in homes if name_key(home.name) == name_key(name)), None)


def create(ctx: Context, channel: int, name: str) -> LeagueInfo | Moving:
    """Give the channel a new league or, by its name, one that lives elsewhere."""
    rights.need_moderator(ctx, _("Only a moderator can create a league."))
    homes = leagues.every(ctx.db)
    if any(home.channel == channel for home in homes):
        raise Refusal(
            _("This channel has a league already: {name}. Use another channel."),
            name=ctx.settings.title,
        )
    if (home := _called(ctx, name)) and home.channel:
        ctx.ask_first(Moving(home, channel))
        leagues.move(ctx.db, home.id, channel)
        audit.note(
            leagues.switch(ctx, home.id), "move", detail={"channel": [home.channel, channel]}
        )
        return Moving(home, channel)
    if len(homes) >= MOST_LEAGUES:
        raise Refusal(
            _("A server can have at most {most} leagues. `/league delete` makes room."),
            most=MOST_LEAGUES,
        )
    name = settings.check_league_name(ctx, name, None)
    own = replace(Settings(), name=name, time_zone=ctx.settings.time_zone)
    audit.note(leagues.switch(ctx, leagues.create(ctx.db, channel, own)), "create")
    return LeagueInfo(ctx.league, channel, name)


def delete(ctx: Context, name: str | None) -> Deletion:
    """With no name, this channel's. The main league starts again, empty."""
    rights.need_manager(ctx, _("Only someone with Manage Server can delete a league."))
    home = _called(ctx, ctx.settings.title if name is None else name)
    if home is None:
        raise Refusal(
            _("This server has no league called {name}. Pick one from the list."), name=name
        )
    leagues.switch(ctx, home.id)
    deletion = Deletion(home, players.count(ctx), ctx.entries)
    ctx.ask_first(deletion)
    if not ctx.confirming:
        return deletion
    backups.take(leagues.file_of(ctx.db), ctx.now, "deleted")
    leagues.delete(ctx.db, home.id)
    if home.channel is None:
        leagues.create(ctx.db, None, Settings(name=ctx.settings.name))
    main = leagues.load(ctx.db, ctx.caller, ctx.now)
    audit.note(main, "delete", detail={"league": [ctx.settings.name, None]})
    return deletion
