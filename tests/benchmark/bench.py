"""What every measure works with."""

import asyncio
import gc
import shutil
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from statistics import median

import psutil

from bot.child import LINGER
from bot.store.file.folder import file_of
from tests.benchmark import commands, leagues
from tests.benchmark.commands import Site
from tests.benchmark.report import Report, ms
from tests.loopback.process import operate, running
from tests.loopback.standin import StandIn

CLUB, LARGE = (50, 2000), (5000, 1_000_000)
WITH_SIDES = 50, 1999  # a club of which half the games are doubles, and a tenth races
ROUNDS, WARM_UP = 200, 20
PAUSE = 0.003  # for the process to finish with the command before


class Bench:
    def __init__(self, scratch, chance, floor, floor_process, options):
        self.scratch, self.chance, self.report = scratch, chance, Report()
        self.floor, self.floor_process = floor, floor_process
        self.scale, self._names = options.scale, {}
        self.file = options.file and options.file.read_bytes()

    def nothing(self, _site=None):
        return self.floor.ask("nothing")

    def lay_out(self, *sizes):
        """A new data folder with a guild of each size, numbered from 1."""
        data, originals = self.scratch / "data", self.scratch / "originals"
        shutil.rmtree(data, ignore_errors=True)
        data.mkdir()
        for guild, (players, games) in enumerate(sizes, 1):
            if games not in self._names:
                real = games if games < 10_000 else int(games * self.scale)
                self._names[games] = leagues.generate(
                    originals, games, players, real, self.chance, with_sides=games == WITH_SIDES[1]
                )
            shutil.copy(file_of(originals, games), file_of(data, guild))
        return data

    @asynccontextmanager
    async def serving(self, *sizes):
        data = self.lay_out(*sizes)
        assert not operate(data, "backup").returncode  # or today's would be taken mid-measurement
        async with StandIn(range(1, len(sizes) + 1)) as discord, running(discord, data) as process:
            yield (
                process,
                [
                    Site(discord, guild, self._names[games], games, self.chance)
                    for guild, (_, games) in enumerate(sizes, 1)
                ],
            )


async def seconds(use, site, *, after_write=False):
    if after_write:
        await commands.record(site)
    await asyncio.sleep(PAUSE)
    return (await use(site)).seconds


async def beside(bench, sites, work, label):
    """The 99th percentile of someone else's commands while `work` runs, in each of the guilds."""
    floor = median([(await bench.nothing()).seconds for _ in range(200)])
    task, others = asyncio.create_task(work), [replace(site, account=8) for site in sites]
    times = [[] for _ in others]
    gc.disable()  # or this process's own pauses, of 100 ms and more, would count against the bot
    while not task.done():
        for site, taken in zip(others, times, strict=True):
            use = bench.chance.choice([commands.odds, commands.autocomplete])
            taken.append((await use(site)).seconds)
    gc.enable()
    await task
    p99 = max(sorted(taken)[int(len(taken) * 0.99)] for taken in times)
    ratio = bench.report.ratio(p99 / floor, 100)
    ours = f"{ms(p99)}, and at worst {ms(max(map(max, times)))}"
    bench.report.row(f"Others' p99 during {label}", ours, f"floor {ms(floor)}", ratio)


async def childless(process):
    """Wait for as long as an idle child may stay."""
    for _ in range(10 * LINGER + 10):
        await asyncio.sleep(0.1 if psutil.Process(process.pid).children() else 0)


def resident(process):
    """With its children."""
    parent, total = psutil.Process(process.pid), 0
    for one in parent, *parent.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += one.memory_info().rss
    return total


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began
