"""Running a tournament: creating it, pairing its rounds and calling it off."""

from typing import Any, NamedTuple

from bot.league import rights
from bot.league.tournaments.status import TournamentStatus, Which, find, status_of
from bot.store import audit, standings, tournaments
from bot.store.context import Context
from bot.store.tournaments import NewPairing, State, Tournament
from core.names import check_name, name_key
from core.numbers import check_whole
from core.refusal import Refusal
from core.tiebreaks import check_order
from core.tournaments import berger
from core.tournaments.table import BYE, Entrant, Format, sensible_rounds, usual_rules
from core.words import _

MOST_ROUNDS = 30


class Unpairable(NamedTuple):
    status: TournamentStatus


class Cancelling(NamedTuple):
    tournament: Tournament


def create(
    ctx: Context,
    name: str,
    form: Format,
    rounds: int | None,
    points: dict[str, Any],
    tiebreaks: str | None,
) -> TournamentStatus:
    rights.need_moderator(ctx, _("Only a moderator can create a tournament."))
    name = check_name(name, full=True)
    if any(name_key(t.name) == name_key(name) for t in tournaments.every(ctx)):
        raise Refusal(
            _("There has been a tournament called {name} already. Add the year, say."), name=name
        )
    order = None if tiebreaks is None else check_order(tiebreaks)
    rules = usual_rules(form).changed(**points, tiebreaks=order)
    if rules.loss < 0:
        raise Refusal(_("In a tournament a loss cannot cost points. Give a `loss` of 0 or more."))
    new = Tournament(0, name, form, rules, _check_rounds(form, rounds), State.entering)
    _audit(ctx, "tournament", name)
    return status_of(ctx, tournaments.save(ctx, new))


def _check_rounds(form: Format, rounds: int | None) -> int:
    if rounds is not None and form is not Format.swiss:
        raise Refusal(_("Only a Swiss takes `rounds`. A round robin has as many as it needs."))
    return 0 if rounds is None else check_whole(rounds, 1, MOST_ROUNDS, "rounds")


def _audit(ctx: Context, action: str, name: str) -> None:
    audit.note(ctx, action, detail={"tournament": [None, name]})


def start(ctx: Context, which: Which, rounds: int | None) -> TournamentStatus:
    rights.need_moderator(ctx, _("Only a moderator can start a tournament."))
    status = status_of(ctx, find(ctx, which, State.entering))
    t, count = status.tournament, len(status.names)
    if t.state is not State.entering:
        raise Refusal(_("{name} is past its start. `/tournament show` has its state."), name=t.name)
    if count < 2:
        raise Refusal(
            _("{name} needs at least two entrants. Add some with `/tournament enter`."), name=t.name
        )
    rounds = _check_rounds(t.format, rounds) or t.rounds or sensible_rounds(count)
    frozen = [Entrant(player, standings.totals_of(ctx, player).rating) for player in status.names]
    tournaments.save_entrants(ctx, t.id, frozen)
    _audit(ctx, "start", t.name)
    t = t._replace(rounds=rounds, state=State.started)
    return _start_swiss(ctx, t, count) if t.format is Format.swiss else _start_round_robin(ctx, t)


def _start_swiss(ctx: Context, t: Tournament, count: int) -> TournamentStatus:
    if t.rounds > count - 1 + count % 2:
        raise Refusal(
            _(
                "{count} players cannot play {rounds} rounds without meeting again."
                " Start with `rounds:{sensible}`."
            ),
            count=count,
            rounds=t.rounds,
            sensible=sensible_rounds(count),
        )
    return _pair_swiss(ctx, status_of(ctx, tournaments.save(ctx, t)))


def _start_round_robin(ctx: Context, t: Tournament) -> TournamentStatus:
    entrants = [entrant.player for entrant in tournaments.load(ctx, t).entrants]
    seeds = [BYE, *entrants, BYE]
    schedule = berger.rounds(len(entrants), double=t.format is Format.double_round_robin)
    for number, games in enumerate(schedule, 1):
        _publish(ctx, t, number, [(seeds[a], seeds[b]) for a, b in games])
    return status_of(ctx, tournaments.save(ctx, t._replace(rounds=len(schedule))))


def next_round(ctx: Context, which: Which, wanted: int | None) -> TournamentStatus:
    """`wanted` is the round that a button offered."""
    rights.need_moderator(ctx, _("Only a moderator can pair a round."))
    status = status_of(ctx, find(ctx, which, State.started))
    t, number = status.tournament, status.crosstable.round
    status.check_not_over()
    if t.state is State.entering:
        raise Refusal(_("{name} has not started. Use `/tournament start`."), name=t.name)
    if not status.crosstable.swiss or (wanted is not None and wanted <= number):
        raise Refusal(_("That is paired already. `/tournament show` has the games to play."))
    for first in status.to_play:
        raise Refusal(
            _("Round {round} needs its results first, starting with {a} v {b}. `/record` them."),
            round=first.round,
            a=status.names[first.a],
            b=status.names[first.b],
        )
    return _pair_swiss(ctx, status)


def _pair_swiss(ctx: Context, status: TournamentStatus) -> TournamentStatus:
    from bot.league.tournaments import swiss  # loaded here, on the guild's own thread

    t, number = status.tournament, status.crosstable.round + 1
    if games := swiss.pair(status.crosstable, t.rounds):
        _publish(ctx, t, number, games)
    else:
        ctx.ask_first(Unpairable(status))
        t = tournaments.save(ctx, t._replace(rounds=number - 1))
    return status_of(ctx, t)


def _publish(ctx: Context, t: Tournament, number: int, games: list[tuple[int, int]]) -> None:
    sides, today = [(a, b) if a != BYE else (b, a) for a, b in games], ctx.today.toordinal()
    tournaments.add_pairings(ctx, t.id, [NewPairing(number, a, b, today) for a, b in sides])


def cancel(ctx: Context, which: Which) -> Tournament:
    rights.need_moderator(ctx, _("Only a moderator can cancel a tournament."))
    status = status_of(ctx, find(ctx, which))
    status.check_not_over()
    ctx.ask_first(Cancelling(status.tournament))
    _audit(ctx, "cancel", status.tournament.name)
    return tournaments.save(ctx, status.tournament._replace(state=State.cancelled))
