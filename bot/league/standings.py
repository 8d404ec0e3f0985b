"""The standings, a page at a time."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, groupby
from typing import NamedTuple

from bot.league.paging import Page
from bot.store import meetings, seasons
from bot.store.context import Context
from bot.store.standings import Listing, Order, Standing
from core import tiebreaks
from core.rankings import Ranking, Ranks, ranks
from core.refusal import Refusal
from core.replay import Totals
from core.rules import Rules
from core.settings import ALL_RANKINGS
from core.tiebreaks import TieBreak, TieBreakReason
from core.words import _

ROWS = 20


class Row(NamedTuple):
    standing: Standing
    ranks: Ranks | None  # None with too few games
    reason: TieBreakReason | None = None  # from the row above
    above: str = ""  # that row's name


class Table(NamedTuple):
    rows: list[Row]
    order: Order
    view: str  # one ranking, or all five
    page: Page
    season: int
    open_season: int
    rules: Rules


def rules_of(ctx: Context, season: int) -> Rules:
    if season == ctx.season:
        return ctx.rules
    if not 0 < season < ctx.season:
        raise Refusal(_("There is no season {season}. `/season list` shows them."), season=season)
    return seasons.every(ctx)[season - 1].rules


def table(
    ctx: Context,
    order: str | None = None,
    view: str | None = None,
    season: int | None = None,
    number: int = 1,
    size: int = ROWS,
) -> Table:
    """What is left out comes from the league's settings."""
    by, view = Order(order or ctx.settings.by), view or ctx.settings.ranking
    season = ctx.season if season is None else season
    rules = rules_of(ctx, season)
    ranked = Listing(ctx, season, by, rules.min_games, ranked=True)
    unranked = Listing(ctx, season, by, rules.min_games, ranked=False)
    sizes = ranked.group_sizes()
    count = sum(sizes)
    page = Page.of(number, count + (sum(unranked.group_sizes()) if rules.min_games else 0), size)

    if rules.tiebreaks and by is Order.points and page.skip < count:
        # A dense rank counts the groups ahead, so those need parting too.
        dense = view in (ALL_RANKINGS, Ranking.dense)
        ends = [0, *accumulate(sizes)]
        first = 0 if dense else bisect_right(ends, page.skip) - 1
        last = bisect_left(ends, min(page.skip + size, count))
        players = ranked.rows(ends[first], ends[last] - ends[first])
        rows = _parted(ctx, season, rules, players, sizes[:first])
        rows = rows[page.skip - ends[first] :][:size]
    else:
        rows = list(map(Row, ranked.rows(page.skip, size), ranks(sizes, page.skip)))
    if rules.min_games:
        rest = unranked.rows(max(page.skip - count, 0), size - len(rows))
        rows += [Row(standing, None) for standing in rest]
    return Table(rows, by, view, page, season, ctx.season, rules)


def champions(ctx: Context, season: int) -> list[Standing]:
    """Whoever is top after the tie-breaks; several if they are still level."""
    rules = rules_of(ctx, season)
    ranked = Listing(ctx, season, Order.points, rules.min_games, ranked=True)
    top = _parted(ctx, season, rules, ranked.rows(0, sum(ranked.group_sizes()[:1])), [])
    return [row.standing for row in top if row.ranks and row.ranks.competition == 1]


def rank_of(ctx: Context, player: int, totals: Totals) -> int | None:
    """In the open season's usual table."""
    by, rules = Order(ctx.settings.by), ctx.rules
    ranked = Listing(ctx, ctx.season, by, rules.min_games, ranked=True)
    value = getattr(totals, by)
    ahead = sum(size for at, size in ranked.tallies((0, 0), [(value, value)]).items() if at > value)
    level = ranked.level_on(value)
    if by is Order.rating:
        return ahead + 1 if any(standing.player == player for standing in level) else None
    rows = _parted(ctx, ctx.season, rules, level, [ahead])
    return next(
        (r.ranks.competition for r in rows if r.ranks and r.standing.player == player), None
    )


def _parted(
    ctx: Context, season: int, rules: Rules, players: list[Standing], sizes_ahead: list[int]
) -> list[Row]:
    """Rank whole groups of players level on points."""
    by_id = {standing.player: standing for standing in players}

    def measure(by: TieBreak, level: list[int]) -> dict[int, int]:
        if by is TieBreak.head_to_head:
            return tiebreaks.mini_league(level, meetings.among(ctx, season, level), rules.worth)
        if weights := tiebreaks.opponent_weights(by, rules.worth):
            return meetings.opposition(ctx, season, level, weights)
        return {player: tiebreaks.own_value(by, by_id[player].totals) for player in level}

    levels = [
        level
        for _, group in groupby(players, lambda standing: standing.totals.points)
        for level in tiebreaks.part([s.player for s in group], rules.tiebreaks, measure)
    ]
    numbers = ranks([*sizes_ahead, *(len(level.players) for level in levels)], sum(sizes_ahead))
    rows: list[Row] = []
    for level in levels:
        for player in level.players:
            reason = level.reason if player == level.players[0] else None
            above = rows[-1].standing.name if reason else ""
            rows.append(Row(by_id[player], next(numbers), reason, above))
    return rows
