"""Several leagues in one server, each but the main one in a channel of its own."""

from dataclasses import replace
from typing import NamedTuple

from bot.league import rights
from bot.league.players import joining
from bot.league.setup import settings
from bot.store import audit, leagues, players, seasons
from bot.store.context import Context
from bot.store.file import backups
from bot.store.leagues import LeagueInfo
from core.names import name_key
from core.refusal import Refusal
from core.seasons import Season
from core.settings import Settings
from core.words import _

MOST_LEAGUES = 25


class Created(NamedTuple):
    league: LeagueInfo
    copied_from: str = ""
    players: int = 0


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


def create(ctx: Context, channel: int, name: str, copy: str | None) -> Created | Moving:
    """Give the channel a new league or, by its name, one that lives elsewhere."""
    rights.need_moderator(ctx, _("Only a moderator can create a league."))
    homes = leagues.every(ctx.db)
    if any(home.channel == channel for home in homes):
        raise Refusal(
            _("This channel has a league already: {name}. Use another channel."),
            name=ctx.settings.title,
        )
    if (home := _called(ctx, name)) and home.channel:
        if copy is not None:
            raise Refusal(
                _("{name} exists, so it would be moved here. To `copy`, give a new `name`."),
                name=home.name,
            )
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
    source = None if copy is None else leagues.within(ctx, _find(ctx, copy).id)
    own = (
        source.settings
        if source
        else Settings(time_zone=ctx.settings.time_zone, language=ctx.dialog.server_language)
    )
    audit.note(
        leagues.switch(ctx, leagues.create(ctx.db, channel, replace(own, name=name))), "create"
    )
    info = LeagueInfo(ctx.league, channel, name)
    return Created(info, source.settings.title, _copy(source, ctx)) if source else Created(info)


def _copy(source: Context, ctx: Context) -> int:
    """The rules and the players. With no games, everyone is on their starting rating."""
    seasons.save(ctx, Season(1, source.rules))
    settings.save_settings(ctx, ctx.settings)
    people = [
        (p.name, p.account, p.start_rating) for p in players.everyone(source) if not p.retired
    ]
    return len(joining.enrol(ctx, *people))


def _find(ctx: Context, name: str) -> LeagueInfo:
    if home := _called(ctx, name):
        return home
    raise Refusal(_("This server has no league called {name}. Pick one from the list."), name=name)


def delete(ctx: Context, name: str | None) -> Deletion:
    """With no name, this channel's. The main league starts again, empty."""
    rights.need_manager(ctx, _("Only someone with Manage Server can delete a league."))
    home = _find(ctx, ctx.settings.title if name is None else name)
    leagues.switch(ctx, home.id)
    deletion = Deletion(home, players.count(ctx), ctx.entries)
    ctx.ask_first(deletion)
    if not ctx.confirming:
        return deletion
    backups.take(leagues.file_of(ctx.db), ctx.now, "deleted")
    leagues.delete(ctx.db, home.id)
    if home.channel is None:
        leagues.create(ctx.db, None, ctx.settings.reset())
    main = leagues.load(ctx.db, ctx.caller, ctx.now)
    audit.note(main, "delete", detail={"league": [ctx.settings.name, None]})
    return deletion
