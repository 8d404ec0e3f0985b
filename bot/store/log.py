"""The log of games and adjustments."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.store.leagues import League
from bot.store.query import column, roomy, select
from core.replay import Rated, Step
from core.results import Result

BATCH = 5000
_NEVER = 1 << 62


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


def _into(league: League) -> str:
    return f"INTO entry (league, {COLUMNS}) VALUES ({league.id:d}{', ?' * len(Entry._fields)})"


def reserve(league: League, games: int, adjustments: int) -> tuple[int, int]:
    """Take numbers for new entries. Returns how many games and adjustments came before them."""
    game, adjustment, league.entries = league.db.execute(
        """UPDATE league SET last_game = last_game + ?1, last_adjustment = last_adjustment + ?2,
                             entries = entries + ?1 + ?2
           WHERE id = ?3 RETURNING last_game, last_adjustment, entries""",
        (games, adjustments, league.id),
    ).fetchone()
    return game - games, adjustment - adjustments


def start_counts(league: League, entries: int, last_game: int, last_adjustment: int) -> None:
    query = "UPDATE league SET (entries, last_game, last_adjustment) = (?, ?, ?) WHERE id = ?"
    league.db.execute(query, (entries, last_game, last_adjustment, league.id))
    league.entries = entries


def insert(league: League, entries: Sequence[Entry]) -> None:
    query = f"INSERT {_into(league)}"
    if len(entries) <= BATCH:
        league.db.executemany(query, entries)
        return
    with roomy(league.db):
        for start in range(0, len(entries), BATCH):
            league.progress(f"Saving game {start + 1:,} of {len(entries):,}")
            league.db.executemany(query, entries[start : start + BATCH])


def every(league: League, by: str = "season, day, sequence") -> Iterator[Entry]:
    query = f"SELECT {COLUMNS} FROM entry WHERE league = ? ORDER BY {by}"
    return map(Entry._make, league.db.execute(query, (league.id,)))


def by_number(league: League, number: int) -> Entry | None:
    rows = select(league.db, COLUMNS, "entry WHERE league = ? AND number = ?", league.id, number)
    return Entry(*rows[0]) if rows else None


def overwrite(league: League, entry: Entry) -> None:
    league.db.execute(f"REPLACE {_into(league)}", entry)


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


def unrated_step(e: Entry) -> Step:
    """A step whose stored ratings no replay can match, so that it is always reported."""
    score_a, score_b = e.score_a or 0, e.score_b or 0
    return (
        e.number,
        e.a,
        e.b,
        e.outcome,
        e.forfeit,
        score_a,
        score_b,
        e.points,
        _NEVER,
        0,
        e.change_a,
        0,
    )


def save_ratings(league: League, rated: Iterable[Rated]) -> None:
    league.db.executemany(
        f"""UPDATE entry SET before_a = ?, before_b = ?, change_a = ?, change_b = ?
            WHERE league = {league.id:d} AND number = ?""",
        rated,
    )
