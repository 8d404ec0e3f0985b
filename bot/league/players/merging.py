"""Joining two entries for one person."""

from typing import NamedTuple

from bot.league import entries, ledger, rights
from bot.league.asking import ask_first
from bot.league.entries import Move, Moved
from bot.league.games import corrections
from bot.league.players import roster
from bot.store import audit, history, identity, players, standings, tournaments
from bot.store.context import Context
from bot.store.players import Player
from core.names import check_note
from core.refusal import Refusal


class Merged(NamedTuple):
    duplicate: Player
    survivor: Player
    voided: int
    moved: Moved


def merge(ctx: Context, typed: str, typed_survivor: str, reason: str | None) -> Merged:
    rights.need_moderator(ctx, "merge players")
    duplicate, survivor = (roster.find_unerased(ctx, name) for name in (typed, typed_survivor))
    if duplicate.id == survivor.id:
        raise Refusal("Name two different players.")
    if duplicate.account and survivor.account:
        raise Refusal("Both have Discord accounts. Unlink one with `/player edit` first.")
    for name in tournaments.shared_by(ctx, duplicate.id, survivor.id):
        raise Refusal("Both have entered {}, so they cannot be merged.", name)
    reason = check_note(reason, "reason")
    # An id is also a joining place, so the survivor takes the earlier of the two.
    kept, gone = sorted([duplicate.id, survivor.id])
    survivor = survivor._replace(
        account=survivor.account or duplicate.account,
        retired=survivor.retired and duplicate.retired,
        joined=min(survivor.joined, duplicate.joined),
    )
    between = [e for e in history.latest(ctx, kept, gone, 0, -1) if not e.void]
    before = standings.totals_of(ctx, survivor.id)
    with ledger.rewriting(ctx, ledger.BEGINNING) as moves:
        for entry in between:
            corrections.overwrite(ctx, "void", entry, entry._replace(void=True), "Merged")
        identity.absorb(ctx, gone, kept)
        players.save(ctx, survivor._replace(id=kept))
    players.add_alias(ctx, kept, duplicate.name)
    detail = {"name": [duplicate.name, survivor.name]}
    audit.note(ctx, "merge", player=kept, reason=reason, detail=detail)
    own = Move(kept, before, standings.totals_of(ctx, kept))
    moves = [own, *(move for move in moves if move.player != kept)]
    merged = Merged(duplicate, survivor, len(between), entries.moved(ctx, moves))
    ask_first(ctx, merged)
    return merged
