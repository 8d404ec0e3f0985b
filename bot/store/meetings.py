"""Sums over a season's games of one against one, for tie-breaks and honours."""

from collections.abc import Sequence

from bot.store import log
from bot.store.context import Context
from bot.store.entry import Entry
from bot.store.query import LISTED, listed, select

_COUNTING = "entry.season = ? AND NOT void"


def among(ctx: Context, season: int, players: list[int]) -> list[list[int]]:
    """Games between these players, as (a, b, outcome, times)."""
    source = (
        f"entry WHERE a IN {LISTED} AND b + 0 IN {LISTED} AND {_COUNTING} GROUP BY a, b, outcome"
    )
    both = listed(players)
    return select(ctx.db, "a, b, outcome, count(*)", source, both, both, season)


def opposition(
    ctx: Context, season: int, players: list[int], weights: Sequence[int], absent: int
) -> dict[int, int]:
    """The points of each player's opponents, each game's by the weight of its outcome."""
    sums = dict.fromkeys(players, 0)
    for own, other, (loss, draw, win) in ("a", "b", weights), ("b", "a", weights[::-1]):
        weight = f"""CASE outcome WHEN 0 THEN {loss:d} WHEN 1 THEN {draw:d} WHEN 2 THEN {win:d}
                     ELSE {absent:d} END"""
        source = f"""entry CROSS JOIN standing
                     ON player = {other} AND standing.season = entry.season
                     WHERE {own} IN {LISTED} AND {_COUNTING} AND {weight} GROUP BY {own}"""
        what = f"{own}, sum(standing.points * {weight})"
        for player, total in select(ctx.db, what, source, listed(players), season):
            sums[player] += total
    return sums


def biggest_upset(ctx: Context, season: int) -> Entry | None:
    """The earliest win across the widest gap in ratings."""
    gap = "(before_b - before_a) * (outcome - 1)"
    source = f"""entry WHERE league = ? AND {_COUNTING} AND kind = 'game' AND NOT forfeit
                 AND {gap} > 0 ORDER BY {gap} DESC, day, sequence LIMIT 1"""
    return next(iter(log.read(ctx, f"(SELECT * FROM {source})", ctx.league, season)), None)
