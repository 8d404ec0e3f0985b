"""What `/help` needs to know about the caller."""

from typing import NamedTuple

from bot.league import rights
from bot.store import players
from bot.store.leagues import League
from bot.store.players import Player


class Situation(NamedTuple):
    player: Player | None
    players: int
    moderator: bool
    moderator_role: int | None


def situation(league: League) -> Situation:
    return Situation(
        players.by_account(league, league.caller.account),
        players.count(league),
        rights.is_moderator(league),
        league.moderator_role,
    )
