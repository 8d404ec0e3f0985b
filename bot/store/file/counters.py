"""The numbers that a file has used, which a restore must not let it use again."""

from typing import NamedTuple

from bot.store.file.database import Database

GAP = 10_000  # left when the live file cannot say how far it had counted


class Counters(NamedTuple):
    ids: list[tuple[int, str]]  # the last one used in each table
    leagues: list[tuple[int, int, int, int]]  # the last game, adjustment and revision, and the id


def of(db: Database) -> Counters:
    return Counters(
        db.execute("SELECT seq, name FROM sqlite_sequence").fetchall(),
        db.execute("SELECT last_game, last_adjustment, revision, id FROM league").fetchall(),
    )


def move_past(db: Database, used: Counters) -> None:
    _start_all(db)
    db.executemany("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", used.ids)
    db.executemany(
        """UPDATE league SET last_game = max(last_game, ?),
                             last_adjustment = max(last_adjustment, ?),
                             revision = max(revision, ?) + 1 WHERE id = ?""",
        used.leagues,
    )


def leave_gap(db: Database) -> None:
    _start_all(db)
    db.execute("UPDATE sqlite_sequence SET seq = seq + ?", (GAP,))
    db.execute(
        """UPDATE league SET last_game = last_game + ?1, last_adjustment = last_adjustment + ?1,
                             revision = revision + ?1""",
        (GAP,),
    )


def _counted_tables(db: Database) -> list[str]:
    query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
    return [name for (name,) in db.execute(query)]


def _start_all(db: Database) -> None:
    """A table that has never had a row has no counter to move."""
    started = {name for _, name in of(db).ids}
    fresh = [(name,) for name in _counted_tables(db) if name not in started]
    db.executemany("INSERT INTO sqlite_sequence VALUES (?, 0)", fresh)


def behind(db: Database) -> list[str]:
    """The tables whose counter is short of an id that they hold."""
    used = {name: last for last, name in of(db).ids}
    return [
        name
        for name in _counted_tables(db)
        if db.execute(f"SELECT 1 FROM {name} WHERE rowid > ?", (used.get(name, 0),)).fetchone()
    ]
