"""What may come of a tournament: its new ratings, and who will win."""

import pickle
from fractions import Fraction
from functools import cache, partial
from hashlib import sha256
from operator import truediv
from typing import NamedTuple

from bot.league.tournaments.status import TournamentStatus, Which, for_caller
from bot.store import standings
from bot.store.context import Context
from bot.store.tournaments import State
from core import chances, elo
from core.refusal import Refusal
from core.tournaments import bracket_odds
from core.tournaments.forecast import Prospect, best_first, forecast
from core.tournaments.linear import Performance, linear_rating
from core.words import _

MOST_KEPT = 16
Forecast = tuple[list[Prospect], int]  # with the number of trials
_worked_out: dict[bytes, Forecast] = {}  # by all that it depends on, so paging costs nothing


def _started(ctx: Context, which: Which) -> TournamentStatus:
    found = for_caller(ctx, which, State.started)
    if not found.crosstable.pairings:
        raise Refusal(
            _("{name} has not started. `/tournament show` has who is in."),
            name=found.tournament.name,
        )
    return found


class Ratings(NamedTuple):
    status: TournamentStatus
    mean: Fraction
    rows: list[tuple[str, Performance]]
    international: bool


def ratings(ctx: Context, which: Which, international: bool) -> Ratings:
    """By the linear rule, from the games that were really played."""
    found = _started(ctx, which)
    if found.crosstable.swiss or found.ties:
        raise Refusal(
            _("That is only for a round robin, which {name} is not. See `/tournament show`."),
            name=found.tournament.name,
        )
    start = {entrant.player: entrant.rating for entrant in found.crosstable.entrants}
    mean, cards, rows = Fraction(sum(start.values()), len(start)), found.crosstable.cards(), []
    for placed in found.table:
        played = [mark.outcome for mark in cards[placed.player].values() if mark.played]
        games = start[placed.player], len(played), Fraction(sum(played), 2)
        result = linear_rating(len(start), mean, *games, international=international)
        rows.append((found.names[placed.player], result))
    return Ratings(found, mean, rows, international)


class Outlook(NamedTuple):
    status: TournamentStatus
    prospects: list[Prospect]
    trials: int


def outlook(ctx: Context, which: Which) -> Outlook:
    found = _started(ctx, which)
    if found.crosstable.swiss:
        raise Refusal(
            _("There are no odds for a Swiss, as its rounds are not known. See `/tournament show`.")
        )
    if found.tournament.state is State.cancelled:
        raise Refusal(
            _("{name} was cancelled. `/tournament show` has its table."), name=found.tournament.name
        )
    now = {p: own.rating for p, own in standings.of_players(ctx, ctx.season, found.names).items()}
    c = chances.drawishness(ctx.draws, ctx.evenness)
    inputs = found.tournament, found.crosstable.entrants, found.crosstable.pairings, now, c
    key = sha256(pickle.dumps((*inputs, ctx.rules))).digest()
    if not (done := _worked_out.get(key)):
        work = _of_bracket if found.ties else partial(_of_round_robin, c)
        done = work(found, now, ctx.rules.divisor)
        if len(_worked_out) >= MOST_KEPT:
            _worked_out.clear()
        _worked_out[key] = done
    return Outlook(found, *done)


def _of_round_robin(
    c: float, found: TournamentStatus, ratings: dict[int, int], divisor: int
) -> Forecast:
    def odds(a: int, b: int) -> tuple[float, ...]:
        return chances.chances(elo.expected_permille(ratings[a] - ratings[b], divisor), c)

    return forecast(found.crosstable, odds, seed=found.tournament.id)


def _of_bracket(found: TournamentStatus, ratings: dict[int, int], divisor: int) -> Forecast:
    out = found.withdrawn
    expected = cache(lambda lead: truediv(*elo.expected(lead, divisor)))

    @cache
    def beats(a: int, b: int) -> float:
        return expected(ratings[a] - ratings[b]) if (a in out) == (b in out) else float(b in out)

    t, trials = found.tournament, 0
    if found.finished:
        shares = dict.fromkeys(found.winners, 1 / max(len(found.winners), 1))
    elif t.shape.double:
        shares, trials = bracket_odds.by_trials(found.ties, beats, t.id)
    else:
        shares = bracket_odds.exactly(found.ties, beats)

    def proven(player: int) -> bool | None:
        in_it = player in found.winners and (found.finished or player not in out)
        return None if in_it and not (found.finished and len(found.winners) == 1) else in_it

    prospects = [
        Prospect(p.player, p.points, shares.get(p.player, 0), proven(p.player)) for p in found.table
    ]
    return best_first(prospects), trials
