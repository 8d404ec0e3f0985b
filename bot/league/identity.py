"""Two steps that cannot be taken back: merging two players, and erasing one."""

from typing import NamedTuple

from bot.league import corrections, entries, finding, ledger, organising, rights, roster
from bot.league.entries import Move, Moved
from bot.league.visit import ask_first
from bot.store import audit, events, history, identity, leagues, players, publishing, standings
from bot.store.leagues import League
from bot.store.players import Player
from bot.store.publishing import Grant, Holding
from core.names import check_note
from core.refusal import Refusal


class Merged(NamedTuple):
    duplicate: Player
    survivor: Player
    voided: int
    moved: Moved


class Erasure(NamedTuple):
    name: str
    leagues: int


def merge(league: League, typed: str, typed_survivor: str, reason: str | None) -> Merged:
    rights.need_moderator(league, "merge players")
    duplicate, survivor = (roster.find_unerased(league, name) for name in (typed, typed_survivor))
    if duplicate.id == survivor.id:
        raise Refusal("Name two different players.")
    if duplicate.account and survivor.account:
        raise Refusal("Both have Discord accounts. Unlink one with `/player edit` first.")
    for name in events.shared_by(league, duplicate.id, survivor.id):
        raise Refusal("Both have entered {}, so they cannot be merged.", name)
    reason = check_note(reason, "reason")
    # An id is also a joining place, so the survivor takes the earlier of the two.
    kept, gone = sorted([duplicate.id, survivor.id])
    survivor = survivor._replace(
        account=survivor.account or duplicate.account,
        retired=survivor.retired and duplicate.retired,
        joined=min(survivor.joined, duplicate.joined),
    )
    between = [e for e in history.latest(league, kept, gone, 0, -1) if not e.void]
    before = standings.totals_of(league, survivor.id)
    with ledger.rewriting(league, ledger.BEGINNING) as moves:
        for entry in between:
            corrections.overwrite(league, "void", entry, entry._replace(void=True), "Merged")
        identity.absorb(league, gone, kept)
        players.save(league, survivor._replace(id=kept))
    players.add_alias(league, kept, duplicate.name)
    detail = {"name": [duplicate.name, survivor.name]}
    audit.note(league, "merge", a=kept, reason=reason, detail=detail)
    own = Move(kept, before, standings.totals_of(league, kept))
    moves = [own, *(move for move in moves if move.player != kept)]
    merged = Merged(duplicate, survivor, len(between), entries.moved(league, moves))
    ask_first(league, merged)
    return merged


def erase(league: League, typed: str | None) -> tuple[str, list[Grant]]:
    """With no name, the caller. An account goes from all the guild's leagues.

    Returns the placeholder, and the roles to take back. `Folder.scrub` must follow the commit.
    """
    if typed is None:
        player = finding.find_caller(league, "")
    else:
        rights.need_moderator(league, "erase a player")
        player = roster.find_unerased(league, typed)
    homes = identity.leagues_of(league, player.account) if player.account else [league.id]
    ask_first(league, Erasure(player.name, len(homes)))

    account = player.account or identity.last_account(league, player.id)
    placeholder = _erase_in(league, player)
    if account:
        for home in set(homes) - {league.id}:
            other = leagues.load(league.db, league.caller, league.now, home)
            _erase_in(other, players.by_account(other, account) or player)
            leagues.raise_revision(other)
        identity.erase_account(league, account)
    held = {g: state for g, state in publishing.holdings(league.db).items() if g[1] == account}
    for grant in held:
        publishing.set_holding(league.db, grant, None)
    leagues.ask_for_scrub(league)
    return placeholder, [grant for grant, state in held.items() if state is not Holding.theirs]


def _erase_in(league: League, player: Player) -> str:
    placeholder = f"Erased {player.id}"
    while players.by_name(league, placeholder):
        placeholder += "'"
    identity.erase_traces(league, player.id, placeholder)
    players.save(league, player._replace(name=placeholder, account=None, retired=True, erased=True))
    organising.withdraw_from_all(league, player.id)
    audit.note(league, "erase", a=player.id)
    return placeholder
