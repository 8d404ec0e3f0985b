"""The log of games and adjustments."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.store.context import Context
from bot.store.file.database import roomy
from bot.store.query import column, select
from core.replay import ADJUSTMENT, FORFEIT, NO_SHOW, PLAYED, Rated, Step
from core.results import ABSENT, Result
from core.words import _

BATCH = 5000
_NEVER = 1 << 62


class Position(NamedTuple):
    """A position in a league's playing order."""

    season: int
    day: int = 0
    sequence: int = 0


class Kind(StrEnum):
    game = "game"
    adjustment = "adjustment"
    carried = "carried"  # points brought in on joining


class Counts(NamedTuple):
    """What a league's row keeps, so that no command has to count."""

    entries: int
    draws: int
    evenness: int
    season: int
    last_game: int
    last_adjustment: int


class Entry(NamedTuple):
    """A row of the `entry` table, which schema.sql describes."""

    season: int
    day: int
    sequence: int
    number: int
    kind: str
    a: int
    b: int | None = None
    outcome: int = 0
    score_a: int | None = None
    score_b: int | None = None
    detail: str | None = None
    forfeit: int = 0
    points: int = 0
    void: int = 0
    note: str | None = None
    entered_by: int | None = None
    entered_at: int = 0
    before_a: int = 0
    before_b: int = 0
    change_a: int = 0
    change_b: int = 0

    def logged(self, numbers: tuple[int, int], rated: Rated) -> "Entry":
        """A draft with its sequence and number, and its ratings. Imports need this to be quick."""
        before_a, before_b, change_a, change_b, _number = rated
        return Entry(
            self.season, self.day, *numbers, self.kind, self.a, self.b, self.outcome, self.score_a,
            self.score_b, self.detail, self.forfeit, self.points, self.void, self.note,
            self.entered_by, self.entered_at, before_a, before_b, change_a, change_b,
        )  # fmt: skip

    @property
    def is_game(self) -> bool:
        return self.kind == Kind.game

    @property
    def players(self) -> tuple[int, ...]:
        return (self.a,) if self.b is None else (self.a, self.b)

    @property
    def position(self) -> Position:
        return Position(self.season, self.day, self.sequence)

    @property
    def result(self) -> Result:
        return Result(self.outcome, self.score_a, self.score_b, self.detail)


COLUMNS = ", ".join(Entry._fields)
_MARKS = ", ".join("?" * len(Entry._fields))


def reserve(ctx: Context, games: int, adjustments: int) -> tuple[int, int]:
    """Take numbers for new entries. Returns how many games and adjustments came before them."""
    game, adjustment, ctx.entries = ctx.db.execute(
        """UPDATE league SET last_game = last_game + ?1, last_adjustment = last_adjustment + ?2,
                             entries = entries + ?1 + ?2
           WHERE id = ?3 RETURNING last_game, last_adjustment, entries""",
        (games, adjustments, ctx.league),
    ).fetchone()
    return game - games, adjustment - adjustments


def start_counts(ctx: Context, entries: int, last_game: int, last_adjustment: int) -> None:
    query = """UPDATE league SET entries = ?, last_game = max(last_game, ?),
                                 last_adjustment = max(last_adjustment, ?) WHERE id = ?"""
    ctx.db.execute(query, (entries, last_game, last_adjustment, ctx.league))
    ctx.entries = entries


def stored_counts(ctx: Context) -> Counts:
    return Counts(*select(ctx.db, ", ".join(Counts._fields), "league WHERE id = ?", ctx.league)[0])


def counted_afresh(ctx: Context) -> Counts:
    query = """SELECT * FROM (SELECT count(*) FROM entry WHERE league = ?1),
        (SELECT ifnull(sum(draws), 0) / 2, ifnull(sum(evenness), 0)
         FROM standing WHERE league = ?1),
        (SELECT max(number) FROM season WHERE league = ?1),
        (SELECT ifnull(max(number), 0), ifnull(-min(number), 0) FROM entry WHERE league = ?1)"""
    return Counts(*ctx.db.execute(query, (ctx.league,)).fetchone())


def count_games(ctx: Context) -> int:
    source = "entry WHERE league = ? AND number < 0"  # adjustments are the fewer to count
    return ctx.entries - int(column(ctx.db, "count(*)", source, ctx.league)[0])


def insert(ctx: Context, entries: Sequence[Entry]) -> None:
    query = f"INSERT INTO entry (league, {COLUMNS}) VALUES ({ctx.league:d}, {_MARKS})"
    if len(entries) <= BATCH:
        ctx.db.executemany(query, entries)
        return
    with roomy(ctx.db):
        for start in range(0, len(entries), BATCH):
            ctx.dialog.progress = _("Saving game {number:,} of {count:,}").format(
                number=start + 1, count=len(entries)
            )
            ctx.db.executemany(query, entries[start : start + BATCH])


def every(ctx: Context, by: str = "season, day, sequence") -> Iterator[Entry]:
    query = f"SELECT {COLUMNS} FROM entry WHERE league = ? ORDER BY {by}"
    return map(Entry._make, ctx.db.execute(query, (ctx.league,)))


def by_number(ctx: Context, number: int) -> Entry | None:
    rows = select(ctx.db, COLUMNS, "entry WHERE league = ? AND number = ?", ctx.league, number)
    return Entry(*rows[0]) if rows else None


def between(ctx: Context, first: int, last: int) -> list[Entry]:
    query = (
        f"SELECT {COLUMNS} FROM entry WHERE league = ? AND number BETWEEN ? AND ? ORDER BY number"
    )
    return list(map(Entry._make, ctx.db.execute(query, (ctx.league, first, last))))


def given_points(ctx: Context) -> int:
    """How many players have points this season that no game gave."""
    source = "entry WHERE league = ? AND number < 0 AND season + 0 = ? AND points AND NOT void"
    return int(column(ctx.db, "count(DISTINCT a)", source, ctx.league, ctx.season)[0])


def overwrite(ctx: Context, entry: Entry) -> None:
    query = f"UPDATE entry SET ({COLUMNS}) = ({_MARKS}) WHERE league = ? AND number = ?"
    ctx.db.execute(query, (*entry, ctx.league, entry.number))


_SINCE = "entry WHERE league = ? AND season = ? AND (day, sequence) >= (?, ?)"


def count_since(ctx: Context, since: Position, most: int) -> int:
    """The entries from a place to the end of its season, counting no further than `most`."""
    source = f"(SELECT 1 FROM {_SINCE} LIMIT ?)"
    return int(column(ctx.db, "count(*)", source, ctx.league, *since, most)[0])


def steps(ctx: Context, since: Position) -> Iterator[list[Step]]:
    """The entries that count from a place to the end of its season, in batches."""
    cursor = ctx.db.execute(
        f"""SELECT number, a, b, outcome,
                  CASE WHEN kind != 'game' THEN {ADJUSTMENT} WHEN outcome = {ABSENT} THEN {NO_SHOW}
                       ELSE forfeit END,
                  ifnull(score_a, 0), ifnull(score_b, 0), points,
                  before_a, before_b, change_a, change_b
           FROM {_SINCE} AND NOT void ORDER BY day, sequence""",
        (ctx.league, *since),
    )
    while batch := cursor.fetchmany(BATCH):
        yield batch


def unrated_step(e: Entry) -> Step:
    """A step whose stored ratings no replay can match, so that it is always reported."""
    unplayed = NO_SHOW if e.outcome == ABSENT else FORFEIT
    kind = ADJUSTMENT if e.kind != Kind.game else unplayed if e.forfeit else PLAYED
    return (
        e.number, e.a, e.b or 0, e.outcome, kind, e.score_a or 0, e.score_b or 0, e.points,
        _NEVER, 0, e.change_a, 0,
    )  # fmt: skip


def save_ratings(ctx: Context, rated: Iterable[Rated]) -> None:
    ctx.db.executemany(
        f"""UPDATE entry SET before_a = ?, before_b = ?, change_a = ?, change_b = ?
            WHERE league = {ctx.league:d} AND number = ?""",
        rated,
    )
