"""Running a tournament."""

from typing import Any, NamedTuple

from bot.league import finding, rights
from bot.league.asking import ask_first
from bot.league.tournaments.status import TournamentStatus, Which, find, status_of
from bot.store import audit, standings, tournaments
from bot.store.context import Context
from bot.store.tournaments import State, Tournament
from core.names import check_name, name_key
from core.numbers import check_whole
from core.refusal import Refusal
from core.tiebreaks import check_order
from core.tournaments import berger
from core.tournaments.table import BYE, Entrant, Format, sensible_rounds, usual_rules

MOST_IN_ROUND_ROBIN, MOST_IN_SWISS, MOST_ROUNDS = 64, 500, 30


class Unpairable(NamedTuple):
    status: TournamentStatus


class Cancelling(NamedTuple):
    tournament: Tournament


class Withdrawing(NamedTuple):
    name: str
    games: int


def most_entrants(form: Format) -> int:
    return MOST_IN_SWISS if form is Format.swiss else MOST_IN_ROUND_ROBIN


def create(
    ctx: Context,
    name: str,
    form: Format,
    rounds: int | None,
    points: dict[str, Any],
    tiebreaks: str | None,
) -> TournamentStatus:
    rights.need_moderator(ctx, "create a tournament")
    name = check_name(name, full=True)
    if any(name_key(t.name) == name_key(name) for t in tournaments.every(ctx)):
        raise Refusal("There has been a tournament called {} already. Add the year, say.", name)
    order = None if tiebreaks is None else check_order(tiebreaks)
    rules = usual_rules(form).changed(**points, tiebreaks=order)
    if rules.loss < 0:
        raise Refusal("In a tournament a loss cannot cost points.")
    new = Tournament(0, name, form, rules, _check_rounds(form, rounds), State.entering)
    _audit(ctx, "event", name)
    return status_of(ctx, tournaments.save(ctx, new))


def _check_rounds(form: Format, rounds: int | None) -> int:
    if rounds is not None and form is not Format.swiss:
        raise Refusal("Only a Swiss takes `rounds`. A round robin has as many as it needs.")
    return 0 if rounds is None else check_whole(rounds, 1, MOST_ROUNDS, "rounds")


def _audit(ctx: Context, action: str, name: str) -> None:
    audit.note(ctx, action, detail={"tournament": [None, name]})


def _subject(
    ctx: Context, which: Which, typed: str | None, deed: str
) -> tuple[TournamentStatus, int, str]:
    """The tournament, and the player who is named or else the caller."""
    player = finding.find_caller(ctx, " first") if typed is None else finding.find(ctx, typed)
    if player.account != ctx.caller.account:
        rights.need_moderator(ctx, f"{deed} somebody else")
    if deed == "enter":
        finding.check_playing(player)
    status = status_of(ctx, find(ctx, which, State.entering if deed == "enter" else None))
    _check_not_over(status)
    return status, player.id, player.name


def _check_not_over(status: TournamentStatus) -> None:
    if status.finished or status.tournament.state is State.cancelled:
        raise Refusal("{} is over. `/tournament show` has its table.", status.tournament.name)


def enter(ctx: Context, which: Which, typed: str | None) -> tuple[TournamentStatus, str]:
    status, player, name = _subject(ctx, which, typed, "enter")
    t, crosstable = status.tournament, status.crosstable
    entrant = next((e for e in crosstable.entrants if e.player == player), None)
    if entrant and not entrant.withdrawn:
        raise Refusal("{} is in {} already.", name, t.name)
    if entrant:
        tournaments.set_out(
            ctx, t.id, player, crosstable.round + 1 if crosstable.swiss else 1, out=False
        )
    elif t.state is State.started and not crosstable.swiss:
        raise Refusal(
            "{} has started, and a round robin takes no late entries. Enter the next one.", t.name
        )
    elif len(crosstable.entrants) >= most_entrants(t.format):
        raise Refusal(f"A {t.format} takes at most {most_entrants(t.format)} entrants.")
    rating = entrant.rating if entrant else standings.totals_of(ctx, player).rating
    tournaments.save_entrants(ctx, t.id, [Entrant(player, rating)])
    return status_of(ctx, t), name


def withdraw(ctx: Context, which: Which, typed: str | None) -> tuple[TournamentStatus, str]:
    status, player, name = _subject(ctx, which, typed, "withdraw")
    t = status.tournament
    entrant = next((e for e in status.crosstable.entrants if e.player == player), None)
    if entrant is None or entrant.withdrawn:
        raise Refusal("{} is not in {}. `/tournament show` has who is.", name, t.name)
    if unplayed := sum(player in (pairing.a, pairing.b) for pairing in status.to_play):
        ask_first(ctx, Withdrawing(name, unplayed))
    _take_out(ctx, t, entrant)
    return status_of(ctx, t), name


def withdraw_from_all(ctx: Context, player: int) -> None:
    """For a player who leaves the table, and so can have no more results."""
    if entered := tournaments.entered_by(ctx, player) & tournaments.unfinished(ctx):
        for t in (t for t in tournaments.every(ctx) if t.id in entered):
            [entrant] = (e for e in tournaments.load(ctx, t).entrants if e.player == player)
            _take_out(ctx, t, entrant)


def _take_out(ctx: Context, t: Tournament, entrant: Entrant) -> None:
    if t.state is State.entering:
        tournaments.remove_entrant(ctx, t.id, entrant.player)
    else:
        tournaments.save_entrants(ctx, t.id, [entrant._replace(withdrawn=True)])
        tournaments.set_out(ctx, t.id, entrant.player, 1, out=True)


def start(ctx: Context, which: Which, rounds: int | None) -> TournamentStatus:
    rights.need_moderator(ctx, "start a tournament")
    status = status_of(ctx, find(ctx, which, State.entering))
    t, count = status.tournament, len(status.crosstable.entrants)
    if t.state is not State.entering:
        raise Refusal("{} is past its start. `/tournament show` has its state.", t.name)
    if count < 2:
        raise Refusal("{} needs at least two entrants. Add some with `/tournament enter`.", t.name)
    rounds = _check_rounds(t.format, rounds) or t.rounds or sensible_rounds(count)
    frozen = [Entrant(player, standings.totals_of(ctx, player).rating) for player in status.names]
    tournaments.save_entrants(ctx, t.id, frozen)
    _audit(ctx, "start", t.name)

    if t.format is Format.swiss:
        if rounds > count - 1 + count % 2:
            raise Refusal(
                f"{count} players cannot play {rounds} rounds without meeting again."
                f" Start with `rounds:{sensible_rounds(count)}`."
            )
        t = tournaments.save(ctx, t._replace(rounds=rounds, state=State.started))
        return _pair_swiss(ctx, status_of(ctx, t))

    seeds = [BYE, *(entrant.player for entrant in tournaments.load(ctx, t).entrants), BYE]
    schedule = berger.rounds(count, double=t.format is Format.double_round_robin)
    for number, games in enumerate(schedule, 1):
        _publish(ctx, t, number, [(seeds[a], seeds[b]) for a, b in games])
    return status_of(
        ctx, tournaments.save(ctx, t._replace(rounds=len(schedule), state=State.started))
    )


def next_round(ctx: Context, which: Which, wanted: int | None) -> TournamentStatus:
    """`wanted` is the round that a button offered."""
    rights.need_moderator(ctx, "pair a round")
    status = status_of(ctx, find(ctx, which, State.started))
    t, number = status.tournament, status.crosstable.round
    _check_not_over(status)
    if t.state is State.entering:
        raise Refusal("{} has not started. Use `/tournament start`.", t.name)
    if not status.crosstable.swiss or (wanted is not None and wanted <= number):
        raise Refusal("That is paired already. `/tournament show` has the games to play.")
    if waiting := status.to_play:
        first = waiting[0]
        raise Refusal(
            f"Round {first.round} needs its results first, starting with {{}} v {{}}.",
            status.names[first.a],
            status.names[first.b],
        )
    return _pair_swiss(ctx, status)


def _pair_swiss(ctx: Context, status: TournamentStatus) -> TournamentStatus:
    from bot.league.tournaments import swiss  # loaded here, on the guild's own thread

    t, number = status.tournament, status.crosstable.round + 1
    if games := swiss.pair(status.crosstable, t.rounds):
        _publish(ctx, t, number, games)
    else:
        ask_first(ctx, Unpairable(status))
        t = tournaments.save(ctx, t._replace(rounds=number - 1))
    return status_of(ctx, t)


def _publish(ctx: Context, t: Tournament, number: int, games: list[tuple[int, int]]) -> None:
    sides = [(a, b) if a != BYE else (b, a) for a, b in games]
    tournaments.add_pairings(ctx, t.id, [(number, a, b, False, False, None) for a, b in sides])


def cancel(ctx: Context, which: Which) -> Tournament:
    rights.need_moderator(ctx, "cancel a tournament")
    status = status_of(ctx, find(ctx, which))
    _check_not_over(status)
    ask_first(ctx, Cancelling(status.tournament))
    _audit(ctx, "cancel", status.tournament.name)
    return tournaments.save(ctx, status.tournament._replace(state=State.cancelled))
