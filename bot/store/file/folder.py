"""The data folder: one file for each guild, a bounded number of them open."""

import asyncio
import itertools
import os
import re
import shutil
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from bot.store import due
from bot.store.file import backups, reading
from bot.store.file.connection import Connection
from bot.store.file.database import Database, parts_of
from bot.store.file.faults import Cause, FileFault, explained
from bot.store.file.patience import NotQuick, Shares
from bot.store.file.reading import Reader
from bot.store.people import erasures
from bot.turns import Turns

T = TypeVar("T")

UPLOADS = "uploads"  # the folder for files whose previews are open
MOST_OPEN = 128  # each costs a thread and five descriptors
SCRUB_AGAIN, SCRUB_AT_LEAST_EVERY = 0.25, 30  # seconds


def file_of(data: Path, guild: int) -> Path:
    return data / f"{guild}.sqlite3"


def guilds_in(data: Path) -> list[int]:
    """Those with a file, and those with only backups left."""
    names = {path.stem for path in [*data.glob("*.sqlite3"), *data.glob("backups/*")]}
    return sorted(int(name) for name in names if re.fullmatch("[0-9]+", name))


class _GuildFile:
    """Reads have connections of their own, so that none ever waits for a write."""

    def __init__(self, path: Path, clock: Callable[[], datetime]) -> None:
        self.path, self._name, self._clock = path, str(path), clock
        self.users = 0
        self.reader = Reader(path)
        self._writer: Connection | None = None
        self._inode: int | None = None
        self._changing = asyncio.Lock()
        self._scrubbing: asyncio.Task[None] | None = None

    async def opened(self) -> Connection:
        # Writes to a file that has been moved away would be lost.
        if self._writer and not self._changing.locked() and self._inode == self._inode_now():
            return self._writer
        async with self._changing:
            if self._writer and self._inode == self._inode_now():
                return self._writer
            await self._disconnect()
            writer = Connection(self.path, self._clock())
            await writer
            self._writer, self._inode = writer, self._inode_now()
            await self.scrub(writer)
            return writer

    async def scrub(self, writer: Connection) -> bool:
        """False if the file is busy. It is then tried again until it is done."""
        done = await writer.scrub()
        if not done and (self._scrubbing is None or self._scrubbing.done()):
            self._scrubbing = asyncio.create_task(_keep_scrubbing(writer))
        return done

    async def close(self) -> None:
        """Jobs that have been handed to the writer finish first."""
        async with self._changing:
            await self._disconnect()

    def _inode_now(self) -> int | None:
        try:
            return os.stat(self._name).st_ino  # noqa: PTH116 (this is paid on every command)
        except FileNotFoundError:
            return None

    async def _disconnect(self) -> None:
        if self._scrubbing:
            self._scrubbing.cancel()  # the next opening takes it up
            self._scrubbing = None
        self.reader.close()
        self.reader, writer, self._writer = Reader(self.path), self._writer, None
        if writer:
            await writer.close()


async def _keep_scrubbing(writer: Connection) -> None:
    for attempt in itertools.count():
        await asyncio.sleep(min(SCRUB_AGAIN * (1 + attempt), SCRUB_AT_LEAST_EVERY))
        if await writer.scrub():
            return


class Folder:
    def __init__(self, path: Path, clock: Callable[[], datetime]) -> None:
        self.path, self._clock = path, clock
        self._open: OrderedDict[int, _GuildFile] = OrderedDict()  # least recently used first
        self._long_reads = Turns(4, "reads")
        self._shares = Shares()
        self._admitting = asyncio.Lock()
        self._one_is_idle = asyncio.Event()

    def uploads_of(self, guild: int) -> Path:
        return self.path / UPLOADS / str(guild)

    async def write(self, guild: int, job: Callable[[Database], T]) -> T:
        """Run the job on the guild's file, in one transaction, off the event loop."""
        return await self._use(guild, lambda _file, writer: writer.run(job))

    async def write_here(
        self, guild: int, job: Callable[[Database], T], person: int, meanwhile: Callable[[T], None]
    ) -> T:
        """As `Connection.run_here`. After `NotQuick`, the job is one for `write`."""
        shared = partial(self._shares.run, person, job)
        return await self._use(guild, lambda _file, writer: writer.run_here(shared, meanwhile))

    async def read(
        self, guild: int, job: Callable[[Database], T], person: int = 0, question: Hashable = None
    ) -> T:
        """The job may be run twice. `question` is as in `Reader.run`."""

        async def read(file: _GuildFile, _writer: Connection) -> T:
            with suppress(NotQuick):
                return file.reader.run(partial(self._shares.run, person, job), question)
            return await self._aside(file, job, person)

        return await self._use(guild, read)

    async def read_at_length(self, guild: int, job: Callable[[Database], T], person: int) -> T:
        """For a job that is known to be long, or spends its time outside SQLite."""
        return await self._use(guild, lambda file, _writer: self._aside(file, job, person))

    def _aside(self, file: _GuildFile, job: Callable[[Database], T], person: int) -> Awaitable[T]:
        return self._long_reads.run(person, partial(reading.at_length, file.path, job))

    async def scrub(self, guild: int) -> bool:
        """After an erasure. It also opens the file, and so upgrades it."""
        shutil.rmtree(self.uploads_of(guild), ignore_errors=True)  # they may have the name too
        return await self._use(guild, _GuildFile.scrub)

    async def _use(self, guild: int, work: Callable[[_GuildFile, Connection], Awaitable[T]]) -> T:
        file = self._open.get(guild) or await self._admit(guild)
        self._open.move_to_end(guild)
        file.users += 1
        try:
            with explained(file.path):
                return await work(file, await file.opened())
        except FileFault as fault:
            if fault.cause not in (Cause.locked, Cause.full):
                await file.close()  # let go, so that the operator can mend or replace it
            raise
        finally:
            file.users -= 1
            if not file.users:
                self._one_is_idle.set()

    async def _admit(self, guild: int) -> _GuildFile:
        async with self._admitting:
            while guild not in self._open and len(self._open) >= MOST_OPEN:
                idle = next((other for other, f in self._open.items() if not f.users), None)
                if idle is None:
                    self._one_is_idle.clear()
                    await self._one_is_idle.wait()
                else:
                    await self._open.pop(idle).close()
            return self._open.setdefault(guild, _GuildFile(file_of(self.path, guild), self._clock))

    async def delete(self, guild: int) -> None:
        """Delete a guild's file and its backups."""
        if opened := self._open.get(guild):
            await opened.close()
        file = file_of(self.path, guild)
        if backups.folder_of(file).exists():
            shutil.rmtree(backups.folder_of(file))
        for part in *parts_of(file), erasures.file_beside(file), due.file_beside(file):
            part.unlink(missing_ok=True)

    async def close(self) -> None:
        await asyncio.gather(*(file.close() for file in self._open.values()))
