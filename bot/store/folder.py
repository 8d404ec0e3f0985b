"""The data folder: one file for each guild."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from bot.store.connection import Connection, Database

T = TypeVar("T")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._open: dict[tuple[int, bool], Connection] = {}
        self._opening = asyncio.Lock()

    async def run(self, guild: int, job: Callable[[Database], T], *, writes: bool) -> T:
        """Run the job in one transaction. Reads have their own connection, and never wait."""
        async with self._opening:
            if (guild, writes) not in self._open:
                self.path.mkdir(parents=True, exist_ok=True)
                connection = Connection(self.path / f"{guild}.sqlite3")
                await connection
                self._open[guild, writes] = connection
        return await self._open[guild, writes].run(job, writes=writes)

    async def close(self) -> None:
        while self._open:
            await self._open.popitem()[1].close()
