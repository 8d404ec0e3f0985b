"""Players' derived totals, and the table's order."""

from collections.abc import Mapping
from dataclasses import fields
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from bot.store.leagues import League
from bot.store.query import column, select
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
_MARKS = ", ".join("?" * len(_FIELDS))
_LISTED = "standing WHERE league = ? AND season = ? AND NOT retired"
_values = attrgetter(*_FIELDS)


def totals_of(league: League, player: int) -> Totals:
    source = "standing WHERE league = ? AND season = ? AND player = ?"
    return Totals(*select(league.db, _COLUMNS, source, league.id, league.season, player)[0])


def everyone(league: League, season: int) -> dict[int, Totals]:
    source = "standing WHERE league = ? AND season = ?"
    rows = select(league.db, f"player, {_COLUMNS}", source, league.id, season)
    return {player: Totals(*totals) for player, *totals in rows}


def save(league: League, season: int, totals: Mapping[int, Totals]) -> None:
    league.db.executemany(
        f"""INSERT INTO standing (league, season, player, {_COLUMNS}) VALUES (?, ?, ?, {_MARKS})
            ON CONFLICT DO UPDATE SET ({_COLUMNS}) = (excluded.{", excluded.".join(_FIELDS)})""",
        [(league.id, season, player, *_values(own)) for player, own in totals.items()],
    )


def group_sizes(league: League, season: int, order: Order) -> list[int]:
    """How many players share each total, from the top of the table down."""
    source = f"{_LISTED} GROUP BY {order} ORDER BY {order} DESC"
    return column(league.db, "count(*)", source, league.id, season)


def rows(league: League, season: int, order: Order, skip: int, most: int) -> list[Standing]:
    source = f"{_LISTED} ORDER BY {order} DESC, player LIMIT ? OFFSET ?"
    what = f"player, (SELECT name FROM player WHERE id = player), {_COLUMNS}"
    found = select(league.db, what, source, league.id, season, most, skip)
    return [Standing(row[0], row[1], Totals(*row[2:])) for row in found]
