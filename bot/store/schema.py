"""Opening a guild's file: its format, and the way up from earlier ones."""

import sqlite3
from pathlib import Path

APPLICATION_ID = 0x4C445242  # "LDRB"
# MIGRATIONS[n] takes a file from version n to version n + 1.
MIGRATIONS = [Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")]


def connect(path: Path) -> sqlite3.Connection:
    """Open the file, making or upgrading it as needed. Transactions are the caller's to begin."""
    db = sqlite3.connect(path, isolation_level=None, timeout=2)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            db.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
                f" PRAGMA user_version = {number}; COMMIT"
            )
    except BaseException:
        db.close()
        raise
    return db
