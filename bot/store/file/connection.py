"""The connection for writes, and its thread."""

import asyncio
import math
import os
import sqlite3
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.store.file import memory, opening, patience, schema, scrubbing
from bot.store.file.database import LOCK_WAIT, Database
from bot.store.file.faults import Cause, FileFault
from core.words import spoken

T = TypeVar("T")

LONG = 0.1  # seconds


class Connection(aiosqlite.Connection):
    """Jobs run one at a time and whole.

    So transactions cannot interleave, a cancelled caller cannot leave one half done, and a
    command pays for one trip to the thread however many statements it runs.
    """

    def __init__(self, path: Path, now: datetime) -> None:
        super().__init__(partial(spoken().run, opening.connect, path, now), iter_chunk_size=64)
        self._path, self._deadline = path, patience.Deadline()
        self._handed = self._finished = 0  # jobs; the loop counts one, and the thread the other
        self._is_patient = True

    async def run(self, job: Callable[[Database], T]) -> T:
        return await self._hand_over(lambda db: transact(db, self._path, job, writes=True))

    async def run_here(self, job: Callable[[Database], T], meanwhile: Callable[[T], None]) -> T:
        """Only the commit goes to the thread, and `meanwhile` gets the result while that syncs.

        Under load this is much the cheaper, as the threads do not fight over the interpreter for
        every statement. It raises `NotQuick` rather than wait for the thread or for a lock.
        """
        if self._handed != self._finished:
            raise patience.NotQuick
        db = self._conn
        self._be_patient(False)
        self._deadline.set(patience.FOR_A_WRITE)
        try:
            result = _all_but_commit(db, self._path, job, writes=True)
        except sqlite3.OperationalError as error:
            if patience.ran_out(error):
                raise patience.NotQuick from None
            raise
        finally:
            self._deadline.set(math.inf)
        loop = asyncio.get_running_loop()

        def commit(db: Database) -> None:
            loop.call_soon_threadsafe(meanwhile, result)  # any sooner, and it would delay this
            _commit(db)

        await self._hand_over(commit, patient=False)
        return result

    async def scrub(self) -> bool:
        return await self._hand_over(partial(scrubbing.scrub, path=self._path))

    async def close(self) -> None:
        self._handed += 1  # for good, so that nothing more runs here
        await super().close()

    async def _hand_over(self, work: Callable[[Database], T], *, patient: bool = True) -> T:
        db = self._conn

        def on_the_thread() -> T:
            try:
                self._be_patient(patient)
                return work(db)
            finally:
                self._finished += 1

        self._handed += 1
        result: T = await self._execute(spoken().run, on_the_thread)  # type: ignore[no-untyped-call]
        return result

    def _be_patient(self, patient: bool) -> None:
        """Whether to wait for locks and run for as long as it takes."""
        if patient != self._is_patient:
            if patient:
                self._conn.set_progress_handler(None, 0)
            else:
                self._deadline.watch(self._conn)
            self._conn.execute(f"PRAGMA busy_timeout = {1000 * LOCK_WAIT if patient else 0}")
            self._is_patient = patient


def transact(db: Database, path: Path, job: Callable[[Database], T], *, writes: bool) -> T:
    began = time.monotonic()
    try:
        result = _all_but_commit(db, path, job, writes=writes)
        _commit(db)
    finally:
        if time.monotonic() - began > LONG:
            db.execute("PRAGMA shrink_memory")
            memory.give_back()
    return result


def _all_but_commit(db: Database, path: Path, job: Callable[[Database], T], *, writes: bool) -> T:
    try:
        db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        schema.check_current(db, path)  # a restore can change the format at any time
        if writes:
            _check_not_restoring(path)
        return job(db)
    except BaseException:
        db.rollback()
        raise


def _commit(db: Database) -> None:
    try:
        db.commit()
    except BaseException:
        db.rollback()
        raise


def restore_marker(path: Path) -> str:
    """There only during a restore, so that every other write pays for no more than a look."""
    return f"{path}.restoring"


def restore_lock(path: Path) -> Path:
    """A file of its own, since Windows cannot delete one that is locked."""
    return path.with_name("restore.lock")


def _check_not_restoring(path: Path) -> None:
    marker = restore_marker(path)
    if os.access(marker, os.F_OK):
        from filelock import FileLock, Timeout

        try:
            with FileLock(restore_lock(path), mode=0o600, blocking=False):
                Path(marker).unlink(missing_ok=True)  # left behind by a restore that was killed
        except Timeout:
            raise FileFault(path, Cause.locked, "a restore is under way") from None
