"""Players' derived totals, and the table's order."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from enum import StrEnum
from functools import lru_cache
from itertools import chain
from operator import attrgetter, itemgetter
from typing import NamedTuple

from bot.store.context import Context
from bot.store.log import has_seats
from bot.store.players import shown_name
from bot.store.query import LISTED, column, listed, select
from core.replay import Totals


class Order(StrEnum):
    points = "points"
    rating = "rating"


class Standing(NamedTuple):
    player: int
    name: str
    totals: Totals


_FIELDS = [field.name for field in fields(Totals)]
_COLUMNS = ", ".join(_FIELDS)
_SAVE = f"""INSERT INTO standing (league, season, player, {_COLUMNS})
            VALUES (?, ?, ?{", ?" * len(_FIELDS)})
            ON CONFLICT DO UPDATE SET ({_COLUMNS}) = (excluded.{", excluded.".join(_FIELDS)})"""
_values = attrgetter(*_FIELDS)


def totals_of(ctx: Context, player: int) -> Totals:
    source = "standing WHERE season = ? AND player = ?"
    return Totals(*select(ctx.db, _COLUMNS, source, ctx.season, player)[0])


def everyone(ctx: Context, season: int) -> dict[int, Totals]:
    source = "standing WHERE league = ? AND season = ?"
    rows = select(ctx.db, f"player, {_COLUMNS}", source, ctx.league, season)
    return {player: Totals(*totals) for player, *totals in sorted(rows)}


def of_players(ctx: Context, season: int, players: Iterable[int]) -> dict[int, Totals]:
    source = f"standing WHERE league + 0 = ? AND season = ? AND player IN {LISTED}"
    rows = select(ctx.db, f"player, {_COLUMNS}", source, ctx.league, season, listed(players))
    return {player: Totals(*totals) for player, *totals in rows}


def save(ctx: Context, season: int, totals: Mapping[int, Totals]) -> None:
    rows = [(ctx.league, season, player, *_values(own)) for player, own in totals.items()]
    ctx.db.executemany(_SAVE, rows)


def sum_afresh(ctx: Context) -> None:
    ctx.db.execute(
        """UPDATE league SET (draws, evenness) = (
               SELECT ifnull(sum(standing.draws - spare_draws), 0) / 2,
                      ifnull(sum(standing.evenness), 0)
               FROM standing WHERE league = ?1) WHERE id = ?1""",
        (ctx.league,),
    )


def remove(ctx: Context, season: int, players: Iterable[int]) -> None:
    query = "DELETE FROM standing WHERE league = ? AND season = ? AND player = ?"
    ctx.db.executemany(query, [(ctx.league, season, player) for player in players])


def copy_retirements(ctx: Context) -> None:
    """Into a season that has just become the open one."""
    ctx.db.execute(
        """UPDATE standing SET retired = (SELECT retired > 0 FROM player WHERE id = standing.player)
           WHERE league = ? AND season = ?""",
        (ctx.league, ctx.season),
    )


def retired_in(ctx: Context, season: int) -> list[int]:
    source = "standing WHERE league = ? AND season = ? AND retired"
    return column(ctx.db, "player", source, ctx.league, season)


def retire(ctx: Context, season: int, players: Iterable[int]) -> None:
    query = "UPDATE standing SET retired = true WHERE league = ? AND season = ? AND player = ?"
    ctx.db.executemany(query, [(ctx.league, season, player) for player in players])


def games_in(ctx: Context, season: int) -> int:
    source = "standing WHERE league = ? AND season = ?"
    # Only games with seats have spare ones, and the rest is all in an index.
    twice = f"total(wins + draws + losses {'- spare_games' if has_seats(ctx) else ''})"
    return int(column(ctx.db, twice, source, ctx.league, season)[0]) // 2


def first_active_day(ctx: Context) -> int:
    """Whoever has not played since is off the open table. 0 if nobody ever is."""
    days = ctx.settings.inactive_days
    return ctx.today.toordinal() - days + 1 if days else 0


def note_activity(ctx: Context, players: Iterable[int] | None = None) -> None:
    """Work out some players' latest day of play, or everyone's, where the league needs it."""
    if not ctx.settings.inactive_days:
        return
    latest = """ifnull((SELECT day FROM entry
                        WHERE {0} = standing.player AND b NOT NULL AND NOT void
                        ORDER BY season DESC, day DESC LIMIT 1), 0)"""
    seated = """ifnull((SELECT day FROM seat CROSS JOIN entry USING (league, season, day, sequence)
                        WHERE seat.player = standing.player AND NOT void
                        ORDER BY season DESC, day DESC LIMIT 1), 0)"""
    whose = "league = ?" if players is None else f"player IN {LISTED}"
    ctx.db.execute(
        f"""UPDATE standing SET active = max({latest.format("a")}, {latest.format("b")}, {seated},
                                             (SELECT since FROM player WHERE id = standing.player))
            WHERE season = ? AND {whose}""",
        (ctx.season, ctx.league if players is None else listed(players)),
    )


def inactive(ctx: Context) -> list[int]:
    source = "standing WHERE league = ? AND season = ? AND NOT retired AND active < ?"
    return column(ctx.db, "player", source, ctx.league, ctx.season, first_active_day(ctx))


class Listing:
    """The players on a season's table, in order: those with enough games, or else the rest."""

    def __init__(
        self,
        ctx: Context,
        season: int,
        order: Order,
        min_games: int,
        *,
        ranked: bool,
        everyone: bool = False,
    ) -> None:
        self.ctx, self.db, self.order = ctx, ctx.db, order
        # While a season is open, it also lists those who can be expected to play in it.
        idle = "listed OR" if season == ctx.season else ""
        if everyone:
            idle = "true OR"
        recent = 0 if everyone or season != ctx.season else first_active_day(ctx)
        enough = f"AND wins + draws + losses {'>=' if ranked else '<'} {min_games:d}"
        self.source = f"""standing WHERE league = ?1 AND season = ?2 AND NOT retired
                          AND ({idle} points OR wins OR draws OR losses)
                          {enough if min_games else ""}
                          {f"AND active >= {recent:d}" if recent else ""}"""
        self.values = ctx.league, season

    def group_sizes(self) -> list[int]:
        """How many players share each total, from the top down."""
        source = f"{self.source} GROUP BY {self.order} ORDER BY {self.order} DESC"
        return column(self.db, "count(*)", source, *self.values)

    def rows(self, skip: int, most: int) -> list[Standing]:
        return self._rows(f"ORDER BY {self.order} DESC, player LIMIT ?3 OFFSET ?4", most, skip)

    def level_on(self, value: int) -> list[Standing]:
        return self._rows(f"AND {self.order} = ?3 ORDER BY player", value)

    def nearest(self, player: int, value: int, most: int) -> list[Standing]:
        tail = f"AND player != ?3 ORDER BY abs({self.order} - ?4), player LIMIT ?5"
        return self._rows(tail, player, value, most)

    def _rows(self, tail: str, *values: int) -> list[Standing]:
        named = "json((SELECT json_array(name, erased) FROM player WHERE id = player))"
        what = f"player, {named}, {_COLUMNS}"
        found = select(self.db, what, f"{self.source} {tail}", *self.values, *values)
        return [
            Standing(player, shown_name(self.ctx, *name), Totals(*own))
            for player, name, *own in found
        ]

    def tallies(self, pair: tuple[int, int], spans: list[tuple[int, int]]) -> dict[float, int]:
        """How many players, besides a pair, have each value within the spans.

        Those above or between the spans are counted together, just above the next span down, so
        that no stretch of the table is read twice.
        """
        stretches: list[list[int]] = []
        for low, high in sorted(spans, key=itemgetter(1), reverse=True):
            if stretches and high >= stretches[-1][0]:
                stretches[-1][0] = min(low, stretches[-1][0])
            else:
                stretches.append([low, high])
        query = _tally_query(self.source, self.order, len(stretches))
        return dict(select(self.db, "value, size", query, *self.values, *pair, *chain(*stretches)))


@lru_cache(maxsize=32)
def _tally_query(source: str, by: Order, stretches: int) -> str:
    others, parts = f"{source} AND player NOT IN (?3, ?4) AND {by}", []
    for low in range(5, 5 + 2 * stretches, 2):
        below_last = f"AND {by} < ?{low - 2}" if low > 5 else ""
        parts += [
            f"SELECT {by} AS value, count(*) AS size FROM {others}"
            f" BETWEEN ?{low} AND ?{low + 1} GROUP BY 1",
            f"SELECT ?{low + 1} + 0.5, count(*) FROM {others} > ?{low + 1} {below_last}",
        ]
    return f"({' UNION ALL '.join(parts)})"
