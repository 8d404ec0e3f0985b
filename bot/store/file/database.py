"""Opening and copying an SQLite file, whatever is in it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.file.faults import Cause, FileFault

Database = sqlite3.Connection

LOCK_WAIT = 2  # seconds, for a member's command

# These bind as they would anyway, but without the slow search for some other way to adapt them.
sqlite3.register_adapter(type(None), dict[None, None]().get)
sqlite3.register_adapter(bool, int)


def open_existing(path: Path, timeout: float = 5) -> Database:
    """Transactions are the caller's to begin."""
    if not os.access(path, os.W_OK):
        # SQLite would open it and leave read-only -wal and -shm files, which outlast the cause.
        raise FileFault(path, Cause.read_only if path.exists() else Cause.damaged)
    address = f"{path.resolve().as_uri()}?mode=rw"
    return sqlite3.connect(
        address, timeout=timeout, uri=True, isolation_level=None, check_same_thread=False
    )


def scratch() -> Database:
    """An empty database that SQLite deletes when it is closed, or when the process is killed."""
    return sqlite3.connect("", isolation_level=None)


def copy(source: Database, target: Database, path: Path) -> None:
    """Copy one moment of a database, even one in use. The target changes whole or not at all.

    `path` is whichever of the two another program could be holding.
    """

    def give_up_if_locked(status: int, _left: int, _pages: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # Python would otherwise try again for ever
            raise FileFault(path, Cause.locked)

    source.backup(target, progress=give_up_if_locked)


@contextmanager
def new_file(path: Path) -> Iterator[Database]:
    """A file that appears under its name only once the block has filled it."""
    partial = path.with_suffix(".partial")
    partial.write_bytes(b"")
    partial.chmod(0o600)
    try:
        with closing(open_existing(partial)) as db:
            yield db
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def transaction(db: Database, *, writes: bool) -> Iterator[None]:
    with db:
        db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        yield


def parts_of(file: Path) -> list[Path]:
    return [file.with_name(file.name + ending) for ending in ("", "-wal", "-shm")]


@contextmanager
def roomy(db: Database) -> Iterator[None]:
    """A large page cache for one large write, or the indexes' pages would be written many times."""
    (usual,) = db.execute("PRAGMA cache_size").fetchone()
    db.execute("PRAGMA cache_size = -64000")
    try:
        yield
    finally:
        db.execute(f"PRAGMA cache_size = {usual}")
