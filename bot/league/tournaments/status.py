"""Looking at a tournament."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from bot.store import players, standings, tournaments
from bot.store.context import Context
from bot.store.tournaments import State, Tournament
from core import chances, elo
from core.names import name_key
from core.refusal import Refusal
from core.tournaments.forecast import Prospect, forecast
from core.tournaments.linear import Performance, linear_rating
from core.tournaments.table import Crosstable, Entrant, Pairing, Placed
from core.words import _

# A tournament's id from a control, its name as typed, or nothing for the obvious one.
Which = int | str | None


@dataclass(frozen=True)
class TournamentStatus:
    """A tournament as it stands."""

    tournament: Tournament
    crosstable: Crosstable
    names: dict[int, str]
    members_report: bool

    @cached_property
    def table(self) -> list[Placed]:
        return self.crosstable.table()

    @property
    def to_play(self) -> list[Pairing]:
        running = self.tournament.state is State.started
        return [pairing for pairing in self.crosstable.pairings if running and pairing.is_open]

    @property
    def between_rounds(self) -> bool:
        return self.tournament.state is State.started and not (self.to_play or self.finished)

    @property
    def finished(self) -> bool:
        started = self.tournament.state is State.started
        return started and not self.to_play and self.crosstable.round >= self.tournament.rounds

    @property
    def winners(self) -> dict[int, str]:
        return {row.player: self.names[row.player] for row in self.table if row.rank == 1}

    def entrant(self, player: int) -> Entrant | None:
        return next((e for e in self.crosstable.entrants if e.player == player), None)

    def check_not_over(self) -> None:
        if self.finished or self.tournament.state is State.cancelled:
            raise Refusal(
                _("{name} is over. `/tournament show` has its table."), name=self.tournament.name
            )


def suggest(ctx: Context, typed: str) -> list[str]:
    wanted, unfinished = name_key(typed), tournaments.unfinished(ctx)
    found = [t for t in tournaments.every(ctx) if wanted in name_key(t.name)]
    return [t.name for t in sorted(found, key=lambda t: t.id not in unfinished)[:25]]


def find(ctx: Context, which: Which, prefer: State | None = None) -> Tournament:
    every = tournaments.every(ctx)
    if not every:
        raise Refusal(_("There is no tournament yet. A moderator can `/tournament create` one."))
    if which is not None:
        for t in every:
            if which == t.id or (isinstance(which, str) and name_key(which) == name_key(t.name)):
                return t
        raise Refusal(
            _("There is no tournament called {name}. Pick one from the list."), name=which
        )
    unfinished = tournaments.unfinished(ctx)
    current = [t for t in every if t.id in unfinished]
    current = [t for t in current if t.state is prefer] or current
    if len(current) > 1:
        raise Refusal(
            _("Say which `tournament`, such as {one} or {other}."),
            one=current[0].name,
            other=current[1].name,
        )
    return (current or every)[0]


def status_of(ctx: Context, tournament: Tournament) -> TournamentStatus:
    crosstable = tournaments.load(ctx, tournament)
    return TournamentStatus(
        tournament,
        crosstable,
        players.names(ctx, (e.player for e in crosstable.entrants)),
        ctx.settings.member_reports,
    )


def find_status(ctx: Context, which: Which) -> TournamentStatus:
    return status_of(ctx, find(ctx, which))


def _round_robin(ctx: Context, which: Which) -> TournamentStatus:
    found = status_of(ctx, find(ctx, which, State.started))
    if found.crosstable.swiss:
        raise Refusal(
            _("That is only for a round robin, and {name} is a Swiss. See `/tournament show`."),
            name=found.tournament.name,
        )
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
    found = _round_robin(ctx, which)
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
    found = _round_robin(ctx, which)
    if found.tournament.state is State.cancelled:
        raise Refusal(
            _("{name} was cancelled. `/tournament show` has its table."), name=found.tournament.name
        )
    now = {player: standings.totals_of(ctx, player).rating for player in found.names}
    c = chances.drawishness(ctx.draws, ctx.evenness)

    def odds(a: int, b: int) -> tuple[float, ...]:
        return chances.chances(elo.expected_permille(now[a] - now[b], ctx.rules.divisor), c)

    return Outlook(found, *forecast(found.crosstable, odds, seed=found.tournament.id))
