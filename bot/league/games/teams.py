"""What a game between teams would be worth, and the fairest teams."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.league import sides
from bot.league.sides import Side
from bot.store import standings
from bot.store.context import Context
from core import chances, elo
from core.refusal import Refusal
from core.replay import side_stakes
from core.sides import halves, lead
from core.words import _

FEWEST_TO_SPLIT, MOST_TO_SPLIT = 4, 14


class TeamOdds(NamedTuple):
    a: Side
    b: Side
    ratings: list[list[int]]  # by side
    permille: int
    changes: list[list[int]]  # by A's outcome, each player's
    percentages: list[int]
    draws: bool  # happen in this league
    members_report: bool
    chosen: bool = False  # as the fairest

    @property
    def can_split(self) -> bool:
        return FEWEST_TO_SPLIT <= len(self.a.ids + self.b.ids) <= MOST_TO_SPLIT


def odds(ctx: Context, a: Side, b: Side) -> TeamOdds:
    found = standings.of_players(ctx, ctx.season, a.ids + b.ids)
    first, second = ([found[player] for player in side.ids] for side in (a, b))
    ratings = [[own.rating for own in team] for team in (first, second)]
    permille = elo.expected_permille(lead(*ratings), ctx.rules.divisor)
    c = chances.drawishness(ctx.draws, ctx.evenness)
    percentages = chances.percentages(*chances.chances(permille, c))
    changes = side_stakes(first, second, ctx.rules)
    return TeamOdds(
        a, b, ratings, permille, changes, percentages, c > 0, ctx.settings.member_reports
    )


def fairest(ctx: Context, everyone: Side) -> TeamOdds:
    """The two teams, as near in size as can be, whose mean ratings are nearest."""
    [(players,)] = sides.check(everyone)
    if len(players) > MOST_TO_SPLIT:
        raise Refusal(
            _("I can split up to {most} players into teams. Name fewer, or give `player_b` too."),
            most=MOST_TO_SPLIT,
        )
    totals = standings.of_players(ctx, ctx.season, everyone.ids)
    ratings = [totals[player.id].rating for player in players]

    def gap(split: Sequence[list[int]]) -> int:
        """Exact, since every split has the same sizes."""
        one, other = split
        return abs(
            sum(ratings[n] for n in one) * len(other) - sum(ratings[n] for n in other) * len(one)
        )

    a, b = (Side(tuple(players[n] for n in team)) for team in min(halves(len(players)), key=gap))
    return odds(ctx, a, b)._replace(chosen=True)
