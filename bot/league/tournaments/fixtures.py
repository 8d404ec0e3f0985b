"""Whom a player has to play."""

from typing import NamedTuple

from bot.league import finding
from bot.league.tournaments.status import TournamentStatus, running_with
from bot.store import standings
from bot.store.context import Context
from bot.store.players import Player
from core.replay import Stakes, stakes
from core.tournaments.table import Pairing
from core.words import _


class Fixture(NamedTuple):
    status: TournamentStatus
    pairing: Pairing
    opponent: int


class Fixtures(NamedTuple):
    player: Player
    games: list[tuple[Fixture, Stakes]]
    more: int
    waiting_in: list[TournamentStatus]  # tournaments in which they have no game just now


MOST_SHOWN = 5


def of_player(ctx: Context, player: int) -> list[Fixture]:
    """The soonest first."""
    found = [
        Fixture(status, pairing, pairing.b if pairing.a == player else pairing.a)
        for status in running_with(ctx, player)
        for pairing in status.games_of(player)
    ]
    return sorted(found, key=lambda f: (f.status.deadline(f.pairing) or 10**7, f.pairing.round))


def listed(ctx: Context, typed: str | None) -> Fixtures:
    hint = _("Enter with `/join`, or name a `player`.")
    player = finding.find_caller(ctx, hint) if typed is None else finding.find(ctx, typed)
    found, own = of_player(ctx, player.id), standings.totals_of(ctx, player.id)
    games = [
        (f, stakes(own, standings.totals_of(ctx, f.opponent), ctx.rules))
        for f in found[:MOST_SHOWN]
    ]
    idle = [] if found else running_with(ctx, player.id)
    still_in = [status for status in idle if status.is_still_in(player.id)]
    return Fixtures(player, games, len(found[MOST_SHOWN:]), still_in)
