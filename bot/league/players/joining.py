"""Entering the league, or coming back to it."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from bot.league import ledger, rights
from bot.league.asking import answer_to
from bot.league.players import roster
from bot.store import players, publishing, standings
from bot.store.context import Context
from bot.store.entry import Kind
from bot.store.players import Player, Retired
from bot.store.standings import Order
from core.names import check_name, name_key
from core.nicknames import nicknames
from core.numbers import MOST_PLAYERS, MOST_POINTS, check_halves, check_rating
from core.refusal import Refusal
from core.replay import Totals
from core.words import _

NAMES_OFFERED = 3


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
    doubtful: bool  # a moderator may have meant a newcomer of the same name
    inactive: bool


class IsItYou(NamedTuple):
    """For a moderator who has no player, and types a name like their own."""

    name: str


class NeedsName(Refusal):
    """A member's display name will not do, and these would."""

    def __init__(self, why: Refusal, account: int, free: list[str]) -> None:
        super().__init__(why.template, **why.values)
        self.account = account
        self.free = free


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
    if member is None and (
        name is None or not rights.is_moderator(ctx) or _is_own(ctx, caller, name)
    ):
        member = caller
    account = member.account if member else None
    known = players.by_account(ctx, account) if account else players.by_name(ctx, name or "")
    if known and not known.erased and (known.retired or (account and _is_idle(ctx, known))):
        renamed = None if name_key(name or known.name) == name_key(known.name) else name
        given = {"name": renamed, "rating": rating, "points": points}
        return _come_back(ctx, known, [option for option in given if given[option] is not None])

    if known and account and roster.is_inactive(ctx, known.id):
        raise Refusal(
            _("{name} is in the league already, and will be back on the table after one game."),
            name=known.name,
        )
    _check_may_join(ctx)
    typed = None if name is None else roster.check_player_name(ctx, name)
    rating = ctx.settings.default_rating if rating is None else _chosen_rating(ctx, rating)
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


def _is_own(ctx: Context, caller: Member, name: str) -> bool:
    """A typed name makes a moderator's guest, so one that looks like theirs is asked about."""
    if (
        name_key(name) not in _keys_like(caller.display_name)
        or players.by_account(ctx, caller.account)
        or players.by_name(ctx, name)
    ):
        return False
    return answer_to(ctx, "who", IsItYou(roster.check_player_name(ctx, name))) == "me"


@lru_cache(maxsize=16)  # a moderator adds one guest after another
def _keys_like(display_name: str) -> frozenset[str]:
    return frozenset(map(name_key, (display_name, *nicknames(display_name))))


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
    doubtful = rights.is_moderator(ctx) and bool(unused or player.account != ctx.caller.account)
    totals = standings.totals_of(ctx, player.id)
    returned = Returned(player, totals, unused, doubtful, roster.is_inactive(ctx, player.id))
    if doubtful:
        ctx.ask_first(returned)
    return returned


def enrol(ctx: Context, *people: tuple[str, int | None, int]) -> list[Player]:
    """Add players, each as a checked name, account and rating."""
    if players.count(ctx) + len(people) > MOST_PLAYERS:
        raise Refusal(
            _("A league holds at most {most:,} players. `/league create` starts another."),
            most=MOST_PLAYERS,
        )
    added = [players.add(ctx, *person, ctx.today.toordinal()) for person in people]
    totals = {player.id: Totals(player.start_rating, listed=True) for player in added}
    standings.save(ctx, ctx.season, totals)
    standings.note_activity(ctx, totals)
    return added


def link(ctx: Context, guest: int, account: int) -> Player:
    """Make a guest a member's player."""
    rights.need_moderator(ctx, _("Only a moderator can link a guest to a member."))
    player = players.by_id(ctx, guest)
    if player is None or player.erased:
        raise Refusal(_("That guest is no longer in the league. Use `/join`."))
    if player.account:
        raise Refusal(
            _("{name} is linked to <@{account}> already. `/player edit` changes that."),
            name=player.name,
            account=player.account,
        )
    return roster.change(ctx, player, player._replace(account=account), None).after


def is_open_to_caller(ctx: Context) -> bool:
    return ctx.settings.open_joining or ctx.settings.join_role in ctx.caller.roles


def _check_may_join(ctx: Context) -> None:
    if is_open_to_caller(ctx) or rights.is_moderator(ctx):
        return
    if role := ctx.settings.join_role:
        raise Refusal(_("You need the <@&{role}> role to join. Ask a moderator."), role=role)
    rights.need_moderator(ctx, _("Only a moderator can add a player to this league."))


def may_choose_rating(ctx: Context) -> bool:
    """Unless a moderator has said, not where a high one would win a place or a role."""
    if ctx.settings.choose_rating is not None:
        return ctx.settings.choose_rating
    rewards = publishing.rewards(ctx.db)
    for_rating = any(r.league == ctx.league and not r.for_champion for r in rewards)
    return ctx.settings.by != Order.rating and not for_rating


def _chosen_rating(ctx: Context, rating: int) -> int:
    if check_rating(rating) != ctx.settings.default_rating and not may_choose_rating(ctx):
        rights.need_moderator(
            ctx, _("Only a moderator can choose a `rating` in this league, so `/join` without one.")
        )
    return rating


def _display_name(ctx: Context, member: Member) -> str:
    try:
        name = check_name(member.display_name, full=ctx.settings.full_names)
    except Refusal as refusal:
        why = refusal.followed_by(
            _("{name} does not fit, so choose another."), name=member.display_name
        )
    else:
        holder = players.by_name(ctx, name)
        if not (holder and (holder.account or holder.erased)):
            return name
        why = Refusal(_("{name} is in the league already. Choose another name."), name=holder.name)
    raise NeedsName(why, member.account, _free_names(ctx, member.display_name))


def _free_names(ctx: Context, display_name: str) -> list[str]:
    free: dict[str, str] = {}
    for name in nicknames(display_name):
        with suppress(Refusal):
            if len(free) < NAMES_OFFERED and not players.by_name(ctx, check_name(name)):
                free.setdefault(name_key(name), name)
    return list(free.values())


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
