"""Entering the league."""

from typing import NamedTuple

from bot.league import ledger, rights
from bot.league.players import roster
from bot.store import players, standings
from bot.store.context import Context
from bot.store.log import Kind
from bot.store.players import Player
from core.names import check_name
from core.numbers import MOST_POINTS, check_halves, check_rating
from core.refusal import Refusal
from core.replay import Totals

MOST_PLAYERS = 10_000
CARRIED = "Carried in on joining"


class Member(NamedTuple):
    account: int
    display_name: str


class Joined(NamedTuple):
    player: Player
    totals: Totals
    returned: bool = False
    may_be_caller: bool = False  # a guest, added by a moderator who has no player


class GuestHasName(Refusal):
    """The name is a guest's, and this moderator could link the account to that guest."""

    def __init__(self, guest: Player, account: int) -> None:
        super().__init__(
            f"{{}} is in the league already. If that guest is <@{account}>, link them."
            " The guest's points and rating stay as they are.",
            guest.name,
        )
        self.guest = guest
        self.account = account


def join(
    ctx: Context,
    caller: Member,
    name: str | None,
    rating: int | None,
    member: Member | None,
    points: float | None,
) -> Joined:
    """Add the caller or, for a moderator who gives a name or a member, somebody else."""
    if points is not None or (member and member.account != caller.account):
        rights.need_moderator(ctx, "add somebody else or carry in points")
    if member is None and not (name is not None and rights.is_moderator(ctx)):
        member = caller
    account = member.account if member else None
    settings = ctx.settings
    _check_may_join(ctx, rating)
    typed = None if name is None else roster.check_player_name(ctx, name)
    rating = settings.default_rating if rating is None else check_rating(rating)
    carried = check_halves(points or 0, 0, MOST_POINTS, "points")
    known = players.by_account(ctx, account) if account else players.by_name(ctx, typed or "")
    if known and known.retired and not known.erased:
        roster.change(ctx, known, known._replace(retired=False), None)
        return Joined(known, standings.totals_of(ctx, known.id), returned=True)
    if account:
        roster.check_account_is_free(ctx, account)
    name = typed or _display_name(ctx, member or caller)
    _check_name_is_free(ctx, name, account)

    [player] = enrol(ctx, (name, account, rating))
    if carried:
        entry = ledger.draft(ctx, Kind.adjustment, player.id)
        ledger.add(ctx, entry._replace(points=carried, note=CARRIED))
    return Joined(
        player,
        standings.totals_of(ctx, player.id),
        may_be_caller=not account and not players.by_account(ctx, caller.account),
    )


def enrol(ctx: Context, *people: tuple[str, int | None, int]) -> list[Player]:
    """Add players, each as a checked name, account and rating."""
    if players.count(ctx) + len(people) > MOST_PLAYERS:
        raise Refusal(
            f"A league holds at most {MOST_PLAYERS:,} players. `/league create` starts another."
        )
    added = [players.add(ctx, *person) for person in people]
    totals = {player.id: Totals(player.start_rating, listed=True) for player in added}
    standings.save(ctx, ctx.season, totals)
    return added


def link(ctx: Context, guest: int, account: int) -> Player:
    """Make a guest a member's player."""
    rights.need_moderator(ctx, "link a guest to a member")
    player = players.by_id(ctx, guest)
    if player is None or player.erased:
        raise Refusal("That guest is no longer in the league. Use `/join`.")
    if player.account:
        raise Refusal(f"{{}} is linked to <@{player.account}> already.", player.name)
    return roster.change(ctx, player, player._replace(account=account), None).after


def _check_may_join(ctx: Context, rating: int | None) -> None:
    settings = ctx.settings
    if not (settings.open_joining or settings.join_role in ctx.caller.roles):
        if settings.join_role and not rights.is_moderator(ctx):
            raise Refusal(f"You need the <@&{settings.join_role}> role to join. Ask a moderator.")
        rights.need_moderator(ctx, "add a player to this league")
    if not settings.choose_rating and rating not in (None, settings.default_rating):
        rights.need_moderator(ctx, "choose a `rating` in this league")


def _display_name(ctx: Context, member: Member) -> str:
    try:
        return check_name(member.display_name, full=ctx.settings.full_names)
    except Refusal as refusal:
        why = " The display name {} does not fit, so give `/join` a `name`."
        raise Refusal(refusal.template + why, member.display_name) from None


def _check_name_is_free(ctx: Context, name: str, account: int | None) -> None:
    holder = players.by_name(ctx, name)
    if holder is None:
        return
    if holder.account or holder.erased or not account:
        raise Refusal("{} is in the league already. Choose another `name`.", holder.name)
    if rights.is_moderator(ctx):
        raise GuestHasName(holder, account)
    raise Refusal(
        "{} is in the league already. If that guest is you, a moderator can link you with"
        " `/player edit`. If not, choose another `name`.",
        holder.name,
    )
