"""Joining two entries for one person."""

from typing import NamedTuple

from bot.league import ledger, rights
from bot.league.games import corrections
from bot.league.players import roster
from bot.league.tournaments import entrants
from bot.store import audit, history, players, posts, standings
from bot.store.context import Context
from bot.store.entry import Kind, Position
from bot.store.people import identity
from bot.store.players import Player
from core.names import check_reason
from core.refusal import Refusal
from core.words import _


class Merged(NamedTuple):
    duplicate: Player
    survivor: Player
    voided: int


def _reach(ctx: Context, duplicate: Player, survivor: Player) -> Position:
    """From where the league must be replayed. A duplicate is usually a recent newcomer."""
    is_new = duplicate.joined == ctx.season and duplicate.id > survivor.id
    if not is_new or duplicate.id in players.came_back_in(ctx, ctx.season):
        return ledger.BEGINNING
    count = history.count(ctx, [duplicate.id], ())
    first = history.latest(ctx, [duplicate.id], (), max(count - 1, 0), 1)
    today = ledger.draft(ctx, Kind.game, 0).position
    if first and first[0].season < ctx.season:
        return ledger.BEGINNING
    return first[0].position if first else today._replace(day=today.day + 1)


def merge(ctx: Context, typed: str, typed_survivor: str, reason: str | None) -> Merged:
    rights.need_moderator(ctx, _("Only a moderator can merge players."))
    duplicate, survivor = (roster.find_unerased(ctx, name) for name in (typed, typed_survivor))
    if duplicate.id == survivor.id:
        raise Refusal(_("Name two different players."))
    if duplicate.account and survivor.account:
        raise Refusal(_("Both have Discord accounts. Unlink one with `/player edit` first."))
    entrants.keep_one(ctx, duplicate, survivor)
    # An id is also a joining place, so the survivor takes the earlier of the two.
    kept, gone = sorted([duplicate.id, survivor.id])
    start = _reach(ctx, duplicate, survivor)
    ctx.touched.merged = {duplicate.id: kept, survivor.id: kept}
    survivor = survivor._replace(
        account=survivor.account or duplicate.account,
        retired=survivor.retired and duplicate.retired and max(survivor.retired, duplicate.retired),
        joined=min(survivor.joined, duplicate.joined),
    )
    shared = history.latest(ctx, [kept], [gone], 0, -1) + history.latest(
        ctx, [kept, gone], (), 0, -1
    )
    between = [entry for entry in shared if not entry.void]
    since = players.since(ctx)
    with ledger.rewriting(ctx, start, leaving=gone, totals_only=not ctx.confirming):
        for entry in between:
            corrections.overwrite(ctx, "merge_void", entry, entry._replace(void=True), None)
        identity.absorb(ctx, gone, kept)
        players.save(ctx, survivor._replace(id=kept))
        players.set_since(ctx, {kept: max(since[kept], since[gone])})
    standings.note_activity(ctx, [kept])
    if not survivor.retired:
        entrants.follow_back(ctx, kept)
    posts.outdate_entry_forms(ctx.db)
    players.add_alias(ctx, kept, duplicate.name)
    detail = {"name": [duplicate.name, survivor.name]}
    audit.note(ctx, "merge", player=kept, reason=check_reason(reason), detail=detail)
    merged = Merged(duplicate, survivor, len(between))
    ctx.ask_first(merged)
    return merged
