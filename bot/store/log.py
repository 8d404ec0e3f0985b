"""The log of games and adjustments."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.store.leagues import League
from bot.store.query import select
from core.replay import Rated, Step
from core.results import Result

BATCH = 5000


class Place(NamedTuple):
    """A position in a league's playing order."""

    season: int
    day: int = 0
    sequence: int = 0


class Entry(NamedTuple):
    """A row of the `entry` table, which schema.sql describes."""

    season: int
    day: int
    sequence: int
    number: int
    a: int
    b: int = 0
    outcome: int = 0
    score_a: int | None = None
    score_b: int | None = None
    forfeit: int = 0
    points: int = 0
    note: str | None = None
    entered_by: int | None = None
    entered_at: int = 0
    before_a: int = 0
    before_b: int = 0
    change_a: int = 0
    change_b: int = 0

    @property
    def place(self) -> Place:
        return Place(self.season, self.day, self.sequence)

    @property
    def result(self) -> Result:
        return Result(self.outcome, self.score_a, self.score_b)


_COLUMNS = ", ".join(Entry._fields)
_INSERT = f"INSERT INTO entry (league, {_COLUMNS}) VALUES (?{', ?' * len(Entry._fields)})"


def reserve(league: League, games: int, adjustments: int) -> tuple[int, int]:
    """Take numbers for new entries. Returns how many games and adjustments came before them."""
    game, adjustment = league.db.execute(
        """UPDATE league SET last_game = last_game + ?, last_adjustment = last_adjustment + ?
           WHERE id = ? RETURNING last_game, last_adjustment""",
        (games, adjustments, league.id),
    ).fetchone()
    return game - games, adjustment - adjustments


def insert(league: League, entries: Iterable[Entry]) -> None:
    league.db.executemany(_INSERT, ((league.id, *entry) for entry in entries))


def by_number(league: League, number: int) -> Entry | None:
    rows = select(league.db, _COLUMNS, "entry WHERE league = ? AND number = ?", league.id, number)
    return Entry(*rows[0]) if rows else None


def last_day(league: League) -> int:
    query = "SELECT max(day) FROM entry WHERE league = ? AND season = ?"
    return league.db.execute(query, (league.id, league.season)).fetchone()[0] or 0


def steps(league: League, since: Place) -> Iterator[list[Step]]:
    """The entries from a place to the end of its season, in batches."""
    cursor = league.db.execute(
        """SELECT number, a, b, outcome, forfeit, ifnull(score_a, 0), ifnull(score_b, 0), points,
                  before_a, before_b, change_a, change_b
           FROM entry WHERE league = ? AND season = ? AND (day, sequence) >= (?, ?)
           ORDER BY day, sequence""",
        (league.id, *since),
    )
    while batch := cursor.fetchmany(BATCH):
        yield batch


def save_ratings(league: League, rated: Iterable[Rated]) -> None:
    league.db.executemany(
        f"""UPDATE entry SET before_a = ?, before_b = ?, change_a = ?, change_b = ?
            WHERE league = {league.id:d} AND number = ?""",
        rated,
    )
