"""Keeping a bracket's stored pairings as its seeds and results give them."""

from bot.league import rights
from bot.league.tournaments.status import TournamentStatus, find_status, status_of
from bot.store import audit, due, players, tournaments
from bot.store.context import Context
from bot.store.tournaments import NewPairing, State, Tournament
from core.elo import DRAW, LOSS, WIN
from core.refusal import Refusal
from core.tournaments import bracket
from core.tournaments.table import Pairing
from core.words import _


def out_of_place(status: TournamentStatus) -> tuple[list[Pairing], list[Pairing]]:
    """The stored pairings whose players no longer stand in their slots, and those yet to store."""
    due, stored = bracket.by_slot(status.ties).values(), status.crosstable.pairings
    if not status.ties or status.tournament.state is State.cancelled:
        return [], []
    return [*set(stored) - set(due)], [pairing for pairing in due if pairing not in stored]


def settle(ctx: Context, t: Tournament, day: int | None = None) -> None:
    """A slot whose players have changed lets its game go, to stay in the league as a friendly."""
    if t.format.is_bracket:
        stale, fresh = out_of_place(status_of(ctx, t))
        today = ctx.today.toordinal()
        published = day or today
        tournaments.remove_pairings(ctx, t.id, stale)
        new = [
            NewPairing(*p[:3], published, p.a_out, p.b_out, slot=p.slot, opened=today)
            for p in fresh
        ]
        tournaments.add_pairings(ctx, t.id, new)


def settle_touched(ctx: Context) -> None:
    if touched := ctx.dialog.touched.get(ctx.league):
        for t in tournaments.every(ctx) if touched.tournaments else ():
            if t.id in touched.tournaments:
                settle(ctx, t)
                if t.days:  # a game may be open again
                    due.chase(ctx, t.id, ctx.moment)


def send_through(
    ctx: Context, tournament: int, game: int, player: int
) -> tuple[TournamentStatus, Pairing]:
    """After a draw. A player can give way to their opponent, and anything else is a moderator's."""
    status = find_status(ctx, tournament)
    level = [p for p in status.to_play if p.game == game and p.result and p.result.outcome == DRAW]
    if not level or player not in (level[0].a, level[0].b):
        raise Refusal(_("That tie is no longer level. `/tournament show` has the games to play."))
    [pairing] = level
    own = players.by_account(ctx, ctx.caller.account)
    if not own or {own.id, player} != {pairing.a, pairing.b}:
        rights.need_moderator(
            ctx, _("Only a moderator, or whoever went out, can say who went through.")
        )
    tournaments.set_through(ctx, tournament, pairing.slot, WIN if player == pairing.a else LOSS)
    audit.note(ctx, "through", number=game, player=player)
    settle(ctx, status.tournament, pairing.published)
    return find_status(ctx, tournament), pairing
