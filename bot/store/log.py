"""The log of games and adjustments."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.store.leagues import League
from bot.store.query import column, select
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
    void: int = 0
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


COLUMNS = ", ".join(Entry._fields)
_INSERT = f"INSERT INTO entry (league, {COLUMNS}) VALUES (?{', ?' * len(Entry._fields)})"


def reserve(league: League, games: int, adjustments: int) -> tuple[int, int]:
    """Take numbers for new entries. Returns how many games and adjustments came before them."""
    game, adjustment, league.entries = league.db.execute(
        """UPDATE league SET last_game = last_game + ?1, last_adjustment = last_adjustment + ?2,
                             entries = entries + ?1 + ?2
           WHERE id = ?3 RETURNING last_game, last_adjustment, entries""",
        (games, adjustments, league.id),
    ).fetchone()
    return game - games, adjustment - adjustments


def insert(league: League, entries: Iterable[Entry]) -> None:
    league.db.executemany(_INSERT, ((league.id, *entry) for entry in entries))


def by_number(league: League, number: int) -> Entry | None:
    rows = select(league.db, COLUMNS, "entry WHERE league = ? AND number = ?", league.id, number)
    return Entry(*rows[0]) if rows else None


def overwrite(league: League, entry: Entry) -> None:
    league.db.execute(_INSERT.replace("INSERT", "REPLACE"), (league.id, *entry))


_SINCE = "entry WHERE league = ? AND season = ? AND (day, sequence) >= (?, ?)"


def count_since(league: League, since: Place, most: int) -> int:
    """The entries from a place to the end of its season, counting no further than `most`."""
    source = f"(SELECT 1 FROM {_SINCE} LIMIT ?)"
    return int(column(league.db, "count(*)", source, league.id, *since, most)[0])


def steps(league: League, since: Place) -> Iterator[list[Step]]:
    """The entries that count from a place to the end of its season, in batches."""
    cursor = league.db.execute(
        f"""SELECT number, a, b, outcome, forfeit, ifnull(score_a, 0), ifnull(score_b, 0), points,
                  before_a, before_b, change_a, change_b
           FROM {_SINCE} AND NOT void ORDER BY day, sequence""",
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
