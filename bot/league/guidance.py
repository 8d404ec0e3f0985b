"""What `/help` needs to know about the caller."""

from typing import NamedTuple

from bot.league import rights
from bot.store import players
from bot.store.context import Context
from bot.store.players import Player


class Situation(NamedTuple):
    player: Player | None
    players: int
    moderator: bool
    moderator_role: int | None


def situation(ctx: Context) -> Situation:
    return Situation(
        players.by_account(ctx, ctx.caller.account),
        players.count(ctx),
        rights.is_moderator(ctx),
        ctx.moderator_role,
    )
