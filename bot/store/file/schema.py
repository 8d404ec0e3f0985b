"""Today's format, which schema.sql describes, and what the rest of the store asks of it."""

import re
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bot.store.file.database import Database
from bot.store.file.faults import Cause, FileFault

APPLICATION_ID = 0x4C445242  # "LDRB"
VERSION = 2


class Reference(NamedTuple):
    """A foreign key of one column."""

    table: str
    column: str
    holds: bool  # what it points at cannot be deleted


def version_of(db: Database, path: Path) -> int:
    """The file's format, 0 if it is empty. Refuses one that this release must not touch."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    (application,) = db.execute("PRAGMA application_id").fetchone()
    if application != APPLICATION_ID:
        if version or db.execute("SELECT 1 FROM sqlite_schema").fetchone():
            raise FileFault(path, Cause.foreign)
    elif version > VERSION:
        raise FileFault(path, Cause.newer)
    elif version < 1:
        raise FileFault(path, Cause.damaged, "it has no version")
    return version


def check_current(db: Database, path: Path) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version != VERSION:
        raise FileFault(path, Cause.newer if version > VERSION else Cause.older)


def definitions_in(db: Database) -> dict[str, str]:
    """The statement that makes each table and index, less its comments and layout."""
    query = "SELECT name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite%' ORDER BY type DESC"
    return {name: " ".join(re.sub("--.*", "", sql).split()) for name, sql in db.execute(query)}


@cache
def definitions() -> dict[str, str]:
    """Today's tables, then its indexes."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
        return definitions_in(db)


def create(db: Database) -> None:
    """Make an empty database a guild with one league."""
    for statement in (
        *definitions().values(),
        "INSERT INTO guild (id, lineage) VALUES (1, random())",
        "INSERT INTO league (id) VALUES (1)",
        "INSERT INTO season (league, number) VALUES (1, 1)",
        f"PRAGMA application_id = {APPLICATION_ID}",
        f"PRAGMA user_version = {VERSION}",
    ):
        db.execute(statement)


def in_memory() -> Database:
    db = sqlite3.connect(":memory:")
    db.execute("PRAGMA foreign_keys = ON")
    create(db)
    return db


def references_to(db: Database, table: str) -> list[Reference]:
    query = """SELECT name, "from", on_delete = 'NO ACTION'
               FROM sqlite_schema, pragma_foreign_key_list(name) WHERE "table" = ?"""
    return [Reference(*row) for row in db.execute(query, (table,))]
