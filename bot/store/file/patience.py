"""Limits on work that is tried on the event loop, where it holds up everyone else."""

import math
import sqlite3
import time
from collections.abc import Callable
from typing import TypeVar

from bot.store.file.database import Database

T = TypeVar("T")

FOR_A_READ, FOR_A_WRITE = 0.01, 0.003  # seconds
STEPS = 2000  # of SQLite's, between looks at the clock
HEAVY, REST = 0.002, 2  # seconds, and how many times as long its person then stays off the loop


class NotQuick(Exception):
    """The job has been given up and undone, and belongs on a thread."""


class Deadline:
    """Stops a connection's statements once it has passed."""

    def __init__(self) -> None:
        self._at = math.inf

    def watch(self, db: Database) -> None:
        db.set_progress_handler(self._has_passed, STEPS)

    def set(self, seconds: float) -> None:
        self._at = time.perf_counter() + seconds

    def _has_passed(self) -> bool:
        if late := time.perf_counter() > self._at:
            self._at = math.inf  # so that the rollback is not stopped too
        return late


def ran_out(error: sqlite3.OperationalError) -> bool:
    """Whether it comes of the deadline, or of a lock that was not waited for."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (
        sqlite3.SQLITE_INTERRUPT,
        sqlite3.SQLITE_BUSY,
    )


class Shares:
    """Stops one person from filling the event loop with jobs that are each only just quick."""

    def __init__(self) -> None:
        self._resting: dict[int, float] = {}  # until when

    def run(self, person: int, job: Callable[[Database], T], db: Database) -> T:
        if (began := time.perf_counter()) < self._resting.get(person, 0):
            raise NotQuick
        try:
            return job(db)
        finally:
            if (now := time.perf_counter()) - began > HEAVY:
                self._resting = {p: until for p, until in self._resting.items() if until > now}
                self._resting[person] = now + REST * (now - began)
