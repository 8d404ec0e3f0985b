"""Opening a guild's file: its format, and the way up from earlier ones."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.store import backups
from bot.store.faults import Cause, FileFault

APPLICATION_ID = 0x4C445242  # "LDRB"
# MIGRATIONS[n] takes a file from version n to version n + 1.
MIGRATIONS = [Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")]
LOCK_WAIT = 2  # seconds
SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;
    PRAGMA cache_size = -200;             -- kilobytes; the operating system caches the rest
    PRAGMA journal_size_limit = 8000000;  -- so that one large write does not leave a large WAL
"""


def version_of(db: sqlite3.Connection, path: Path) -> int:
    """The file's format, 0 if it is empty. Refuses one that this release must not touch."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != APPLICATION_ID:
        if version or db.execute("SELECT 1 FROM sqlite_schema").fetchone():
            raise FileFault(path, Cause.foreign)
    elif version > len(MIGRATIONS):
        raise FileFault(path, Cause.newer)
    return version


def check_current(db: sqlite3.Connection, path: Path) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version != len(MIGRATIONS):
        raise FileFault(path, Cause.newer if version > len(MIGRATIONS) else Cause.older)


def connect(path: Path) -> sqlite3.Connection:
    """Open the file, making or upgrading it as needed. Transactions are the caller's to begin."""
    if not (path.exists() and path.stat().st_size):
        if backups.of(path) or path.with_name(f"{path.name}-wal").exists():
            raise FileFault(path, Cause.damaged)  # an empty league would outlive what is left
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch(0o600)
    db = backups.open_existing(path, LOCK_WAIT)
    try:
        version = version_of(db, path)
        db.executescript(SETTINGS)
        if 0 < version < len(MIGRATIONS):
            backups.take_before_upgrade(path, datetime.now(UTC), version)
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            db.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
                f" PRAGMA user_version = {number}; COMMIT"
            )
        scrub(db)
    except BaseException:
        db.close()
        raise
    return db


def in_memory() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    for script in MIGRATIONS:
        db.executescript(script)
    return db


def scrub(db: sqlite3.Connection) -> bool:
    """After an erasure, rewrite the file and empty its WAL. If that fails, the next open retries.

    `secure_delete` alone can leave old copies of a row in a page's unused middle.
    """
    if db.execute("SELECT scrub_due FROM guild").fetchone()[0]:
        try:
            db.execute("VACUUM")
            if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                return False
            db.execute("UPDATE guild SET scrub_due = false")
        except sqlite3.OperationalError:
            return False
    return True


def inspect(path: Path) -> None:
    """Read the whole file, and refuse one that is damaged, newer or foreign."""
    with closing(backups.open_existing(path)) as db:
        version = version_of(db, path)
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok" or not version:
        raise FileFault(path, Cause.damaged, " ".join(verdict.split()) if version else "empty")
