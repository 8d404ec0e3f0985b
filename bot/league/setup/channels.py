"""Several leagues in one server, each but the main one in a channel of its own."""

from dataclasses import replace
from typing import NamedTuple

from bot.league import rights
from bot.league.asking import ask_first
from bot.league.setup import settings
from bot.store import audit, leagues, players
from bot.store.file import backups
from bot.store.leagues import Home, League
from core.names import name_key
from core.refusal import Refusal
from core.settings import Settings

MOST_LEAGUES = 25


class Moving(NamedTuple):
    home: Home
    channel: int


class Deletion(NamedTuple):
    home: Home
    players: int
    entries: int


def suggest(league: League, typed: str) -> list[str]:
    wanted = name_key(typed)
    return [home.name for home in leagues.every(league.db) if wanted in name_key(home.name)]


def _called(league: League, name: str) -> Home | None:
    homes = leagues.every(league.db)
    return next((home for home in homes if name_key(home.name) == name_key(name)), None)


def create(league: League, channel: int, name: str) -> Home | Moving:
    """Give the channel a new league or, by its name, one that lives elsewhere."""
    rights.need_moderator(league, "create a league")
    homes = leagues.every(league.db)
    if any(home.channel == channel for home in homes):
        raise Refusal(
            "This channel has a league already: {}. Use another channel.", league.settings.name
        )
    if (home := _called(league, name)) and home.channel:
        ask_first(league, Moving(home, channel))
        leagues.move(league.db, home.id, channel)
        audit.note(league.switch_to(home.id), "move", detail={"channel": [home.channel, channel]})
        return Moving(home, channel)
    if len(homes) >= MOST_LEAGUES:
        raise Refusal(
            f"A server can have at most {MOST_LEAGUES} leagues. `/league delete` makes room."
        )
    name = settings.check_league_name(league, name, None)
    own = replace(Settings(), name=name, time_zone=league.settings.time_zone)
    audit.note(league.switch_to(leagues.create(league.db, channel, own)), "create")
    return Home(league.id, channel, name)


def delete(league: League, name: str | None) -> Deletion:
    """With no name, this channel's. The main league starts again, empty."""
    rights.need_manager(league, "delete a league")
    home = _called(league, league.settings.name if name is None else name)
    if home is None:
        raise Refusal("This server has no league called {}. Pick one from the list.", name)
    league.switch_to(home.id)
    deletion = Deletion(home, players.count(league), league.entries)
    ask_first(league, deletion)
    backups.take(leagues.file_of(league.db), league.now, "deleted")
    leagues.delete(league.db, home.id)
    if home.channel is None:
        leagues.create(league.db, None, Settings(name=home.name))
    main = leagues.load(league.db, league.caller, league.now)
    audit.note(main, "delete", detail={"league": [home.name, None]})
    return deletion
