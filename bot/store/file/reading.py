"""Reads. Most take less time than a trip to a thread would, so each is first tried on the spot."""

import sqlite3
from collections.abc import Callable, Hashable
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar, cast

from bot.store.file import patience
from bot.store.file.connection import transact
from bot.store.file.database import LOCK_WAIT, Database, open_existing

T = TypeVar("T")

MOST_ANSWERS = 64


class Reader:
    """For the event loop. It never waits for a lock, and stops any read that runs on."""

    def __init__(self, path: Path) -> None:
        self._path, self._deadline = path, patience.Deadline()
        self._db: Database | None = None
        self._answers: dict[Hashable, Any] = {}
        self._version = 0

    def run(self, job: Callable[[Database], T], question: Hashable = None) -> T:
        """The answer to a `question` is kept until anything, in any process, writes to the file."""
        self._deadline.set(patience.FOR_A_READ)
        try:
            db = self._db = self._db or self._open()
            if question is None:
                return transact(db, self._path, job, writes=False)
            (version,) = db.execute("PRAGMA data_version").fetchone()
            if version != self._version or len(self._answers) >= MOST_ANSWERS:
                self._answers, self._version = {}, version
            if question not in self._answers:
                self._answers[question] = transact(db, self._path, job, writes=False)
            return cast("T", self._answers[question])
        except sqlite3.OperationalError as error:
            if patience.ran_out(error):
                raise patience.NotQuick from None
            raise

    def _open(self) -> Database:
        db = _for_reading(self._path, 0)
        self._deadline.watch(db)
        return db

    def close(self) -> None:
        if self._db:
            self._db.close()


def at_length(path: Path, job: Callable[[Database], T]) -> T:
    """For a thread, on a connection of its own."""
    with closing(_for_reading(path, LOCK_WAIT)) as db:
        return transact(db, path, job, writes=False)


def _for_reading(path: Path, wait: float) -> Database:
    db = open_existing(path, wait)
    try:
        db.executescript("PRAGMA query_only = ON; PRAGMA cache_size = -200")
    except BaseException:
        db.close()
        raise
    return db
