"""What a Record button offers on the way to a result: the players, or the games to choose from."""

from typing import NamedTuple

from bot.league import finding, rights, sides
from bot.league.sides import Side
from bot.league.tournaments.status import find_status
from bot.store import players, standings
from bot.store.context import Context
from bot.store.standings import Listing, Order
from core.refusal import Refusal
from core.words import _

MOST_CHOICES = 25


class Match(NamedTuple):
    a: Side
    b: Side
    tournament: int | None = None
    round: int = 0


def check_may_record(ctx: Context) -> None:
    if not ctx.settings.member_reports:
        rights.need_moderator(ctx, _("Only a moderator can record a game."))


def reporter_of(ctx: Context, playing: tuple[int, ...]) -> int:
    """The caller's player, who must have played."""
    own = finding.find_caller(ctx).id
    if own not in playing:
        rights.need_moderator(ctx, _("Only a moderator can record other people's games."))
    return own


def between(ctx: Context, a: sides.Typed, b: sides.Typed, tournament: int | None) -> Match:
    check_may_record(ctx)
    first, second = sides.find_two(ctx, a, b)
    if not rights.is_moderator(ctx):
        reporter_of(ctx, first.ids + second.ids)
    finding.check_playing(*first.players, *second.players)
    return Match(first, second, tournament)


def against_caller(ctx: Context) -> list[Match]:
    """The nearest in rating, by name. None for a moderator who does not play."""
    check_may_record(ctx)
    if rights.is_moderator(ctx) and not players.by_account(ctx, ctx.caller.account):
        return []
    own = finding.find_caller(ctx)
    finding.check_playing(own)
    table = Listing(ctx, ctx.season, Order.rating, 0, ranked=True, everyone=True)
    near = table.nearest(own.id, standings.totals_of(ctx, own.id).rating, MOST_CHOICES)
    others = players.by_ids(ctx, (standing.player for standing in near))
    return [
        Match(Side((own,)), Side((other,)))
        for other in sorted(others, key=lambda other: other.name.casefold())
    ]


def in_tournament(ctx: Context, tournament: int) -> list[Match]:
    """The caller's open games and then, for a moderator, everyone else's."""
    check_may_record(ctx)
    own = players.by_account(ctx, ctx.caller.account)
    games = find_status(ctx, tournament).to_play
    mine = [game for game in games if own and own.id in (game.a, game.b)]
    others = [game for game in games if game not in mine] if rights.is_moderator(ctx) else []
    if not (mine or others):
        raise Refusal(_("You have no game to play in it. `/tournament show` has those who do."))
    return [
        Match(sides.find(ctx, [game.a]), sides.find(ctx, [game.b]), tournament, game.round)
        for game in (mine + others)[:MOST_CHOICES]
    ]
