"""The time and the memory that files take."""

import asyncio
import csv
import gzip
import io
import itertools
import sqlite3
import threading
import time
from contextlib import closing, contextmanager
from functools import partial
from statistics import median

import psutil
from openpyxl import Workbook

from tests.benchmark import leagues, targets
from tests.benchmark.bench import CLUB, beside, childless, resident, timed
from tests.benchmark.commands import Site
from tests.benchmark.report import mb, ms
from tests.loopback.process import operate

MOST_MEMORY = 400e6
guilds = itertools.count(100)


def new_site(bench, discord):
    return Site(discord, next(guilds), [], 0, bench.chance)


async def imported(site, content):
    return await site.confirm("import file", "Imported", file=("results", content))


async def importing(bench):
    """Preview and Confirm together, into an empty league."""

    def plain(content):
        with closing(sqlite3.connect(bench.scratch / f"plain{next(guilds)}")) as db, db:
            rows = csv.reader(io.StringIO(content.decode()))
            columns = next(rows)
            db.execute(f"CREATE TABLE game ({', '.join(f'c{n}' for n in range(len(columns)))})")
            db.executemany(f"INSERT INTO game VALUES ({', '.join('?' * len(columns))})", rows)

    async def ours():
        for child in psutil.Process(process.pid).children():  # as it would be gone by next week
            child.kill()
        await asyncio.sleep(0.05)
        return (await imported(new_site(bench, club.discord), content)).seconds

    report = bench.report
    report.heading("Importing", "Ours", "Against", "Ratio")
    async with bench.serving(CLUB) as (process, [club]):
        content = bench.file or leagues.results_file(49_520, bench.chance)
        await ours()  # loads the modules
        times = [(await ours(), timed(partial(plain, content))) for _ in range(5)]
        own, peer = map(median, zip(*times, strict=True))
        against = f"`csv.reader` and `executemany` {ms(peer)}"
        games = len(content.splitlines()) - 1
        report.row(f"{games:,} games", ms(own), against, report.ratio(own / peer, targets.IMPORT))
        await beside(bench, [club], ours(), "an import")
        (bench.scratch / "results.csv").write_bytes(content)
        table = timed(partial(operate, process.data, "table", "results.csv"))
        report.row("`leaderboard table` of the same", ms(table), "", "")


@contextmanager
def watched(process):
    """Gives a list, which ends up with the most that the bot and its children held at once."""
    peak, done = [0], threading.Event()

    def watch():
        while not done.wait(0.005):
            peak[0] = max(peak[0], resident(process))

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()


def five_columns(games, chance):
    lines = leagues.results_file(games, chance).splitlines()
    return b"\n".join(b",".join(line.split(b",")[:5]) for line in lines)


async def previewed(site, content, expect):
    exchange = await site.ask("import file", "", file=("results", content))
    return await exchange.until(expect, 120)


async def a_large_csv(bench, discord):
    await imported(new_site(bench, discord), leagues.results_file(340_000, bench.chance))


async def six_previews(bench, discord):
    content = leagues.results_file(90_000, bench.chance)
    sites = [new_site(bench, discord) for _ in range(6)]
    await asyncio.gather(
        *(
            site.discord.send(
                "import file", {"file": ("f", content)}, guild=site.guild, account=site.guild
            )
            for site in sites
        )
    )
    for exchange in list(discord.exchanges.values())[-6:]:
        await exchange.until("Pts", 120)


async def a_far_cell(bench, discord):
    book = Workbook()
    book.active.append(["Ana", "Ben", "1-0"])
    book.active["Z1000000"] = "x"
    book.save(content := io.BytesIO())
    await previewed(new_site(bench, discord), content.getvalue(), "too large to open")


async def a_packed_pgn(bench, discord):
    moves = " ".join(f"{n}. Nf3 Nf6 {n + 1}. Ng1 Ng8" for n in range(1, 30, 2))
    game = '[White "P{}"]\n[Black "P{}"]\n[Result "1-0"]\n\n' + moves + " 1-0\n\n"
    games = "".join(game.format(*bench.chance.sample(range(9), 2)) for _ in range(470_000))
    await imported(new_site(bench, discord), gzip.compress(games.encode(), 6))


async def the_most_games(bench, discord):
    """In, corrected in a thousand places, out as a CSV and as a league, and into another."""
    site, lines = new_site(bench, discord), five_columns(500_000, bench.chance).splitlines()
    await imported(site, b"\n".join(lines))
    for at in bench.chance.sample(range(1, len(lines)), 1000):
        lines[at] = lines[at][:-1] + b"7"
    await imported(site, b"\n".join(lines))
    await (await site.ask("export", "", what="games")).until("Here it is", 120)
    await (await site.ask("export", "", what="league")).until("", 120)
    await site.confirm("import undo", "is undone")


CASES = {
    "A CSV of 19 MB": a_large_csv,
    "Six open previews of 5 MB": six_previews,
    "A workbook with a cell at Z1000000, refused": a_far_cell,
    "A gzipped PGN that unpacks to 190 MB": a_packed_pgn,
    "500,000 games: imported, corrected, exported, undone": the_most_games,
}


async def memory(bench):
    report = bench.report
    report.heading("With its children", "Time", "Peak memory", "Of 400 MB", "Before", "After")
    for label, case in CASES.items():
        async with bench.serving(CLUB) as (process, [club]):
            await imported(club, b"winner,loser\na,b")
            before, began = psutil.Process(process.pid).memory_info().rss, time.perf_counter()
            with watched(process) as peak:
                await case(bench, club.discord)
            seconds = time.perf_counter() - began
            await childless(process)
            share = report.ratio(peak[0] / MOST_MEMORY, 1)
            report.row(label, ms(seconds), mb(peak[0]), share, mb(before), mb(resident(process)))
