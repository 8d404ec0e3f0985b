"""The one test of a file, which a backup, a restore and `check` all apply."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.store import leagues, seasons, tournaments
from bot.store.file import counters, database, migrations, schema
from bot.store.file.database import Database
from bot.store.file.faults import Cause, FileFault, explained
from bot.store.people import erasures
from core.refusal import Refusal

# What reading a file raises when its pages are whole and its values are not.
_NONSENSE = sqlite3.Error, Refusal, LookupError, ValueError, TypeError, AttributeError


class Sound(NamedTuple):
    db: Database  # in today's format
    mended: list[str]  # by upgrading it


def guild_of(path: Path) -> int | None:
    """From the name of a guild's file, or of one of its backups."""
    named = re.fullmatch(r"(\d{1,18}|[1-8]\d{18})(-\d{8}T.*)?", path.stem)
    return int(named[1]) if named else None


@contextmanager
def opened(path: Path, guild: int, *, copied: bool = False) -> Iterator[Sound]:
    """One moment of a file of any released version, read whole first. It is never changed.

    What is upgraded, or `copied` for the caller to change, is a scratch copy.
    """
    with ExitStack() as stack:
        with damage_explained(path):
            db = stack.enter_context(closing(database.open_existing(path)))
            db.execute("BEGIN")
            version, mended = _check_pages(db, path), []
            if copied or version < schema.VERSION:
                original, db = db, stack.enter_context(closing(database.scratch()))
                database.copy(original, db, path)
                original.close()
                with database.transaction(db, writes=True):
                    mended = migrations.upgrade(db, version, guild, datetime.now(UTC))
            _check_contents(db, path)
        yield Sound(db, mended)


def inspect(path: Path, guild: int) -> None:
    """Refuse a file that is damaged, newer or foreign."""
    with opened(path, guild):
        pass


@contextmanager
def damage_explained(path: Path) -> Iterator[None]:
    try:
        with explained(path):
            yield
    except FileFault:
        raise
    except _NONSENSE as error:
        raise FileFault(path, Cause.damaged, error) from error


def _check_pages(db: Database, path: Path) -> int:
    """Returns the file's version."""
    version = schema.version_of(db, path)
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok" or not version:
        raise FileFault(path, Cause.damaged, " ".join(verdict.split()) if version else "empty")
    # SQLite reads only each definition, and trips later over the names that stand beside it.
    if db.execute(
        """SELECT 1 FROM sqlite_schema WHERE type NOT IN ('table', 'index', 'view', 'trigger')
           OR NOT instr(sql, name) OR NOT instr(sql, tbl_name)"""
    ).fetchall():
        raise FileFault(path, Cause.damaged, "its list of tables is garbled")
    return version


def _check_contents(db: Database, path: Path) -> None:
    found = schema.definitions_in(db)
    if wrong := [name for name, sql in schema.definitions().items() if found.get(name) != sql]:
        raise FileFault(path, Cause.damaged, f"{wrong[0]} is missing or altered")
    for table, _, parent, _ in db.execute("PRAGMA foreign_key_check").fetchmany(1):
        missing = "game" if parent == "entry" else parent
        raise FileFault(path, Cause.damaged, f"a row of {table} points at no {missing}")
    _read_texts(db)
    _read_codes(db)


def _read_texts(db: Database) -> None:
    """SQLite keeps text that is not UTF-8 without complaint, and Python cannot read it."""
    query = "SELECT name FROM pragma_table_info(?) WHERE type = 'TEXT'"
    for table in schema.definitions():
        for (column,) in db.execute(query, (table,)).fetchall():
            for _ in db.execute(f"SELECT DISTINCT {column} FROM {table}"):
                pass


def _read_codes(db: Database) -> None:
    erasures.done(db)
    counters.of(db)
    leagues.unattended(db)
    for home in leagues.every(db):
        ctx = leagues.unattended(db, home.id)
        seasons.every(ctx)
        tournaments.every(ctx)
