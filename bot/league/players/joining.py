"""Entering the league, or coming back to it."""

from typing import NamedTuple

from bot.league import ledger, rights
from bot.league.players import roster
from bot.store import players, standings
from bot.store.context import Context
from bot.store.log import Kind
from bot.store.players import Player, Retired
from core.names import check_name, name_key
from core.numbers import MOST_POINTS, check_halves, check_rating
from core.refusal import Refusal
from core.replay import Totals
from core.words import _

MOST_PLAYERS = 10_000


class Member(NamedTuple):
    account: int
    display_name: str


class Joined(NamedTuple):
    player: Player
    totals: Totals
    may_be_caller: bool = False  # a guest, added by a moderator who has no player


class Returned(NamedTuple):
    player: Player
    totals: Totals
    unused: list[str]  # options that were given, and do not apply to someone who comes back


class GuestHasName(Refusal):
    """The name is a guest's, and this moderator could link the account to that guest."""

    def __init__(self, guest: Player, account: int) -> None:
        super().__init__(
            _(
                "{name} is in the league already. If that guest is <@{account}>, link them."
                " The guest's points and rating stay as they are."
            ),
            name=guest.name,
            account=account,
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
) -> Joined | Returned:
    """Add the caller or, for a moderator who gives a name or a member, somebody else."""
    if points is not None or (member and member.account != caller.account):
        rights.need_moderator(ctx, _("Only a moderator can add somebody else or carry in points."))
    if member is None and not (name is not None and rights.is_moderator(ctx)):
        member = caller
    account = member.account if member else None
    known = players.by_account(ctx, account) if account else players.by_name(ctx, name or "")
    if known and not known.erased and (known.retired or (account and _is_idle(ctx, known))):
        renamed = None if name_key(name or known.name) == name_key(known.name) else name
        given = {"name": renamed, "rating": rating, "points": points}
        return _come_back(ctx, known, [option for option in given if given[option] is not None])

    _check_may_join(ctx, rating)
    typed = None if name is None else roster.check_player_name(ctx, name)
    rating = ctx.settings.default_rating if rating is None else check_rating(rating)
    carried = check_halves(points or 0, 0, MOST_POINTS, "points")
    if account:
        roster.check_account_is_free(ctx, account)
    name = typed or _display_name(ctx, member or caller)
    _check_name_is_free(ctx, name, account)
    [player] = enrol(ctx, (name, account, rating))
    if carried:
        ledger.add(ctx, [ledger.draft(ctx, Kind.carried, player.id)._replace(points=carried)])
    unclaimed = not account and not players.by_account(ctx, caller.account)
    return Joined(player, standings.totals_of(ctx, player.id), unclaimed)


def _is_idle(ctx: Context, player: Player) -> bool:
    """Off the table for having played neither this season nor the last."""
    totals = standings.totals_of(ctx, player.id)
    return not (totals.listed or totals.games or totals.points)


def _come_back(ctx: Context, player: Player, unused: list[str]) -> Returned:
    """Someone who chose to leave needs no leave to come back, even where joining is closed."""
    if player.retired == Retired.by_moderator:
        rights.need_moderator(ctx, _("A moderator retired you, so only one can bring you back."))
    if player.retired:
        roster.change(ctx, player, player._replace(retired=Retired.no), None)
    else:
        roster.put_on_the_table(ctx, player.id)
    returned = Returned(player, standings.totals_of(ctx, player.id), unused)
    if rights.is_moderator(ctx) and (unused or player.account != ctx.caller.account):
        ctx.ask_first(returned)  # they may have meant a newcomer of the same name
    return returned


def enrol(ctx: Context, *people: tuple[str, int | None, int]) -> list[Player]:
    """Add players, each as a checked name, account and rating."""
    if players.count(ctx) + len(people) > MOST_PLAYERS:
        raise Refusal(
            _("A league holds at most {most:,} players. `/league create` starts another."),
            most=MOST_PLAYERS,
        )
    added = [players.add(ctx, *person) for person in people]
    totals = {player.id: Totals(player.start_rating, listed=True) for player in added}
    standings.save(ctx, ctx.season, totals)
    return added


def link(ctx: Context, guest: int, account: int) -> Player:
    """Make a guest a member's player."""
    rights.need_moderator(ctx, _("Only a moderator can link a guest to a member."))
    player = players.by_id(ctx, guest)
    if player is None or player.erased:
        raise Refusal(_("That guest is no longer in the league. Use `/join`."))
    if player.account:
        raise Refusal(
            _("{name} is linked to <@{account}> already."), name=player.name, account=player.account
        )
    return roster.change(ctx, player, player._replace(account=account), None).after


def _check_may_join(ctx: Context, rating: int | None) -> None:
    settings = ctx.settings
    if not (settings.open_joining or settings.join_role in ctx.caller.roles):
        if settings.join_role and not rights.is_moderator(ctx):
            raise Refusal(
                _("You need the <@&{role}> role to join. Ask a moderator."), role=settings.join_role
            )
        rights.need_moderator(ctx, _("Only a moderator can add a player to this league."))
    if not settings.choose_rating and rating not in (None, settings.default_rating):
        rights.need_moderator(ctx, _("Only a moderator can choose a `rating` in this league."))


def _display_name(ctx: Context, member: Member) -> str:
    try:
        return check_name(member.display_name, full=ctx.settings.full_names)
    except Refusal as refusal:
        raise refusal.followed_by(
            _("The display name {name} does not fit, so give `/join` a `name`."),
            name=member.display_name,
        ) from None


def _check_name_is_free(ctx: Context, name: str, account: int | None) -> None:
    holder = players.by_name(ctx, name)
    if holder is None:
        return
    if holder.account or holder.erased or not account:
        raise Refusal(
            _("{name} is in the league already. Choose another `name`."), name=holder.name
        )
    if rights.is_moderator(ctx):
        raise GuestHasName(holder, account)
    raise Refusal(
        _(
            "{name} is in the league already. If that guest is you, a moderator can link you with"
            " `/player edit`. If not, choose another `name`."
        ),
        name=holder.name,
    )
