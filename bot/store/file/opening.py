"""Opening a guild's file for use: making it, or upgrading it, as needed."""

import logging
from contextlib import closing
from datetime import datetime
from pathlib import Path

from bot.store import due
from bot.store.file import backups, database, migrations, schema, scrubbing
from bot.store.file.database import Database
from bot.store.file.faults import Cause, FileFault, explained

log = logging.getLogger("leaderboard")

SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;
    PRAGMA wal_autocheckpoint = 150;      -- pages; a WAL syncs sooner once it has stopped growing
    PRAGMA cache_size = -200;             -- kilobytes; the operating system caches the rest
    PRAGMA journal_size_limit = 8000000;  -- so that one large write does not leave a large WAL
"""


def connect(path: Path, now: datetime) -> Database:
    if not (path.exists() and path.stat().st_size):
        if backups.of(path) or path.with_name(f"{path.name}-wal").exists():
            raise FileFault(path, Cause.damaged)  # an empty league would outlive what is left
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.touch(0o600)
    db = database.open_existing(path, database.LOCK_WAIT)
    try:
        version = schema.version_of(db, path)
        if 0 < version < schema.VERSION:
            backups.take_before_upgrade(path, now, version)
        db.executescript(SETTINGS)
        if version < schema.VERSION:
            _bring_up_to_date(db, path, now)
        db.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        db.close()
        raise
    return db


def _bring_up_to_date(db: Database, path: Path, now: datetime) -> None:
    """In one transaction, so that a kill leaves the old file whole."""
    with database.transaction(db, writes=True), database.roomy(db):
        if not (version := schema.version_of(db, path)):
            schema.create(db)
        elif version < schema.VERSION:  # or another process got there first
            log.info("Upgrading %s from format %d to %d", path, version, schema.VERSION)
            for problem in migrations.upgrade(db, version, int(path.stem), now):
                log.warning("Mended %s, in which %s", path, problem)
            due.note_beside(db)


def is_behind(path: Path) -> bool:
    """Whether an upgrade or a scrub waits for the file to be opened."""
    with explained(path), closing(database.open_existing(path)) as db:
        version = schema.version_of(db, path)
        return version < schema.VERSION or bool(scrubbing.what_is_due(db))
