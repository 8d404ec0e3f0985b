"""What a game would be worth."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from bot.league import finding, sides
from bot.league.games import teams
from bot.league.games.teams import TeamOdds
from bot.league.sides import Side
from bot.store import careers, standings
from bot.store.context import Context
from bot.store.players import Player
from bot.store.standings import Listing, Order
from core import chances
from core.elo import WIN
from core.replay import Stakes, Totals, stakes
from core.words import _


class TableRank(NamedTuple):
    rank: int
    shared: bool


class Odds(NamedTuple):
    """Lists of three are indexed by A's outcome, and pairs are A's and B's."""

    name_a: str
    name_b: str
    stakes: Stakes
    percentages: list[int]
    head_to_head: careers.HeadToHead
    places: list[tuple[TableRank | None, TableRank | None]]
    tiebreaks: bool  # would part those who share a place
    draws: bool  # happen in this league
    players: tuple[Player, Player]
    members_report: bool


def odds(ctx: Context, player_a: sides.Typed, player_b: str | None) -> Odds | TeamOdds:
    """With one side, the caller against it or, if it is enough for two teams, their fairest."""
    a = sides.find(ctx, player_a)
    if player_b is not None:
        b = sides.find(ctx, player_b)
    elif len(a.players) >= teams.FEWEST_TO_SPLIT:
        return teams.fairest(ctx, a)
    else:
        caller = finding.find_caller(ctx, _("Enter with `/join`, or name two players."))
        a, b = Side((caller,)), a
    sides.check(a, b)
    if a.players[1:] or b.players[1:]:
        return teams.odds(ctx, a, b)
    return _one_against_one(ctx, a.players[0], b.players[0])


def _one_against_one(ctx: Context, a: Player, b: Player) -> Odds:
    first, second = standings.totals_of(ctx, a.id), standings.totals_of(ctx, b.id)
    worth = stakes(first, second, ctx.rules)
    c = chances.drawishness(ctx.draws, ctx.evenness)
    shares = chances.chances(worth.permille, c)
    ranked = [
        not p.retired and t.games + 1 >= ctx.rules.min_games for p, t in ((a, first), (b, second))
    ]
    return Odds(
        a.name,
        b.name,
        worth,
        chances.percentages(*shares),
        careers.head_to_head(ctx, a.id, b.id),
        _places(ctx, (a.id, b.id), _after(ctx, first, second, worth), ranked),
        bool(ctx.rules.tiebreaks) and ctx.settings.by == Order.points,
        c > 0,
        (a, b),
        ctx.settings.member_reports,
    )


def _after(ctx: Context, a: Totals, b: Totals, worth: Stakes) -> list[tuple[int, int]]:
    """For each outcome, both players' values of what the table is ordered by."""
    if ctx.settings.by == Order.rating:
        return [(a.rating + worth.changes[n][0], b.rating + worth.changes[n][1]) for n in range(3)]
    points = ctx.rules.worth
    return [(a.points + points[n], b.points + points[WIN - n]) for n in range(3)]


def _places(
    ctx: Context, pair: tuple[int, int], after: list[tuple[int, int]], ranked: list[bool]
) -> list[tuple[TableRank | None, TableRank | None]]:
    table = Listing(ctx, ctx.season, Order(ctx.settings.by), ctx.rules.min_games, ranked=True)
    tallies = table.tallies(
        pair, [(min(values), max(values)) for values in zip(*after, strict=True)]
    )
    tallied = sorted(tallies)
    above = [*accumulate(map(tallies.__getitem__, reversed(tallied)), initial=0)][::-1]

    def place(side: int, values: tuple[int, int]) -> TableRank | None:
        if not ranked[side]:
            return None
        own, rival, counts = values[side], values[1 - side], ranked[1 - side]
        ahead = above[bisect_right(tallied, own)]
        return TableRank(
            1 + ahead + (counts and rival > own), own in tallies or (counts and rival == own)
        )

    return [(place(0, values), place(1, values)) for values in after]
