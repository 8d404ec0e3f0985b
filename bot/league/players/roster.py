"""Changing a player."""

from dataclasses import replace
from typing import NamedTuple

from bot.league import entries, finding, ledger, rights
from bot.league.entries import Game
from bot.league.tournaments import entrants
from bot.store import audit, players, posts, standings
from bot.store.context import Context
from bot.store.entry import Kind
from bot.store.players import Player, Retired
from bot.store.reports import outdate_posts
from core.names import check_name, check_reason
from core.numbers import HIGHEST_RATING, MOST_POINTS, check_halves, check_rating, check_whole
from core.refusal import Refusal
from core.words import _


class Edits(NamedTuple):
    """What was typed into `/player edit`. None leaves a thing as it is."""

    name: str | None
    rating: int | None
    account: int | None
    unlink: bool
    retired: bool | None


class Changed(NamedTuple):
    before: Player
    after: Player
    differences: dict[str, object]


def edit(ctx: Context, typed: str, edits: Edits, reason: str | None) -> Changed:
    rights.need_moderator(ctx, _("Only a moderator can change a player."))
    new = old = find_unerased(ctx, typed)
    if edits.account and edits.unlink:
        raise Refusal(_("Give either a `member` or `unlink`, not both."))
    if edits.name is not None:
        new = new._replace(name=check_player_name(ctx, edits.name))
    if edits.account or edits.unlink:
        new = new._replace(account=edits.account)
    if edits.rating is not None:
        new = new._replace(start_rating=check_rating(edits.rating))
    if edits.retired is not None:
        new = new._replace(retired=Retired.by_moderator if edits.retired else Retired.no)
    if new == old:
        raise Refusal(
            _("That would change nothing about {name}. Give what should differ."), name=old.name
        )
    return change(ctx, old, new, reason)


def leave(ctx: Context) -> Changed:
    player = finding.find_caller(ctx)
    finding.check_playing(player)
    return change(ctx, player, player._replace(retired=Retired.by_choice), None)


def retire(ctx: Context, typed: str, reason: str | None) -> Changed:
    rights.need_moderator(ctx, _("Only a moderator can retire a player."))
    player = finding.find(ctx, typed)
    if player.retired != Retired.by_choice:  # which a moderator can make last
        finding.check_playing(player)
    return change(ctx, player, player._replace(retired=Retired.by_moderator), reason)


def change(ctx: Context, old: Player, new: Player, reason: str | None) -> Changed:
    """Check, save and audit a player's new details. The caller's right to is already settled."""
    if new.account and new.account != old.account:
        check_account_is_free(ctx, new.account)
    if new.name != old.name:
        _check_rename(ctx, old, new.name)
        players.add_alias(ctx, old.id, old.name)
    differences = audit.differences(old._asdict(), new._asdict())
    audit.note(ctx, "player", player=old.id, reason=check_reason(reason), detail=differences)
    players.save(ctx, new)
    if new.name != old.name:
        posts.outdate_entry_forms(ctx.db)
    if new.retired != old.retired:
        outdate_posts(ctx, new.id)
    if new.retired and not old.retired:
        ctx.touched.season(ctx.season)
        entrants.follow_out(ctx, new.id)
    elif old.retired and not new.retired:
        put_on_the_table(ctx, new.id)
        entrants.follow_back(ctx, new.id)
    if new.start_rating != old.start_rating:
        ledger.derive(ctx, 1)
    return Changed(old, new, differences)


def put_on_the_table(ctx: Context, player: int) -> None:
    """Even with no games this season or the last."""
    players.note_comeback(ctx, player, ctx.season)
    totals = replace(standings.totals_of(ctx, player), listed=True)
    standings.save(ctx, ctx.season, {player: totals})
    if rights.is_moderator(ctx):  # or an inactive leader could leave and join to take the title
        players.set_since(ctx, {player: ctx.today.toordinal()})
    standings.note_activity(ctx, [player])
    ctx.touched.season(ctx.season)


def _check_rename(ctx: Context, player: Player, name: str) -> None:
    holder = players.by_name(ctx, name)
    if holder and holder.id != player.id:
        raise Refusal(
            _("{name} is in the league already. If they are one person, use `/player merge`."),
            name=holder.name,
        )


def adjust(ctx: Context, typed: str, points: float, rating: int, reason: str) -> Game:
    rights.need_moderator(ctx, _("Only a moderator can adjust a player."))
    entry = ledger.draft(ctx, Kind.adjustment, finding.find(ctx, typed).id)._replace(
        points=check_halves(points, -MOST_POINTS, MOST_POINTS, "points"),
        change_a=check_whole(rating, -HIGHEST_RATING, HIGHEST_RATING, "rating"),
        note=check_reason(reason),
    )
    if not (entry.points or entry.change_a):
        raise Refusal(_("Give the `points` or the `rating` to add. A minus sign takes them away."))
    if not entry.note:
        raise Refusal(_("Give a `reason`, so that everyone can see why."))
    [entry] = ledger.add(ctx, [entry])
    audit.note_entry(ctx, "adjust", entry, entry.note)
    return entries.game(ctx, entry.number)


def check_player_name(ctx: Context, typed: str) -> str:
    try:
        return check_name(typed, full=ctx.settings.full_names)
    except Refusal as refusal:
        if ctx.settings.full_names or not rights.is_moderator(ctx):
            raise
        raise refusal.followed_by(_("`/league settings full_names:True` allows more.")) from None


def find_unerased(ctx: Context, typed: str) -> Player:
    player = finding.find(ctx, typed)
    if player.erased:
        raise Refusal(
            _("{name} was erased, and that cannot be undone. They can start afresh with `/join`."),
            name=player.name,
        )
    return player


def check_account_is_free(ctx: Context, account: int) -> None:
    if not (player := players.by_account(ctx, account)):
        return
    taken = Refusal(_("{name} is in the league already."), name=player.name)
    if account == ctx.caller.account:
        whose = _("You already play as {name}, and a member has one player.")
    else:
        whose = _("<@{account}> plays as {name}, and a member has one player.")
    raise taken.followed_by(whose, account=account).followed_by(
        _("A moderator can change the name with `/player edit`.")
    )


def is_inactive(ctx: Context, player: int) -> bool:
    return bool(ctx.settings.inactive_days) and player in standings.inactive(ctx)
