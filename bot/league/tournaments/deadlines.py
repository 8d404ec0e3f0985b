"""Telling players of their games, and moderators of those that are late. Nobody is forfeited."""

from collections import defaultdict
from datetime import date, datetime, time
from enum import IntEnum
from typing import NamedTuple

from bot.league.tournaments.status import TournamentStatus, find_status
from bot.store import due, players, tournaments
from bot.store.context import Context
from core.tournaments.table import Pairing

MORNING = time(9)


class Told(IntEnum):
    """How far a pairing has been chased."""

    nothing = 0
    paired = 1
    reminded = 2
    late = 3


class Chase(NamedTuple):
    status: TournamentStatus
    told: Told
    pairings: list[Pairing]
    accounts: dict[int, int]  # by player


def _moments(ctx: Context, status: TournamentStatus, pairing: Pairing) -> dict[Told, int]:
    if (last := status.deadline(pairing)) is None:
        return {Told.paired: 0}

    def morning(day: int) -> int:
        return int(
            datetime.combine(date.fromordinal(day), MORNING, ctx.local_now.tzinfo).timestamp()
        )

    days = status.tournament.days
    begins = 0 if last - days == (pairing.opened or pairing.published) else morning(last - days + 1)
    return {
        Told.paired: begins,
        Told.reminded: morning(last - (days > 2)),
        Told.late: morning(last + 1),
    }


def chase(ctx: Context, tournament: int) -> list[Chase]:
    """Each pairing gets the latest word that is due, and the next is planned."""
    status, told = find_status(ctx, tournament), tournaments.told(ctx, tournament)
    ripe, later = defaultdict(list), []
    for pairing in status.to_play:
        moments = _moments(ctx, status, pairing)
        later += [moment for moment in moments.values() if moment > ctx.moment]
        now = max((step for step in moments if moments[step] <= ctx.moment), default=Told.nothing)
        if now > told[pairing.round, pairing.a]:
            ripe[now].append(pairing)
    if later:
        due.chase(ctx, tournament, min(later))
    for step, pairings in ripe.items():
        tournaments.set_told(ctx, tournament, pairings, step)
    everyone = players.by_ids(ctx, status.names) if ripe and status.tournament.channel else []
    accounts = {player.id: player.account for player in everyone if player.account}
    return [Chase(status, step, ripe[step], accounts) for step in sorted(ripe) if everyone]
