"""Each imported game as the club's sheet last had it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from bot.store.context import Context
from bot.store.entry import Entry, Kind
from bot.store.file.database import Database
from bot.store.query import listed, select
from core.results import Result
from core.sides import Seat

_GAME = "day", "a", "b", "outcome", "score_a", "score_b", "detail", "forfeit", "seats"
_COLUMNS = ", ".join(("number", "sheet", "line", "note", *_GAME))
_OWN = ", ".join(f"own.{name}" for name in _COLUMNS.split(", "))
_MARKS = ", ".join("?" for _name in _COLUMNS.split(", "))
_WITH_GAME = "sheet_row AS own CROSS JOIN entry USING (league, number) WHERE league = ?1"


class SheetRow(NamedTuple):
    number: int
    sheet: int
    line: float
    note: int | None
    game: Entry  # with its season, sequence and void as they are in the log


def _row(values: Sequence[Any]) -> SheetRow:
    number, sheet, line, note, day, a, b, *result, forfeit, seats, season, sequence, void = values
    game = Entry(season, day, sequence, number, "game", a, b, *result, forfeit, 0, void)  # type: ignore[call-arg]
    if seats:
        game = game._replace(seats=tuple(Seat(*seat) for seat in json.loads(seats)))
    return SheetRow(number, sheet, line, note, game)


def _read(ctx: Context, tail: str, *values: object) -> Iterator[SheetRow]:
    query = f"SELECT {_OWN}, season, sequence, void FROM {_WITH_GAME} {tail}"
    return map(_row, ctx.db.execute(query, (ctx.league, *values)))


def by_number(ctx: Context, number: int) -> SheetRow | None:
    return next(iter(list(_read(ctx, "AND number = ?2", number))), None)


def every(ctx: Context) -> Iterator[SheetRow]:
    return _read(ctx, "ORDER BY sheet, line")


def around(ctx: Context, first: int, last: int, *, margin: int) -> Iterator[SheetRow]:
    """Those of some days, with those that stand among them or within `margin` lines."""
    source = "sheet_row WHERE league = ? AND day BETWEEN ? AND ? GROUP BY sheet"
    spans = select(ctx.db, "sheet, min(line), max(line)", source, ctx.league, first, last)
    if len(spans) > 4:
        yield from of_sheets(ctx, (sheet for sheet, _top, _bottom in spans))  # in one pass
        return
    for sheet, top, bottom in spans:
        tail = "AND sheet = ?2 AND line BETWEEN ?3 AND ?4 ORDER BY line"
        yield from _read(ctx, tail, sheet, top - margin, bottom + margin)


def of_sheets(ctx: Context, sheets: Iterable[int]) -> Iterator[SheetRow]:
    tail = "AND sheet IN (SELECT value FROM json_each(?2)) ORDER BY sheet, line"
    return _read(ctx, tail, listed(sheets))


def sizes(ctx: Context) -> dict[int, int]:
    """Each sheet's rows, the oldest sheet first."""
    source = "sheet_row WHERE league = ? GROUP BY sheet ORDER BY sheet"
    return dict(select(ctx.db, "sheet, count(*)", source, ctx.league))


def outside(ctx: Context, sheets: Iterable[int], first: int, last: int) -> Iterator[int]:
    """The games of some sheets that count, and are not of these days."""
    query = f"""SELECT number FROM {_WITH_GAME} AND sheet IN (SELECT value FROM json_each(?2))
                AND own.day NOT BETWEEN ?3 AND ?4 AND NOT void"""
    return (
        number for (number,) in ctx.db.execute(query, (ctx.league, listed(sheets), first, last))
    )


def of_players(ctx: Context, players: Iterable[int]) -> Iterator[SheetRow]:
    whose = "SELECT value FROM json_each(?2)"
    numbers = f"""SELECT number FROM entry WHERE a IN ({whose}) UNION
                  SELECT number FROM entry WHERE b IN ({whose}) UNION SELECT number FROM seat
                  CROSS JOIN entry USING (league, season, day, sequence)
                  WHERE player IN ({whose})"""
    return _read(ctx, f"AND number IN ({numbers})", listed(players))


def save(
    db: Database, league: int, rows: Iterable[tuple[int, int, float, int | None, Entry]]
) -> None:
    """Each has the fields of a `SheetRow`."""
    values = (
        (
            number, sheet, line, note, game.day, game.a, game.b or None, game.outcome, game.score_a,
            game.score_b, game.detail, game.forfeit,
            listed(seat[:3] for seat in game.seats) if game.seats else None,
        )
        for number, sheet, line, note, game in rows
    )  # fmt: skip
    db.executemany(
        f"REPLACE INTO sheet_row (league, {_COLUMNS}) VALUES ({league:d}, {_MARKS})", values
    )


def move(ctx: Context, places: Iterable[tuple[int, float, int]]) -> None:
    """Each as a sheet, a line and the game's number."""
    query = f"UPDATE sheet_row SET sheet = ?, line = ? WHERE league = {ctx.league:d} AND number = ?"
    ctx.db.executemany(query, places)


def remove(ctx: Context, number: int) -> None:
    ctx.db.execute("DELETE FROM sheet_row WHERE league = ? AND number = ?", (ctx.league, number))


def from_version_1(db: Database, league: int, sheet: int, keys: Iterable[Sequence[Any]]) -> None:
    """It kept each row's players, day or 0, and result, but not which game that became. So each
    is given the first game that was like it before any correction."""
    first = """(SELECT min(id) FROM change WHERE (league, number) = (entry.league, entry.number)
                AND json_extract(detail, '$.kind') NOT NULL)"""
    was = ", ".join(
        f"iif(change.id, json_extract(change.detail, '$.{name}'), entry.{name})"
        for name in ("outcome", "score_a", "score_b", "day", "forfeit")
    )
    query = f"""SELECT entry.number, ifnull(change.a, entry.a), ifnull(change.b, entry.b), {was}
                FROM entry LEFT JOIN change ON change.id = {first}
                WHERE entry.league = ?1 AND kind = 'game' AND entry.number NOT IN (
                    SELECT number FROM sheet_row WHERE league = ?1) ORDER BY entry.number DESC"""
    games: dict[int, list[tuple[int, int, int]]] = {}  # the earliest last
    for number, *played, day, forfeit in db.execute(query, (league,)):
        games.setdefault(hash(tuple(played)), []).append((number, day, forfeit))

    def rows() -> Iterator[SheetRow]:
        for line, (a, b, day, *result) in enumerate(keys):
            alike = games.get(hash((a, b, *result)), [])
            at = next((n for n in reversed(range(len(alike))) if day in (0, alike[n][1])), None)
            if at is not None:
                found = alike.pop(at)
                game = Entry(0, found[1], 0, 0, Kind.game, a, b, *Result(*result), found[2])
                yield SheetRow(found[0], sheet, line, None, game)

    save(db, league, rows())
