"""The standings, a page at a time."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, groupby
from typing import NamedTuple

from bot.league import finding
from bot.league.paging import Page
from bot.store import meetings, seasons, standings
from bot.store.context import Context
from bot.store.standings import Listing, Order, Standing
from core import tiebreaks
from core.elo import LOSS
from core.rankings import Ranking, Ranks, ranks
from core.refusal import Refusal
from core.rules import Rules
from core.settings import ALL_RANKINGS, USUAL_TABLE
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
    inactive_days: int
    marked: int | None = None  # a player


def rules_of(ctx: Context, season: int) -> Rules:
    if season == ctx.season:
        return ctx.rules
    if not 0 < season < ctx.season:
        raise Refusal(_("There is no season {season}. `/season list` shows them."), season=season)
    return seasons.every(ctx)[season - 1].rules


def usual_order(ctx: Context, season: int) -> Order:
    """A closed season keeps the order that it closed with."""
    closed_with = seasons.every(ctx)[season - 1].ordered_by if season < ctx.season else None
    return Order(closed_with or ctx.settings.by)


def won_on(ctx: Context, season: int) -> Order:
    """A season that closed before orders were kept was won on points, however it is shown."""
    return Order(seasons.every(ctx)[season - 1].ordered_by or Order.points)


def table(
    ctx: Context,
    order: str | None = None,
    view: str | None = None,
    season: int | None = None,
    number: int = 1,
    size: int = ROWS,
) -> Table:
    """What is left out comes from the league's settings."""
    season = ctx.season if season is None else season
    rules = rules_of(ctx, season)
    by, view = Order(order or usual_order(ctx, season)), view or ctx.settings.ranking
    ranked = Listing(ctx, season, by, rules.min_games, ranked=True)
    unranked = Listing(ctx, season, by, rules.min_games, ranked=False)
    sizes = ranked.group_sizes()
    count = sum(sizes)
    page = Page.of(number, count + (sum(unranked.group_sizes()) if rules.min_games else 0), size)

    if rules.tiebreaks and by is Order.points and page.skip < count:
        # A dense rank counts the groups ahead, so those need parting too.
        dense = view in (ALL_RANKINGS, USUAL_TABLE, Ranking.dense)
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
    return Table(
        rows,
        by,
        view,
        page,
        season,
        ctx.season,
        rules,
        ctx.settings.inactive_days if season == ctx.season else 0,
    )


def champions(ctx: Context, season: int) -> list[Standing]:
    """Whoever is top of a closed season after the tie-breaks; several if they are still level."""
    rules, by = rules_of(ctx, season), won_on(ctx, season)
    ranked = Listing(ctx, season, by, rules.min_games, ranked=True)
    top = ranked.rows(0, sum(ranked.group_sizes()[:1]))
    if by is Order.rating:
        return top
    rows = _parted(ctx, season, rules, top, [])
    return [row.standing for row in rows if row.ranks and row.ranks.competition == 1]


def ranks_of(ctx: Context, player: int, season: int, by: Order) -> Ranks | None:
    """None if the player is not ranked. The dense rank means nothing here."""
    rules, totals = rules_of(ctx, season), standings.of_players(ctx, season, [player]).get(player)
    if totals is None:
        return None
    ranked, value = Listing(ctx, season, by, rules.min_games, ranked=True), getattr(totals, by)
    ahead = sum(size for at, size in ranked.tallies((0, 0), [(value, value)]).items() if at > value)
    level = ranked.level_on(value)
    if by is Order.rating:
        rows = list(map(Row, level, ranks([ahead, len(level)], ahead)))
    else:
        rows = _parted(ctx, season, rules, level, [ahead])
    return next((row.ranks for row in rows if row.standing.player == player), None)


def around_caller(ctx: Context, order: str, view: str, season: int) -> Table:
    """The page that has the caller's row."""
    player, by = finding.find_caller(ctx).id, Order(order)
    if own := ranks_of(ctx, player, season, by):
        index = own.ordinal - 1
    else:
        index = _unranked_index(ctx, player, season, by)
    return table(ctx, by, view, season, index // ROWS + 1)._replace(marked=player)


def _unranked_index(ctx: Context, player: int, season: int, by: Order) -> int:
    needed = rules_of(ctx, season).min_games
    unranked = Listing(ctx, season, by, needed, ranked=False).rows(0, -1) if needed else []
    for index, standing in enumerate(unranked):
        if standing.player == player:
            return sum(Listing(ctx, season, by, needed, ranked=True).group_sizes()) + index
    raise Refusal(_("You are not on this table. `/profile` says why."))


def _parted(
    ctx: Context, season: int, rules: Rules, players: list[Standing], sizes_ahead: list[int]
) -> list[Row]:
    """Rank whole groups of players level on points."""
    by_id = {standing.player: standing for standing in players}

    def measure(by: TieBreak, level: list[int]) -> dict[int, int]:
        if by is TieBreak.head_to_head:
            return tiebreaks.mini_league(level, meetings.among(ctx, season, level), rules.worth)
        if weights := tiebreaks.opponent_weights(by, rules.worth):
            absent = weights[LOSS] if by is TieBreak.buchholz else 0
            return meetings.opposition(ctx, season, level, weights, absent)
        return {player: tiebreaks.own_value(by, by_id[player].totals) for player in level}

    levels = [
        level
        for _points, group in groupby(players, lambda standing: standing.totals.points)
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
