"""Changing a player."""

from typing import NamedTuple

from bot.league import entries, finding, ledger, rights
from bot.league.entries import Game, Moved
from bot.league.games import corrections
from bot.league.tournaments import running
from bot.store import audit, players
from bot.store.context import Context
from bot.store.log import Kind
from bot.store.players import Player
from core.names import check_name, check_note
from core.numbers import HIGHEST_RATING, MOST_POINTS, check_halves, check_rating, check_whole
from core.refusal import Refusal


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
    moved: Moved


def edit(ctx: Context, typed: str, edits: Edits, reason: str | None) -> Changed:
    rights.need_moderator(ctx, "change a player")
    old = find_unerased(ctx, typed)
    if edits.account and edits.unlink:
        raise Refusal("Give either a `member` or `unlink`, not both.")
    new = Player(
        old.id,
        old.name if edits.name is None else check_player_name(ctx, edits.name),
        None if edits.unlink else edits.account or old.account,
        old.start_rating if edits.rating is None else check_rating(edits.rating),
        old.retired if edits.retired is None else edits.retired,
        joined=old.joined,
    )
    if new == old:
        raise Refusal("That would change nothing about {}. Give what should differ.", old.name)
    return change(ctx, old, new, reason)


def retire(ctx: Context, typed: str | None, reason: str | None) -> Changed:
    """With no name, the caller leaves."""
    if typed is None:
        player = finding.find_caller(ctx, "")
    else:
        rights.need_moderator(ctx, "retire a player")
        player = finding.find(ctx, typed)
    finding.check_playing(player)
    return change(ctx, player, player._replace(retired=True), reason)


def change(ctx: Context, old: Player, new: Player, reason: str | None) -> Changed:
    """Check, save and audit a player's new details. The caller's right to is already settled."""
    if new.account and new.account != old.account:
        check_account_is_free(ctx, new.account)
    if new.name != old.name:
        holder = players.by_name(ctx, new.name)
        if holder and holder.id != old.id:
            hint = " If they are one person, use `/player merge`."
            raise Refusal("{} is in the league already." + hint, holder.name)
        players.add_alias(ctx, old.id, old.name)
    differences = audit.differences(old._asdict(), new._asdict())
    audit.note(
        ctx, "player", player=old.id, reason=check_note(reason, "reason"), detail=differences
    )
    players.save(ctx, new)
    if new.retired:
        running.withdraw_from_all(ctx, new.id)
    moves = ledger.replay_all(ctx) if new.start_rating != old.start_rating else []
    return Changed(old, new, differences, entries.moved(ctx, moves))


def adjust(ctx: Context, typed: str, points: float, rating: int, reason: str) -> tuple[Game, Moved]:
    rights.need_moderator(ctx, "adjust a player")
    entry = ledger.draft(ctx, Kind.adjustment, finding.find(ctx, typed).id)._replace(
        points=check_halves(points, -MOST_POINTS, MOST_POINTS, "points"),
        change_a=check_whole(rating, -HIGHEST_RATING, HIGHEST_RATING, "the change of rating"),
        note=check_note(reason, "reason"),
    )
    if not (entry.points or entry.change_a):
        raise Refusal("Give the `points` or the `rating` to add. A minus sign takes them away.")
    if not entry.note:
        raise Refusal("Give a `reason`, so that everyone can see why.")
    [entry], moves = ledger.add(ctx, entry)
    corrections.audit_entry(ctx, "adjust", entry, entry.note)
    return entries.game(ctx, entry.number), entries.moved(ctx, moves)


def check_player_name(ctx: Context, typed: str) -> str:
    try:
        return check_name(typed, full=ctx.settings.full_names)
    except Refusal as refusal:
        if ctx.settings.full_names or not rights.is_moderator(ctx):
            raise
        raise Refusal(f"{refusal} `/league settings full_names:True` allows more.") from None


def find_unerased(ctx: Context, typed: str) -> Player:
    player = finding.find(ctx, typed)
    if player.erased:
        raise Refusal("{} was erased, and that cannot be undone.", player.name)
    return player


def check_account_is_free(ctx: Context, account: int) -> None:
    if player := players.by_account(ctx, account):
        who = "You already play" if account == ctx.caller.account else f"<@{account}> plays"
        raise Refusal(
            f"{{0}} is in the league already. {who} as {{0}}, and a member has one player."
            " A moderator can change the name with `/player edit`.",
            player.name,
        )
