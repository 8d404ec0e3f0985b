"""What `/help` needs to know about the caller."""

from dataclasses import dataclass

from bot.league import rights
from bot.store import players
from bot.store.leagues import League
from bot.store.players import Player


@dataclass(frozen=True)
class Situation:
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
