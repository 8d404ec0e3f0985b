"""Getting what has been erased out of a file's unused space, and out of its WAL."""

import sqlite3
from enum import IntEnum
from pathlib import Path

from bot.store.file.database import Database
from bot.store.people import erasures


class Due(IntEnum):
    nothing = 0
    checkpoint = 1
    rewrite = 2  # `secure_delete` alone can leave old copies of a row in a page's unused middle


def ask_for(db: Database, due: Due = Due.rewrite) -> None:
    db.execute("UPDATE guild SET scrub_due = ?", (int(due),))


def what_is_due(db: Database) -> int:
    return int(db.execute("SELECT scrub_due FROM guild").fetchone()[0])


def scrub(db: Database, path: Path) -> bool:
    """For use between transactions. False if it must be tried again, as while a reader is open."""
    due = what_is_due(db)
    try:
        if due > Due.checkpoint:
            erasures.keep_beside(path, erasures.done(db))
            db.execute("VACUUM")
            ask_for(db, Due.checkpoint)
        if due:
            if not _checkpoint(db):
                return False
            ask_for(db, Due.nothing)
    except (sqlite3.OperationalError, OSError):
        return False
    return True


def _checkpoint(db: Database) -> bool:
    """It barely waits for readers, since the guild's writes queue behind it."""
    (usual,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 50")
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual}")
