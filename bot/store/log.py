"""The log of games and adjustments."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from bot.store.context import Context
from bot.store.entry import Entry, Position, of_fields
from bot.store.query import LISTED, column, listed, select
from core.replay import ADJUSTMENT, FORFEIT, NO_SHOW, PLAYED, SIDES, SIDES_FORFEIT, Rated, Step
from core.results import ABSENT
from core.sides import Seat, outcomes_of

BATCH = 5000
_NEVER = 1 << 62


class Counts(NamedTuple):
    """What a league's row keeps, so that no command has to count."""

    entries: int
    draws: int
    evenness: int
    season: int
    last_game: int
    last_adjustment: int


_STORED = Entry._fields[:-1]
_FIELDS = ", ".join(_STORED)
_COLUMNS = ", ".join("ifnull(a, 0)" if field == "a" else field for field in _STORED)
_MARKS = ", ".join("nullif(?, 0)" if field == "a" else "?" for field in _STORED)
_stored = itemgetter(slice(len(_STORED)))
_SEAT = ", ".join(Seat._fields)
_AT = "(league, season, day, sequence)"
# As a pair, or SQLite would go through the whole league instead of using the index.
_NUMBERED = "(league, number) IN (SELECT ?, value FROM json_each(?))"


def read(ctx: Context, source: str, *values: object) -> list[Entry]:
    return [_entry(ctx, row) for row in select(ctx.db, _COLUMNS, source, *values)]


def stream(ctx: Context, source: str, *values: object) -> Iterator[Entry]:
    """For what may be too long to hold."""
    return (_entry(ctx, row) for row in ctx.db.execute(f"SELECT {_COLUMNS} FROM {source}", values))


def _entry(ctx: Context, row: Sequence[Any]) -> Entry:
    entry = of_fields((*row, ()))
    if entry.a:
        return entry
    source = f"seat WHERE {_AT} = (?, ?, ?, ?) ORDER BY seat"
    seats = select(ctx.db, _SEAT, source, ctx.league, *entry.position)
    return entry._replace(seats=tuple(map(Seat._make, seats)))


def has_seats(ctx: Context) -> bool:
    return bool(column(ctx.db, "1", "seat WHERE league = ? LIMIT 1", ctx.league))


def reserve(ctx: Context, games: int, adjustments: int) -> tuple[int, int]:
    """Take numbers for new entries. Returns how many games and adjustments came before them.

    `leagues.save_counts` must follow.
    """
    before = ctx.last_game, ctx.last_adjustment
    ctx.last_game, ctx.last_adjustment = before[0] + games, before[1] + adjustments
    ctx.entries += games + adjustments
    ctx.unsaved += games + adjustments
    return before


def start_counts(ctx: Context, entries: int, last_game: int, last_adjustment: int) -> None:
    query = """UPDATE league SET entries = ?, last_game = max(last_game, ?),
                                 last_adjustment = max(last_adjustment, ?) WHERE id = ?"""
    ctx.db.execute(query, (entries, last_game, last_adjustment, ctx.league))
    ctx.entries = entries
    ctx.last_game = max(ctx.last_game, last_game)
    ctx.last_adjustment = max(ctx.last_adjustment, last_adjustment)


def stored_counts(ctx: Context) -> Counts:
    return Counts(*select(ctx.db, ", ".join(Counts._fields), "league WHERE id = ?", ctx.league)[0])


def counted_afresh(ctx: Context) -> Counts:
    query = """SELECT * FROM (SELECT count(*) FROM entry WHERE league = ?1),
        (SELECT ifnull(sum(draws - spare_draws), 0) / 2, ifnull(sum(evenness), 0)
         FROM standing WHERE league = ?1),
        (SELECT max(number) FROM season WHERE league = ?1),
        (SELECT ifnull(max(number), 0), ifnull(-min(number), 0) FROM entry WHERE league = ?1)"""
    return Counts(*ctx.db.execute(query, (ctx.league,)).fetchone())


def count_games(ctx: Context) -> int:
    source = "entry WHERE league = ? AND number < 0"  # adjustments are the fewer to count
    return ctx.entries - int(column(ctx.db, "count(*)", source, ctx.league)[0])


def insert(ctx: Context, entries: Sequence[Entry]) -> None:
    query = f"INSERT INTO entry (league, {_FIELDS}) VALUES ({ctx.league:d}, {_MARKS})"
    ctx.db.executemany(query, map(_stored, entries))
    _seat(ctx, [entry for entry in entries if entry.seats])


def _seat(ctx: Context, games: Sequence[Entry]) -> None:
    rows = []
    for game in games:
        at, results = (ctx.league, *game.position), outcomes_of(game.places)
        rows += [(*at, n, *seat, results[seat.side]) for n, seat in enumerate(game.seats)]
    if rows:
        ctx.db.executemany("INSERT INTO seat VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def every(ctx: Context, by: str = "season, day, sequence") -> Iterator[Entry]:
    return stream(ctx, f"entry WHERE league = ? ORDER BY {by}", ctx.league)


def earliest(
    ctx: Context, numbers: Iterable[int], spans: Iterable[tuple[int, int]] = ()
) -> list[Position]:
    """The first in playing order of some entries, and of each span of numbers, if there is one."""
    first = "ORDER BY season + 0, day, sequence LIMIT 1"
    sources = [
        (_NUMBERED, (listed(numbers),)),
        *(("league = ? AND number BETWEEN ? AND ?", s) for s in spans),
    ]
    return [
        Position(*row)
        for which, values in sources
        for row in select(
            ctx.db,
            "season, day, sequence",
            f"entry WHERE {which} {first}",
            ctx.league,
            *values,
        )
    ]


def order_of(ctx: Context, season: int, day: int) -> list[tuple[int, int]]:
    """The sequence and number of each entry of a day."""
    query = """SELECT sequence, number FROM entry WHERE (league, season, day) = (?, ?, ?)
               ORDER BY sequence"""
    return ctx.db.execute(query, (ctx.league, season, day)).fetchall()


def sequences(ctx: Context, numbers: Iterable[int]) -> dict[int, int]:
    query = f"SELECT number, sequence FROM entry WHERE {_NUMBERED}"
    return dict(ctx.db.execute(query, (ctx.league, listed(numbers))))


def has_sequence(ctx: Context, wanted: Iterable[int]) -> bool:
    source = f"entry WHERE league = ? AND sequence IN {LISTED} LIMIT 1"
    return bool(column(ctx.db, "1", source, ctx.league, listed(wanted)))


def set_sequences(ctx: Context, new: Mapping[int, int]) -> None:
    """By number. They go by way of the negatives, so that no two ever have the same."""
    query = f"UPDATE entry SET sequence = ?2 WHERE league = {ctx.league:d} AND number = ?1"
    ctx.db.executemany(query, ((number, -sequence) for number, sequence in new.items()))
    ctx.db.executemany(query, new.items())


def by_number(ctx: Context, number: int) -> Entry | None:
    return next(iter(read(ctx, "entry WHERE league = ? AND number = ?", ctx.league, number)), None)


def between(ctx: Context, first: int, last: int) -> list[Entry]:
    source = "entry WHERE league = ? AND number BETWEEN ? AND ? ORDER BY number"
    return read(ctx, source, ctx.league, first, last)


def given_points(ctx: Context) -> int:
    """How many players have points this season that no game gave."""
    source = "entry WHERE league = ? AND number < 0 AND season + 0 = ? AND points AND NOT void"
    return int(column(ctx.db, "count(DISTINCT a)", source, ctx.league, ctx.season)[0])


_OF_NUMBER = (
    f"{_AT} = (SELECT league, season, day, sequence FROM entry WHERE (league, number) = (?, ?))"
)


def overwrite(ctx: Context, entry: Entry) -> None:
    ctx.db.execute(f"DELETE FROM seat WHERE {_OF_NUMBER}", (ctx.league, entry.number))
    query = f"UPDATE entry SET ({_FIELDS}) = ({_MARKS}) WHERE league = ? AND number = ?"
    ctx.db.execute(query, (*_stored(entry), ctx.league, entry.number))
    _seat(ctx, [entry] if entry.seats else [])


_SINCE = "entry WHERE league = ? AND season = ? AND (day, sequence) >= (?, ?)"


def count_since(ctx: Context, since: Position, most: int) -> int:
    """The entries from a place to the end of its season, counting no further than `most`."""
    source = f"(SELECT 1 FROM {_SINCE} LIMIT ?)"
    return int(column(ctx.db, "count(*)", source, ctx.league, *since, most)[0])


def steps(ctx: Context, since: Position) -> Iterator[list[Step]]:
    """The entries that count from a place to the end of its season, in batches."""
    mixed = has_seats(ctx)
    seats = f"""ifnull(a, (SELECT json_group_array(json_array({_SEAT})) FROM seat
                WHERE {_AT} = (entry.league, entry.season, entry.day, entry.sequence)))"""
    cursor = ctx.db.execute(
        f"""SELECT number, {seats if mixed else "a"}, b, outcome,
                  CASE WHEN b IS NULL THEN iif(a IS NULL, {SIDES} + forfeit, {ADJUSTMENT})
                       WHEN outcome = {ABSENT} THEN {NO_SHOW} ELSE forfeit END,
                  ifnull(score_a, 0), ifnull(score_b, 0), points,
                  before_a, before_b, change_a, change_b
           FROM {_SINCE} AND NOT void ORDER BY day, sequence""",
        (ctx.league, *since),
    )
    while batch := cursor.fetchmany(BATCH):
        if mixed:
            batch = [s if s[4] < SIDES else (s[0], json.loads(s[1]), *s[2:]) for s in batch]
        yield batch


def unrated_step(e: Entry) -> Step:
    """A step whose stored ratings no replay can match, so that it is always reported."""
    players: object = e.a
    if e.seats:
        kind = SIDES_FORFEIT if e.forfeit else SIDES
        players = [(*seat[:3], _NEVER, 0) for seat in e.seats]
    elif e.b is None:
        kind = ADJUSTMENT
    else:
        kind = (NO_SHOW if e.outcome == ABSENT else FORFEIT) if e.forfeit else PLAYED
    return (
        e.number, players, e.b or 0, e.outcome, kind, e.score_a or 0, e.score_b or 0, e.points,
        _NEVER, 0, e.change_a, 0,
    )  # fmt: skip


def save_ratings(ctx: Context, rated: list[Rated]) -> None:
    if seated := [game for game in rated if isinstance(game[0], list)]:
        rated = [game for game in rated if not isinstance(game[0], list)]
        ctx.db.executemany(
            f"UPDATE seat SET before = ?, change = ? WHERE {_OF_NUMBER} AND seat = ?",
            (
                (*moved, ctx.league, number, seat)
                for before, _b, changes, _by_b, number in seated
                for seat, moved in enumerate(zip(before, changes, strict=True))
            ),
        )
    ctx.db.executemany(
        f"""UPDATE entry SET before_a = ?, before_b = ?, change_a = ?, change_b = ?
            WHERE league = {ctx.league:d} AND number = ?""",
        rated,
    )


def misseated(ctx: Context) -> list[int]:
    """The numbers of games whose seats are missing, or store results that their places do not."""
    results = f"""json((SELECT json_group_array(result) FROM seat
                        WHERE {_AT} = (entry.league, entry.season, entry.day, entry.sequence)))"""
    source = "entry WHERE league = ? AND a IS NULL ORDER BY number"
    stored = column(ctx.db, results, source, ctx.league)
    return [
        game.number
        for game, found in zip(read(ctx, source, ctx.league), stored, strict=True)
        if len(game.teams) < 2 or found != [outcomes_of(game.places)[s.side] for s in game.seats]
    ]
