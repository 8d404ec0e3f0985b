"""Who is in a tournament: entering, withdrawing, and leaving or rejoining the league."""

from dataclasses import replace
from typing import NamedTuple

from bot.league import finding, rights, sides
from bot.league.tournaments import brackets
from bot.league.tournaments.status import (
    TournamentStatus,
    Which,
    find,
    only,
    running_with,
    status_of,
)
from bot.store import standings, tournaments
from bot.store.context import Context
from bot.store.players import Player
from bot.store.tournaments import State, Tournament
from core.refusal import Refusal
from core.tournaments import bracket
from core.tournaments.table import Entrant, Format, Withdrawal
from core.words import _

MOST_IN_ROUND_ROBIN, MOST_IN_SWISS = 64, 500
DAYS_TO_COME_BACK = 1  # to a finished tournament, without naming it


class EntryChange(NamedTuple):
    status: TournamentStatus
    name: str
    entered: bool


def most_entrants(form: Format) -> int:
    if form.is_bracket:
        return bracket.MOST_ENTRANTS
    return MOST_IN_SWISS if form is Format.swiss else MOST_IN_ROUND_ROBIN


def _player(ctx: Context, typed: str | None) -> Player:
    if typed and (side := sides.look_up(ctx, typed)) and side.players[1:]:
        raise Refusal(_("Tournaments are one against one. Name one player."))
    player = finding.find_caller(ctx) if typed is None else finding.find(ctx, typed)
    if player.account != ctx.caller.account:
        rights.need_moderator(ctx, _("Only a moderator can enter or withdraw somebody else."))
    return player


def enter(ctx: Context, which: Which, typed: str | None) -> EntryChange:
    player = _player(ctx, typed)
    finding.check_playing(player)
    status = status_of(ctx, _to_enter(ctx, which, player.id))
    t, entrant = status.tournament, status.entrant(player.id)
    if entrant and entrant.withdrawn and _was_played_on(status, player.id):
        rights.need_moderator(
            ctx, _("Only a moderator can put you back, as others have played on.")
        )
    if not (
        entrant and entrant.withdrawn and t.state is State.started and rights.is_moderator(ctx)
    ):
        status.check_not_over()
    if entrant and not entrant.withdrawn:
        raise Refusal(
            _("{name} is in {tournament} already. `/tournament show` has who else is."),
            name=player.name,
            tournament=t.name,
        )
    if entrant:
        _put_back(ctx, status, entrant)
    else:
        _check_has_room(status)
        rating = standings.totals_of(ctx, player.id).rating
        tournaments.save_entrants(ctx, t.id, [Entrant(player.id, rating)])
    return EntryChange(status_of(ctx, t), player.name, entered=True)


def _to_enter(ctx: Context, which: Which, player: int) -> Tournament:
    """One that they have withdrawn from is as likely to be meant as one that takes entries."""
    if which is not None:
        return find(ctx, which)
    entered, every = tournaments.entered_by(ctx, player), tournaments.every(ctx)
    lately = ctx.today.toordinal() - DAYS_TO_COME_BACK
    likely = [t for t in every if t.state is State.entering and t.id not in entered]
    for t in (t for t in every if t.id in entered and t.state is State.started):
        status = status_of(ctx, t)
        recent = any((p.published or 0) >= lately for p in status.crosstable.pairings)
        if (recent or not status.finished) and (own := status.entrant(player)) and own.withdrawn:
            likely.append(t)
    return only(likely) if likely else find(ctx, None, State.entering)


def _check_has_room(status: TournamentStatus) -> None:
    t = status.tournament
    if t.state is State.started and not status.crosstable.swiss:
        raise Refusal(
            _("{name} has started, and only a Swiss takes late entries. Enter the next one."),
            name=t.name,
        )
    if t.state is State.started and status.crosstable.round >= t.rounds:
        raise Refusal(_("{name} is in its last round. Enter the next one."), name=t.name)
    if len(status.names) >= (most := most_entrants(t.format)):
        raise Refusal(
            _("{name} takes at most {most} entrants. Create a second tournament for the rest."),
            name=t.name,
            most=most,
        )


def withdraw(ctx: Context, which: Which, typed: str | None) -> EntryChange:
    player = _player(ctx, typed)
    status = status_of(ctx, find(ctx, which, player=player.id))
    status.check_not_over()
    t, entrant = status.tournament, status.entrant(player.id)
    if entrant is None or entrant.withdrawn or not status.is_still_in(player.id):
        raise Refusal(
            _("{name} is not in {tournament}. `/tournament show` has who is."),
            name=player.name,
            tournament=t.name,
        )
    _take_out(ctx, t, entrant._replace(withdrawn=Withdrawal.withdrew))
    return EntryChange(status_of(ctx, t), player.name, entered=False)


def _take_out(ctx: Context, t: Tournament, entrant: Entrant) -> None:
    if t.state is State.entering:
        tournaments.remove_entrant(ctx, t.id, entrant.player)
    else:
        tournaments.save_entrants(ctx, t.id, [entrant])
        tournaments.set_out(ctx, t.id, entrant.player)
        brackets.settle(ctx, t)


def _put_back(ctx: Context, status: TournamentStatus, entrant: Entrant) -> None:
    """In a Swiss, a forfeit stands once a later round has been paired on it."""
    t, crosstable = status.tournament, status.crosstable
    tournaments.save_entrants(ctx, t.id, [entrant._replace(withdrawn=Withdrawal.none)])
    first_round = crosstable.round if crosstable.swiss else 1
    tournaments.set_back(ctx, t.id, entrant.player, first_round)
    brackets.settle(ctx, t)


def _was_played_on(status: TournamentStatus, player: int) -> bool:
    """Whether bringing someone back into a bracket would take the slot of a game since played."""
    kept = [p for p in status.crosstable.pairings if not (p.is_walkover and player in (p.a, p.b))]
    entrants = [
        e._replace(withdrawn=0) if e.player == player else e for e in status.crosstable.entrants
    ]
    back = replace(status, crosstable=replace(status.crosstable, entrants=entrants, pairings=kept))
    return any(pairing.result for pairing in brackets.out_of_place(back)[0])


def _running_with(ctx: Context, player: int) -> list[tuple[TournamentStatus, Entrant]]:
    return [(s, entrant) for s in running_with(ctx, player) if (entrant := s.entrant(player))]


def follow_out(ctx: Context, player: int) -> None:
    """For a player who leaves the table, and so can have no more results."""
    for status, entrant in _running_with(ctx, player):
        if not entrant.withdrawn:
            ctx.touched.tournaments.add(status.tournament.id)
            _take_out(ctx, status.tournament, entrant._replace(withdrawn=Withdrawal.left))


def follow_back(ctx: Context, player: int) -> None:
    for status, entrant in _running_with(ctx, player):
        if entrant.withdrawn == Withdrawal.left and not _was_played_on(status, player):
            _put_back(ctx, status, entrant)


def keep_one(ctx: Context, duplicate: Player, survivor: Player) -> None:
    """Before a merge, since nobody can be in a tournament twice. An entry with no games goes."""
    shared = tournaments.entered_by(ctx, duplicate.id) & tournaments.entered_by(ctx, survivor.id)
    for t in (t for t in tournaments.every(ctx) if t.id in shared):
        played = {
            side for p in tournaments.load(ctx, t).pairings if p.result for side in (p.a, p.b)
        }
        idle = [player.id for player in (duplicate, survivor) if player.id not in played]
        if not (idle or t.state is State.cancelled):
            raise Refusal(
                _(
                    "Both have played in {name}, so they cannot be merged. Void the games that one"
                    " of them has there, and try again."
                ),
                name=t.name,
            )
        ctx.touched.tournaments.add(t.id)
        ctx.touched.dropped[t.id] = (idle or [duplicate.id])[0]
        tournaments.remove_entrant(ctx, t.id, ctx.touched.dropped[t.id])
        brackets.settle(ctx, t)
